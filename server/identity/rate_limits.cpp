#include "identity/rate_limits.hpp"

namespace plaza::identity {

namespace {

/// The burst is a whole school's first visit.
constexpr Rate request_rate{500, 30'000};
/// Each reads the name of everyone who is here.
constexpr Rate look_up_rate{20, 600};
constexpr Rate own_room_rate{0.2, 30};
constexpr Rate own_edit_rate{5, 300};

/// For what is stored for long: so many a day for each socket that the address may have.
Rate daily_rate(double for_a_socket, const settings::Limits& limits) {
  constexpr double seconds_a_day = 86'400;
  const double a_day =
      for_a_socket * std::max(static_cast<double>(limits.connections_per_address), 600.0);
  return {a_day / seconds_a_day, a_day};
}

}  // namespace

Rate rate_of(Limit limit, const settings::Limits& limits) {
  const bool paced = limits.moves_per_second > 0;
  switch (limit) {
    case Limit::moves:
      return {limits.moves_per_second, 2 * limits.moves_per_second};
    case Limit::messages:
      return paced ? Rate{limits.messages_per_second, 2 * limits.messages_per_second} : Rate{};
    case Limit::chat:
      return {limits.chat_per_minute / 60, limits.chat_per_minute / 6};
    case Limit::reports:
      return limits.chat_per_minute > 0 ? Rate{1.0 / 60, 5} : Rate{};
    case Limit::blocks:
      return paced ? Rate{1, 60} : Rate{};
    case Limit::signals:
      return paced ? Rate{30, 200} : Rate{};
    case Limit::signal_bytes:
      // So that all the others in a call can't fill a client's backlog.
      return paced ? Rate{16 << 10, 160 << 10} : Rate{};
    case Limit::visits:
      break;
  }
  return paced ? Rate{1, 20} : Rate{};
}

tl::unexpected<Error> over_limit(Limit limit) {
  constexpr std::array<const char*, protocol::limit_count> messages{
      "Too many moves. Slow down.",
      "Too many messages. Slow down.",
      "You are talking too fast. Wait a moment.",
      "You have made many reports. Wait a minute.",
      "You are changing rooms too fast. Wait a moment.",
      "You are blocking too fast. Wait a moment.",
      "Too many signals. Slow down.",
      "Your signals are too large. Slow down."};
  return refused(ErrorCode::rate_limited, messages.at(static_cast<std::size_t>(limit)));
}

Result<> Allowance::take(protocol::LimitSet wanted, const settings::Limits& limits, Time now,
                         std::size_t bytes) {
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    const auto limit = static_cast<Limit>(i);
    const double tokens = limit == Limit::signal_bytes ? static_cast<double>(bytes) : 1;
    if (wanted.contains(limit) && !buckets[i].take(rate_of(limit, limits), now, tokens)) {
      return over_limit(limit);
    }
  }
  return {};
}

bool Allowance::full(const settings::Limits& limits, Time now) const {
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    if (!buckets[i].full(rate_of(static_cast<Limit>(i), limits), now)) return false;
  }
  return true;
}

AddressLimits::AddressLimits(const settings::Limits& limits)
    : lifted_{limits.connections_per_address == 0},
      rates_{Rate{limits.joins_per_second, 10 * limits.joins_per_second},
             daily_rate(10, limits),
             Rate{limits.guesses_per_minute / 60, limits.guesses_per_minute},
             Rate{1, 100},
             Rate{limits.traces_per_second, 4 * limits.traces_per_second},
             request_rate,
             look_up_rate,
             daily_rate(1, limits),
             daily_rate(10, limits),
             daily_rate(1, limits),
             own_room_rate,
             own_edit_rate,
             rate_of(Limit::chat, limits),
             rate_of(Limit::reports, limits)} {}

Rate AddressLimits::rate_for(const Usage& usage, std::size_t limit) const {
  const bool shared = limit >= static_cast<std::size_t>(AddressLimit::chat);
  return rates_.at(limit).times(shared ? usage.sockets + 2 : 1);
}

void AddressLimits::count_sockets(const std::string& address, int more) {
  if (lifted_) return;
  const std::lock_guard lock{mutex_};
  usage_[address].sockets += more;
}

bool AddressLimits::take(AddressLimit limit, const std::string& address, Time now) {
  if (lifted_) return true;
  const auto index = static_cast<std::size_t>(limit);
  const std::lock_guard lock{mutex_};
  auto& usage = usage_[address];
  return usage.buckets.at(index).take(rate_for(usage, index), now);
}

bool AddressLimits::is_spent(AddressLimit limit, const std::string& address, Time now) {
  if (!take(limit, address, now)) return true;
  give_back(limit, address);
  return false;
}

void AddressLimits::give_back(AddressLimit limit, const std::string& address) {
  if (lifted_) return;
  const std::lock_guard lock{mutex_};
  usage_[address].buckets.at(static_cast<std::size_t>(limit)).give_back();
}

void AddressLimits::tidy(Time now) {
  const std::lock_guard lock{mutex_};
  std::erase_if(usage_, [&](const auto& entry) {
    for (std::size_t i = 0; i < count; ++i) {
      if (!entry.second.buckets[i].full(rate_for(entry.second, i), now)) return false;
    }
    return entry.second.sockets == 0;
  });
}

SocketLimits::SocketLimits(const settings::Limits& limits, AddressLimits& addresses,
                           std::string address, Time now)
    : limits_{limits},
      addresses_{addresses},
      address_{std::move(address)},
      earned_chat_{TokenBucket::empty(rate_of(Limit::chat, limits), now)},
      earned_reports_{TokenBucket::empty(rate_of(Limit::reports, limits), now)} {
  addresses_.count_sockets(address_, 1);
}

Result<> SocketLimits::take(protocol::LimitSet wanted, Time now) {
  if (auto allowed = allowance_.take(wanted, limits_, now); !allowed) return allowed;
  const auto is_paid_for = [&](Limit limit, TokenBucket& earned, AddressLimit lender) {
    return !wanted.contains(limit) || earned.take(rate_of(limit, limits_), now) ||
           addresses_.take(lender, address_, now);
  };
  if (!is_paid_for(Limit::chat, earned_chat_, AddressLimit::chat)) return over_limit(Limit::chat);
  if (!is_paid_for(Limit::reports, earned_reports_, AddressLimit::reports)) {
    return over_limit(Limit::reports);
  }
  return {};
}

}  // namespace plaza::identity

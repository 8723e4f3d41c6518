#include "rooms/thread_shares.hpp"

#include <algorithm>

namespace plaza::rooms {
namespace {

struct Share {
  /// Of one thread's time.
  int one_in = 1;
  Millis burst;

  [[nodiscard]] Time paid_by(Time before, Millis spent, Time now) const {
    return std::max(before, now) + one_in * spent;
  }
  [[nodiscard]] Time within_from(Time paid) const { return paid - one_in * burst; }
};

constexpr Share address_share{2, Millis{500}};
/// A whole school that walks by keyboard stays within it.
constexpr Share player_share{1000, Millis{10}};
constexpr std::chrono::minutes tidying_interval{1};

bool is_over(Share share, const auto& accounts, const auto& key, Time now) {
  const auto account = accounts.find(key);
  return account != accounts.end() && now < share.within_from(account->second);
}

}  // namespace

void ThreadShares::charge(const std::string& address, PlayerId player, Millis spent, Time now) {
  const std::lock_guard lock{mutex_};
  if (now >= tidied_ + tidying_interval) {
    tidied_ = now;
    const auto is_paid = [now](const auto& account) { return account.second <= now; };
    std::erase_if(addresses_, is_paid);
    std::erase_if(players_, is_paid);
  }
  auto& own = players_[player];
  // What someone spent while there was time to spare isn't held against them for long.
  own = player_share.paid_by(std::min<Time>(own, now + tidying_interval), spent, now);
  auto& shared = addresses_[address];
  shared = address_share.paid_by(shared, spent, now);
  all_within_from_ = std::max(all_within_from_.load(), address_share.within_from(shared));
}

bool ThreadShares::must_rest(const std::string& address, PlayerId player, Time now) const {
  const std::lock_guard lock{mutex_};
  return is_over(address_share, addresses_, address, now) &&
         is_over(player_share, players_, player, now);
}

}  // namespace plaza::rooms

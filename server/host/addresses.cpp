#include "host/addresses.hpp"

namespace plaza::host {

Rate guess_rate(const settings::Limits& limits) {
  return {limits.guesses_per_minute / 60, limits.guesses_per_minute};
}

Addresses::Addresses(const settings::Limits& limits)
    : most_connections_{limits.connections_per_address},
      rates_{Rate{limits.joins_per_second, 10 * limits.joins_per_second}, guess_rate(limits),
             Rate{limits.traces_per_second, 4 * limits.traces_per_second}} {}

std::size_t Addresses::connect(const std::string& address) {
  if (most_connections_ == 0) return 0;
  const std::lock_guard lock{mutex_};
  return std::max(++usage_[address].connections, most_connections_) - most_connections_;
}

void Addresses::disconnect(const std::string& address) {
  if (most_connections_ == 0) return;
  const std::lock_guard lock{mutex_};
  --usage_.at(address).connections;
}

bool Addresses::may(Act act, const std::string& address) {
  if (most_connections_ == 0) return true;
  const auto index = static_cast<std::size_t>(act);
  const std::lock_guard lock{mutex_};
  return usage_[address].buckets[index].take(rates_[index], now());
}

void Addresses::forgive(Act act, const std::string& address) {
  if (most_connections_ == 0) return;
  const std::lock_guard lock{mutex_};
  usage_[address].buckets[static_cast<std::size_t>(act)].give_back();
}

void Addresses::tidy() {
  const std::lock_guard lock{mutex_};
  std::erase_if(usage_, [this, time = now()](const auto& entry) {
    for (std::size_t i = 0; i < rates_.size(); ++i) {
      if (!entry.second.buckets[i].full(rates_[i], time)) return false;
    }
    return entry.second.connections == 0;
  });
}

}  // namespace plaza::host

#include "people/absences.hpp"

namespace plaza::people {

void Absences::add(const std::string& person, const std::string& address, Time until) {
  remove(person);
  auto& neighbours = by_address_[address];
  const auto& absence =
      absent_[person] = {address, all_.emplace(until, person), neighbours.emplace(until, person)};
  if (absence.in_all == all_.begin()) timer_.set(until, [this] { expire(); });
  if (most_ > 0 && neighbours.size() > most_) give_up_on(neighbours.begin()->second);
}

void Absences::remove(const std::string& person) {
  const auto found = absent_.extract(person);
  if (!found) return;
  const auto& [address, in_all, at_address] = found.mapped();
  all_.erase(in_all);
  auto& neighbours = by_address_.at(address);
  neighbours.erase(at_address);
  if (neighbours.empty()) by_address_.erase(address);
}

void Absences::clear() {
  timer_.cancel();
  absent_.clear();
  all_.clear();
  by_address_.clear();
}

void Absences::give_up_on(std::string person) {  // NOLINT(performance-unnecessary-value-param)
  remove(person);
  overdue_(person);
}

void Absences::expire() {
  while (!all_.empty() && all_.begin()->first <= control_.now()) give_up_on(all_.begin()->second);
  if (!all_.empty()) timer_.set(all_.begin()->first, [this] { expire(); });
}

}  // namespace plaza::people

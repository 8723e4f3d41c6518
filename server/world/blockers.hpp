#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "world/player.hpp"

namespace plaza::world {

/// Which of a room's players block a person, without asking each of them.
class Blockers {
 public:
  void add(const Player& player) {
    for (const auto& person : player.identity.blocked) by_person_[person].push_back(player.id);
  }

  void remove(const Player& player) {
    for (const auto& person : player.identity.blocked) {
      const auto found = by_person_.find(person);
      std::erase(found->second, player.id);
      if (found->second.empty()) by_person_.erase(found);
    }
  }

  [[nodiscard]] std::span<const PlayerId> of(const std::string& person) const {
    const auto found = by_person_.find(person);
    return found == by_person_.end() ? std::span<const PlayerId>{} : found->second;
  }

 private:
  std::unordered_map<std::string, std::vector<PlayerId>> by_person_;
};

}  // namespace plaza::world

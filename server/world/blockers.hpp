#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "world/player.hpp"

namespace plaza::world {

/// Which of a room's players block a person, and which they block, without asking each of them.
class Blockers {
 public:
  void add(const Player& player) {
    if (!player.is_character) players_[player.identity.person] = player.id;
    for (const auto& person : player.identity.blocked) by_person_[person].push_back(player.id);
  }

  void remove(const Player& player) {
    if (!player.is_character) players_.erase(player.identity.person);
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

  /// Sorted.
  [[nodiscard]] std::vector<PlayerId> blocked_by(const Player& player) const {
    std::vector<PlayerId> blocked;
    for (const auto& person : player.identity.blocked) {
      if (const auto here = players_.find(person); here != players_.end())
        blocked.push_back(here->second);
    }
    std::ranges::sort(blocked);
    return blocked;
  }

 private:
  std::unordered_map<std::string, PlayerId> players_;
  std::unordered_map<std::string, std::vector<PlayerId>> by_person_;
};

}  // namespace plaza::world

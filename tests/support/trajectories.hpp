#pragma once

#include <algorithm>
#include <cmath>
#include <map>

#include "protocol/codec.hpp"

namespace plaza::tests {

/// Where everyone was at every moment, by what one client was told.
class Trajectories {
 public:
  /// One who leaves is gone from `now`.
  void take(const protocol::EventBody& event, Time now) {
    if (const auto* entered = std::get_if<protocol::Entered>(&event)) {
      add(entered->player.id, entered->player.walk);
    } else if (const auto* walked = std::get_if<protocol::Walked>(&event)) {
      add(walked->player, walked->walk);
    } else if (const auto* left = std::get_if<protocol::Left>(&event)) {
      cut(by_player_[left->player], now);
    } else if (const auto* welcome = std::get_if<protocol::Welcome>(&event)) {
      for (const auto& player : welcome->players) {
        if (!by_player_.contains(player.id)) add(player.id, player.walk);
      }
    }
  }

  /// The least distance between any two, at any moment between those times.
  [[nodiscard]] double closest(std::string& where, Time from = {}, Time until = Time::max()) const {
    double least = HUGE_VAL;
    for (auto one = by_player_.begin(); one != by_player_.end(); ++one) {
      for (auto other = by_player_.begin(); other != one; ++other) {
        for (std::size_t i = 0, j = 0; i < one->second.size() && j < other->second.size();) {
          const auto& [a, b] = std::tie(one->second[i], other->second[j]);
          if (const double distance = closest(a, b, millis(from), millis(until));
              distance < least) {
            least = distance;
            where = std::to_string(number_of(one->first)) + " and " +
                    std::to_string(number_of(other->first)) + " after " +
                    std::to_string(std::max(a.from, b.from)) + " near " + std::to_string(a.x) +
                    ',' + std::to_string(a.y);
          }
          ++(a.until < b.until ? i : j);
        }
      }
    }
    return least;
  }

 private:
  /// At an even pace, in tiles and milliseconds.
  struct Stretch {
    double from = 0;
    double until = 0;
    double x = 0;
    double y = 0;
    double pace_x = 0;
    double pace_y = 0;
  };

  static double millis(Time time) { return static_cast<double>(time.time_since_epoch().count()); }

  static void cut(std::vector<Stretch>& stretches, Time end) {
    while (!stretches.empty() && stretches.back().from >= millis(end)) stretches.pop_back();
    if (!stretches.empty()) stretches.back().until = std::min(stretches.back().until, millis(end));
  }

  void add(PlayerId player, const protocol::Walk& walk) {
    auto& stretches = by_player_[player];
    cut(stretches, walk.start);
    for (std::size_t i = 0; i < walk.path.size(); ++i) {
      const auto& [tile, after] = walk.path[i];
      Stretch stretch{millis(walk.start + after), HUGE_VAL, 1.0 * tile.x, 1.0 * tile.y};
      if (i + 1 < walk.path.size()) {
        const auto& next = walk.path[i + 1];
        stretch.until = millis(walk.start + next.after_start);
        stretch.pace_x = (next.tile.x - tile.x) / (stretch.until - stretch.from);
        stretch.pace_y = (next.tile.y - tile.y) / (stretch.until - stretch.from);
      }
      stretches.push_back(stretch);
    }
  }

  static double closest(const Stretch& a, const Stretch& b, double earliest, double latest) {
    const double from = std::max({a.from, b.from, earliest});
    const double span = std::min({a.until, b.until, latest}) - from;
    if (span <= 0) return HUGE_VAL;
    const double x = a.x + a.pace_x * (from - a.from) - b.x - b.pace_x * (from - b.from);
    const double y = a.y + a.pace_y * (from - a.from) - b.y - b.pace_y * (from - b.from);
    const double pace_x = a.pace_x - b.pace_x;
    const double pace_y = a.pace_y - b.pace_y;
    const double squared_pace = pace_x * pace_x + pace_y * pace_y;
    const double when =
        squared_pace == 0 ? 0 : std::clamp(-(x * pace_x + y * pace_y) / squared_pace, 0.0, span);
    return std::hypot(x + pace_x * when, y + pace_y * when);
  }

  std::map<PlayerId, std::vector<Stretch>> by_player_;
};

}  // namespace plaza::tests

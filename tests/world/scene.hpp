#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "protocol/codec.hpp"
#include "world/room.hpp"

namespace plaza::protocol {
inline void PrintTo(const WalkPoint& point, std::ostream* out) {
  *out << point.tile.x << ',' << point.tile.y << " at " << point.after_start.count();
}
}  // namespace plaza::protocol

namespace plaza::nav {
inline void PrintTo(Tile tile, std::ostream* out) { *out << tile.x << ',' << tile.y; }
}  // namespace plaza::nav

namespace plaza::world {

using namespace std::chrono_literals;
using protocol::Walked;
using testing::ElementsAre;
using testing::IsEmpty;

using Path = protocol::Path;

/// Every tile of a walk, as a client works them out.
inline std::vector<Tile> tiles_of(const protocol::Walk& walk) {
  std::vector<Tile> tiles{walk.path.front().tile};
  for (const auto& [to, at] : walk.path) {
    while (tiles.back() != to) {
      const auto [x, y] = tiles.back();
      tiles.push_back({x + std::clamp(to.x - x, -1, 1), y + std::clamp(to.y - y, -1, 1)});
    }
  }
  return tiles;
}

/// A room drawn as text, with a clock and a search pool that do only what a test tells them.
///
/// `@` is a wall, a digit a factor, `S` a seat facing south, `D` a door to the entry "gate" of the
/// room "next", `E` an entry, and `q` a quiet area. The spawn is the top left.
class Scene {
 public:
  Scene(std::initializer_list<std::string> rows) : Scene{std::vector<std::string>{rows}, {}} {}
  Scene(const std::vector<std::string>& rows, Rules rules, const nav::Method& method = {})
      : plan_{plan_of(rows, rules)}, snapshot_{grid_of(rows), method}, room_{plan_, snapshot_} {}

  /// Gives none for one who finds no free tile.
  PlayerId join(protocol::Arrival arrival = {}, std::optional<int> sight = {}) {
    const PlayerId id{++players_};
    const auto name = "p" + std::to_string(players_);
    Newcomer newcomer{id, {name, name}, {.asked = std::move(arrival)}, sight};
    newcomer.doors_open_at = now_ + door_delay;
    bool has_tile = true;
    if (plan_->rules.crowd == Crowd::solid) take(room_.hold_tile(now_, newcomer, has_tile));
    if (!has_tile) return PlayerId::none;
    take(room_.enter(now_, newcomer));
    welcome(id);
    return id;
  }
  PlayerId join_at(Tile tile, std::optional<int> sight = {}) { return join({.at = tile}, sight); }

  /// How long after joining someone must wait for a door.
  Millis door_delay{};

  void leave(PlayerId id) {
    take(room_.leave(now_, id, protocol::LeaveReason::left));
    inboxes_.erase(id);
  }

  /// Leaves its search waiting. Returns the request's id.
  std::int64_t send(PlayerId id, const protocol::RoomRequest& request) {
    take(room_.request(now_, id, ++requests_, request));
    return requests_;
  }

  /// As a back end.
  void command(const protocol::RoomRequest& request) { take(room_.command(now_, {}, request)); }

  /// Runs the waiting search that is so many from the oldest.
  void finish_search(std::size_t which = 0) {
    const auto job = searches_.at(which);
    searches_.erase(searches_.begin() + static_cast<std::ptrdiff_t>(which));
    take(room_.searched(now_, job.player, job.ticket, job.run(search_)));
  }
  void finish_searches() {
    while (!searches_.empty()) finish_search();
  }

  /// The tiles of the walk that a click is answered with at once.
  std::vector<Tile> click(PlayerId id, Tile to, bool nearest = false) {
    const auto request = send(id, protocol::Move{to, nearest});
    finish_searches();
    return tiles_of(std::get<Walked>(answer(id, request)).walk);
  }

  void wait(Millis time) { take(room_.advance(now_ += time)); }

  /// Leaves its searches waiting.
  void edit(const std::vector<nav::TileChange>& changes) {
    std::vector<protocol::EditedTile> tiles;
    tiles.reserve(changes.size());
    for (const auto& [tile, factor] : changes) tiles.push_back({tile, factor});
    snapshot_ = snapshot_.edited(changes);
    take(room_.edit(now_, snapshot_, std::move(tiles)));
  }
  void block(Tile tile) { edit({{tile, nav::blocked}}); }

  void reload(const std::vector<std::string>& rows, Tile shift = {}, Rules rules = {}) {
    wait(0ms);
    snapshot_ = nav::Snapshot{grid_of(rows), snapshot_.method()};
    plan_ = plan_of(rows, rules);
    auto effects = room_.rebuild(plan_, snapshot_, shift);
    for (const auto& [id, inbox] : inboxes_) welcome(id);
    take(std::move(effects));
  }

  /// Leaves its searches waiting.
  void set_places(std::vector<protocol::Place> places) {
    plan_ = std::make_shared<Plan>(*plan_);
    plan_->places = Places{std::move(places)};
    take(room_.use_plan(now_, plan_));
  }
  void set_tags(PlayerId id, std::vector<std::string> tags) {
    auto identity = room_.players().at(id).identity;
    identity.tags = std::move(tags);
    take(room_.identify(now_, id, identity));
  }

  void take_calls(PlayerId id, bool on = true) { take(room_.change_voice(now_, id, {}, on)); }
  void mute(PlayerId id, Millis time) {
    auto identity = room_.players().at(id).identity;
    identity.muted_until = now_ + time;
    take(room_.identify(now_, id, identity));
  }

  void ignore(PlayerId id, PlayerId other) {
    auto identity = room_.players().at(id).identity;
    identity.blocked.push_back(room_.players().at(other).identity.person);
    take(room_.change_blocks(now_, id, {}, identity));
  }

  /// The events of one type that a player has got, in order.
  template <class Event>
  [[nodiscard]] std::vector<Event> got(PlayerId id) const {
    std::vector<Event> events;
    for (const auto& event : inboxes_.at(id)) {
      if (const auto* body = std::get_if<Event>(&event.body)) events.push_back(*body);
    }
    return events;
  }

  [[nodiscard]] protocol::EventBody answer(PlayerId id, std::int64_t request) const {
    const auto& inbox = inboxes_.at(id);
    if (std::ranges::count(inbox, request, &protocol::Event::re) != 1) {
      throw std::logic_error{"The request hasn't got exactly one answer."};
    }
    return std::ranges::find(inbox, request, &protocol::Event::re)->body;
  }
  [[nodiscard]] ErrorCode error(PlayerId id, std::int64_t request) const {
    return std::get<Error>(answer(id, request)).code;
  }

  [[nodiscard]] protocol::Walk walk(PlayerId id) const {
    return room_.players().at(id).walk_on_wire();
  }
  [[nodiscard]] Tile goal(PlayerId id) const { return walk(id).path.back().tile; }

  [[nodiscard]] Time now() const { return now_; }
  [[nodiscard]] const nav::Grid& grid() const { return snapshot_.grid(); }
  [[nodiscard]] Room& room() { return room_; }
  [[nodiscard]] const std::deque<SearchJob>& searches() const { return searches_; }
  [[nodiscard]] std::vector<DoorReached>& doors() { return doors_; }
  [[nodiscard]] std::vector<RouteRequest>& routes() { return routes_; }
  [[nodiscard]] auto& told_back_ends() { return told_back_ends_; }
  [[nodiscard]] auto& inboxes() { return inboxes_; }

  void take(Effects effects) {
    for (const auto& [event, audience, asker] : effects.notices) {
      if (audience.to_back_ends) told_back_ends_.push_back(event.body);
      for (auto& [id, inbox] : inboxes_) {
        using enum Audience::Group;
        const bool in_group =
            audience.group == everyone || (audience.group == all_seeing && sees_all_[id]);
        const auto times = (in_group ? 1 : 0) + std::ranges::count(audience.also, id);
        if (std::ranges::count(audience.except, id) == 0) inbox.insert(inbox.end(), times, event);
      }
    }
    searches_.insert(searches_.end(), effects.searches.begin(), effects.searches.end());
    doors_.insert(doors_.end(), effects.doors.begin(), effects.doors.end());
    routes_.insert(routes_.end(), effects.routes.begin(), effects.routes.end());
  }

  void welcome(PlayerId id) {
    const auto event = room_.welcome(id);
    sees_all_[id] = !event.sight;
    inboxes_[id].push_back({{}, event});
  }

 private:
  static nav::Grid grid_of(const std::vector<std::string>& rows) {
    std::vector<double> factors;
    for (const auto& row : rows) {
      for (const char c : row) factors.push_back(c == '@' ? 0 : std::isdigit(c) != 0 ? c - '0' : 1);
    }
    return {static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), factors};
  }

  static std::shared_ptr<Plan> plan_of(const std::vector<std::string>& rows, Rules rules) {
    auto plan = std::make_shared<Plan>(Plan{rules, {{0, 0}}});
    for (int y = 0; y < std::ssize(rows); ++y) {
      for (int x = 0; x < std::ssize(rows[y]); ++x) {
        if (rows[y][x] == 'S') plan->seats[{x, y}] = {0, 1};
        if (rows[y][x] == 'D')
          plan->doors[{x, y}] = std::make_shared<Destination>(Destination{"next", "gate"});
        if (rows[y][x] == 'E') plan->entries["entry"].push_back({x, y});
        if (rows[y][x] == 'D') plan->entries["door"].push_back({x, y});
        if (rows[y][x] == 'q') plan->quiet_areas[{x, y}] = 0;
      }
    }
    return plan;
  }

  std::shared_ptr<Plan> plan_;
  nav::Snapshot snapshot_;
  Room room_;
  nav::Search search_;
  Time now_{1'000'000ms};
  std::int64_t players_ = 0;
  std::int64_t requests_ = 0;
  std::deque<SearchJob> searches_;
  std::vector<protocol::EventBody> told_back_ends_;
  std::vector<DoorReached> doors_;
  std::vector<RouteRequest> routes_;
  std::map<PlayerId, std::vector<protocol::Event>> inboxes_;
  std::map<PlayerId, bool> sees_all_;
};

}  // namespace plaza::world

// From a click to its walk. What edits do to walks is in detours.cpp, and what other players do, in
// crowding.cpp.

#include "world/walking.hpp"

#include <cmath>
#include <numbers>

#include "world/reach.hpp"

namespace plaza::world {
namespace {

/// After so many searches for one goal, a path is taken as long as it can be walked. Otherwise a
/// stream of edits, or a crowd racing for one tile, could keep a player waiting for ever.
constexpr int patient_searches = 6;

std::string tile_text(Tile tile) { return std::to_string(tile.x) + ',' + std::to_string(tile.y); }

Error no_way_to(Tile tile) {
  return {ErrorCode::no_path, "There is no way to tile " + tile_text(tile) + '.'};
}

Error refusal_of(nav::Status status, Tile goal) {
  if (status != nav::Status::over_budget) return no_way_to(goal);
  return {ErrorCode::over_budget,
          "The way to tile " + tile_text(goal) + " takes too long to find."};
}

Error place_is_full() {
  return {.code = ErrorCode::no_path, .message = "That place is full.", .rule = "capacity"};
}

/// Infinite for a path that can't be walked.
double cost_now(std::span<const Tile> path, const Ground& ground) {
  double cost = ground.walkable(path.back()) ? 0 : HUGE_VAL;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (!ground.can_step(path[i - 1], path[i])) return HUGE_VAL;
    const bool diagonal = path[i].x != path[i - 1].x && path[i].y != path[i - 1].y;
    cost += (diagonal ? std::numbers::sqrt2 : 1) * ground.grid.factor(path[i]);
  }
  return cost;
}

}  // namespace

void Walking::refuse(const Player& player, Asked asked, Error error) {
  if (asked) state_.answer(player.id, *asked, Audience::only(player.id), std::move(error));
  listener_.walk_failed(player, asked.has_value());
}

std::size_t Walking::first_free_step(const Player& player) const {
  const auto& walk = player.walk;
  const auto ahead = walk.next_stop(state_.now);
  return player.shown_out_by <= state_.now ? ahead
                                           : std::max(ahead, walk.behind(player.shown_out_by));
}

std::vector<Tile> Walking::full_doors(const Player& player) const {
  std::vector<Tile> doors;
  const auto full = spots_.full_tiles(player);
  if (full.empty()) return doors;
  for (const auto& [tile, destination] : state_.plan->doors) {
    if (full.contains(tile)) doors.push_back(tile);
  }
  return doors;
}

void Walking::move(Player& player, Asked asked, const protocol::Move& move) {
  const auto& grid = state_.grid();
  if (!grid.contains(move.to)) {
    return refuse(player, asked,
                  {ErrorCode::out_of_bounds,
                   "Tile " + tile_text(move.to) + " is outside the room, which ends at " +
                       tile_text({grid.width() - 1, grid.height() - 1}) + '.'});
  }
  const bool nearest = move.nearest.value_or(false);
  const Tile from = player.walk.tile(player.walk.ahead(state_.now));
  const bool is_cut_off = grid.walkable(from) && grid.region(from) != grid.region(move.to);
  if (!nearest && (is_cut_off || state_.ground_of(player).is_closed(move.to))) {
    return refuse(player, asked, no_way_to(move.to));
  }
  if (!nearest && spots_.is_full(move.to, player)) return refuse(player, asked, place_is_full());
  start(player, {PathRequest::Kind::move, asked, move.to, nearest});
}

void Walking::approach(Player& player, Asked asked, PlayerId other) {
  const auto found = state_.players.find(other);
  if (found == state_.players.end()) {
    return refuse(player, asked, {ErrorCode::no_player, "That player isn't in this room."});
  }
  start(player, {PathRequest::Kind::approach, asked, found->second.walk.goal(), true});
}

void Walking::pursue(Player& player, Asked asked, const Player& leader) {
  start(player, {.kind = PathRequest::Kind::approach,
                 .asked = asked,
                 .goal = leader.walk.goal(),
                 .nearest = true,
                 .persists = true});
}

void Walking::use(Player& player, RequestId re, const std::string& id) {
  const auto& places = state_.plan->places;
  const auto* place = places.find(id);
  const auto who = player.clearance();
  const Asked asked{std::in_place, re};
  if (place == nullptr || !Places::is_shown_to(*place, who)) {
    return refuse(player, asked,
                  {ErrorCode::no_place, "There is no place " + protocol::quote(id) + '.'});
  }
  if (!places.is_open_to(*place, who)) {
    return refuse(player, asked,
                  {.code = ErrorCode::forbidden,
                   .message = "That place is closed to you.",
                   .rule = "requires"});
  }
  const Tile corner{place->tiles.front().x, place->tiles.front().y};
  if (spots_.is_full(corner, player) && ways_to_use(player, id).empty()) {
    return refuse(player, asked, place_is_full());
  }
  start(player, {PathRequest::Kind::use, asked, corner, false, id});
}

std::vector<Tile> Walking::ways_to_use(const Player& player, const std::string& id) const {
  const auto* place = state_.plan->places.find(id);
  if (place == nullptr) return {};
  auto tiles =
      tiles_to_use(*place, state_.ground_of(player), player.walk.tile(first_free_step(player)));
  const auto full = spots_.full_tiles(player);
  std::erase_if(tiles, [&](Tile tile) { return full.contains(tile); });
  const auto is_taken = [&](Tile tile) {
    const bool is_stray_door = !place->door && state_.plan->doors.contains(tile);
    return is_stray_door ||
           (state_.traffic.is_on() && !place->door && spots_.taken(tile, player)) ||
           must_yield(tile, player, {PathRequest::Kind::move});
  };
  if (!std::ranges::all_of(tiles, is_taken)) std::erase_if(tiles, is_taken);
  return tiles;
}

void Walking::stop(Player& player, RequestId re) {
  overtake(player);
  const auto detour = detours_.find(player.id);
  const auto furthest = detour == detours_.end()
                            ? player.walk.steps()
                            : detour->second.wall.value_or(player.walk.steps());
  auto last = first_free_step(player);
  // One may pass through a place that is full, but not stay there.
  while (last < furthest && spots_.is_full(player.walk.tile(last), player)) ++last;
  end_detour(player);

  auto next = halted(player, last);
  next.asked = true;
  next.re = re;
  next.chosen = next.walk.steps() > 0 && next.walk.goal() == player.walk.goal() &&
                player.shown_out_by <= state_.now;
  if (!next.chosen) next.place = "";
  begin(player, std::move(next));
}

void Walking::put(Player& player, RequestId re, Tile tile) {
  overtake(player);
  end_detour(player);
  begin(player, {.walk = {tile, state_.now}, .asked = true, .re = re, .placed = true, .place = ""});
}

void Walking::start(Player& player, PathRequest request) {
  overtake(player);
  search(player, requests_.emplace(player.id, std::move(request)).first->second);
}

void Walking::overtake(const Player& player) {
  forget_wish(player.id);
  auto pending = requests_.extract(player.id);
  if (!pending) return;
  auto& request = pending.mapped();
  request.cancel.request_stop();
  state_.timers.clear(player.id, Due::join);
  if (request.asked) {
    state_.refuse(player.id, *request.asked, ErrorCode::superseded,
                  "Something newer overtook this move.");
  }
}

Asked Walking::take_request(const Player& player) {
  const auto pending = requests_.find(player.id);
  if (pending == requests_.end() || !pending->second.asked) return std::nullopt;
  const auto asked = std::exchange(pending->second.asked, std::nullopt);
  overtake(player);
  return asked;
}

bool Walking::must_yield(Tile goal, const Player& player, const PathRequest& request) const {
  if (request.kind == PathRequest::Kind::detour || request.kind == PathRequest::Kind::use)
    return false;
  if (request.nearest && spots_.is_full(goal, player)) return true;
  if (request.kind == PathRequest::Kind::approach) return spots_.taken(goal, player);
  if (state_.plan->seats.contains(goal)) return seats_.occupied(goal, player);
  return state_.rules().spread && spots_.taken(goal, player) && !state_.plan->doors.contains(goal);
}

void Walking::search(const Player& player, PathRequest& request) {
  const auto& walk = player.walk;
  auto from = std::max(walk.next_stop(state_.now + request.lead), first_free_step(player));
  if (const auto detour = detours_.find(player.id); detour != detours_.end()) {
    from = std::min(from, detour->second.wall.value_or(from));
  }
  const bool yields = must_yield(request.goal, player, request);

  request.aim = yields ? spots_.free_near(request.goal, player) : request.goal;
  std::vector<Tile> goals;
  if (request.kind == PathRequest::Kind::use) {
    goals = ways_to_use(player, request.place);
    // No way leads to a tile outside the room.
    if (goals.empty()) goals.push_back({-1, -1});
  }

  ++request.searches;
  request.ticket = ++tickets_;
  request.easings = easings_;
  request.cancel = {};
  request.began = state_.now;
  request.joinable = from == 0 ? state_.now : walk.time(from - 1);
  state_.effects.searches.push_back({player.id,
                                     request.ticket,
                                     state_.snapshot,
                                     {.from = walk.tile(from),
                                      .to = request.aim,
                                      .nearest = request.nearest,
                                      .terrain = state_.rules().terrain,
                                      .budget = state_.rules().search_budget,
                                      .cancel = request.cancel.get_token(),
                                      .blocked = player.closed},
                                     std::move(goals)});
}

void Walking::searched(Player& player, std::uint64_t ticket, nav::Result result) {
  const auto pending = requests_.find(player.id);
  if (pending == requests_.end() || pending->second.ticket != ticket) return;
  pending->second.result = std::move(result);
  conclude(player, pending->second);
}

void Walking::join_path(Player& player) { conclude(player, requests_.at(player.id)); }

std::optional<std::span<const Tile>> Walking::rest_of(const PathRequest& request, Tile from) const {
  // Every end of a cheapest path is a cheapest path too, as long as it is priced alike.
  const auto& path = request.result.path;
  const auto found = std::ranges::find(path, from);
  if (found == path.end()) return std::nullopt;
  const auto least_price = [&](Tile start) {
    const bool stays = state_.rules().terrain == nav::Terrain::stay;
    return stays ? std::max(state_.grid().factor(start), 1.0) : 1.0;
  };
  if (least_price(from) != least_price(path.front())) return std::nullopt;
  return std::span{found + 1, path.end()};
}

void Walking::conclude(Player& player, PathRequest& request) {
  const auto& [status, path] = std::tie(request.result.status, request.result.path);
  const bool found = status == nav::Status::found;
  const bool patient = request.searches < patient_searches;
  const bool eased = request.easings != easings_;
  if (!found && eased && status != nav::Status::over_budget) return search(player, request);
  // Edits that only made other tiles dearer leave a path the cheapest.
  const double cost = found ? cost_now(path, state_.ground_of(player)) : 0;
  const bool outdated = found && (eased || std::abs(cost - request.result.cost) > 0.005);
  if (std::isinf(cost) || (outdated && patient)) return search(player, request);
  if (!found) return fail(player, refusal_of(status, request.goal));

  if (patient && must_yield(path.back(), player, request)) {
    // Where the goal was out of reach, the crowd gathers round the nearest tile instead.
    if (request.aim != path.back()) request.goal = path.back();
    if (spots_.free_near(request.goal, player) != path.back()) return search(player, request);
  }
  if (spots_.is_full(path.back(), player)) return fail(player, place_is_full());

  const auto ahead = first_free_step(player);
  const auto rest = rest_of(request, player.walk.tile(ahead));
  if (!rest && state_.now < request.joinable) {
    return state_.timers.set(player.id, Due::join, request.joinable);
  }
  if (!rest) {
    // The player has gone past the path's start. Aim ahead, and further each time.
    request.lead = 2 * std::max({request.lead, state_.now - request.began, Millis{1}});
    return search(player, request);
  }

  NewWalk next{player.walk.cut(state_.now, ahead), request.asked.has_value(),
               request.asked.value_or(RequestId{}), true};
  const bool is_detour = request.kind == PathRequest::Kind::detour;
  if (!is_detour) next.place = request.place;
  next.walk.extend(*rest, state_.grid(), state_.speed_of(player));
  if (state_.traffic.is_on()) {
    const auto planned = go_round_others(player, request, next);
    if (planned == nav::Status::no_path)
      planner_.remember_wish(player, {path, request.nearest, next.place.value_or(player.will_use)});
    if (planned != nav::Status::found) return fail(player, refusal_of(planned, request.goal));
  }
  const auto kept_alive = requests_.extract(player.id);
  end_detour(player);
  const bool try_again = outdated && !is_detour;
  const bool falls_short = next.walk.goal() != path.back();
  // A follower who is still held up tries again unasked, which needn't be news to anyone.
  const bool stays_put = next.walk.steps() == 0 && player.walk.end() <= state_.now;
  const bool is_still_held_up = falls_short && stays_put && request.persists && !request.asked;
  if (!is_still_held_up) begin(player, std::move(next));
  if (falls_short)
    planner_.remember_wish(player, {.path = path, .nearest = true, .persists = request.persists});
  if (try_again && !requests_.contains(player.id)) {
    detours_[player.id] = {player.walk.goal()};
    start_detour(player);
  }
}

void Walking::fail(Player& player, Error error) {
  const auto request = std::move(requests_.extract(player.id).mapped());
  if (request.kind == PathRequest::Kind::detour) {
    const bool was_halted = detours_.at(player.id).halted;
    end_detour(player);
    if (!was_halted) begin(player, halted(player, first_free_step(player)));
  }
  refuse(player, request.asked, std::move(error));
  // The old walk goes on, so it still needs mending.
  if (detours_.contains(player.id)) start_detour(player);
}

void Walking::drop_answer(const Player& player) {
  const auto pending = requests_.find(player.id);
  if (pending != requests_.end()) forget_asker(pending->second.asked);
}

void Walking::remove(const Player& player) {
  overtake(player);
  end_detour(player);
  state_.traffic.release(player.id);
}

}  // namespace plaza::world

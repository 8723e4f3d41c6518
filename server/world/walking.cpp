// From a click to its walk. What edits do to walks is in detours.cpp.

#include "world/walking.hpp"

#include <cmath>
#include <numbers>

namespace plaza::world {
namespace {

/// After so many searches for one goal, a path is taken as long as it can be walked. Otherwise a
/// stream of edits, or a crowd racing for one tile, could keep a player waiting for ever.
constexpr int patient_searches = 6;

std::string tile_text(Tile tile) { return std::to_string(tile.x) + ',' + std::to_string(tile.y); }

std::string no_way_to(Tile tile) { return "There is no way to tile " + tile_text(tile) + '.'; }

/// Infinite for a path that can't be walked.
double cost_now(std::span<const Tile> path, const nav::Grid& grid) {
  double cost = grid.walkable(path.back()) ? 0 : HUGE_VAL;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (!grid.can_step(path[i - 1], path[i])) return HUGE_VAL;
    const bool diagonal = path[i].x != path[i - 1].x && path[i].y != path[i - 1].y;
    cost += (diagonal ? std::numbers::sqrt2 : 1) * grid.factor(path[i]);
  }
  return cost;
}

}  // namespace

void Walking::move(Player& player, RequestId re, const protocol::Move& move) {
  const auto& grid = state_.grid();
  if (!grid.contains(move.to)) {
    return state_.refuse(player.id, re, ErrorCode::out_of_bounds,
                         "Tile " + tile_text(move.to) + " is outside the room, which ends at " +
                             tile_text({grid.width() - 1, grid.height() - 1}) + '.');
  }
  const bool nearest = move.nearest.value_or(false);
  const Tile from = player.walk.tile(player.walk.ahead(state_.now));
  if (!nearest && grid.walkable(from) && grid.region(from) != grid.region(move.to)) {
    return state_.refuse(player.id, re, ErrorCode::no_path, no_way_to(move.to));
  }
  start(player, {PathRequest::Kind::move, re, move.to, nearest});
}

void Walking::approach(Player& player, RequestId re, PlayerId other) {
  const auto found = state_.players.find(other);
  if (found == state_.players.end()) {
    return state_.refuse(player.id, re, ErrorCode::no_player, "That player isn't in this room.");
  }
  start(player, {PathRequest::Kind::approach, re, found->second.walk.goal(), true});
}

void Walking::stop(Player& player, RequestId re) {
  overtake(player);
  end_detour(player);
  const auto last = player.walk.ahead(state_.now);
  auto next = halted(player, last);
  next.asked = true;
  next.re = re;
  next.chosen = next.walk.steps() > 0 && next.walk.goal() == player.walk.goal();
  begin_(player, std::move(next));
}

void Walking::start(Player& player, PathRequest request) {
  overtake(player);
  search(player, requests_.emplace(player.id, std::move(request)).first->second);
}

void Walking::overtake(const Player& player) {
  auto pending = requests_.extract(player.id);
  if (!pending) return;
  auto& request = pending.mapped();
  request.cancel.request_stop();
  state_.timers.clear(player.id, Due::join);
  if (request.kind != PathRequest::Kind::detour) {
    state_.refuse(player.id, request.re, ErrorCode::superseded,
                  "Something newer overtook this move.");
  }
}

bool Walking::must_yield(Tile goal, const Player& player, const PathRequest& request) const {
  if (request.kind == PathRequest::Kind::detour) return false;
  if (request.kind == PathRequest::Kind::approach) return spots_.taken(goal, player);
  if (state_.plan->seats.contains(goal)) return seats_.occupied(goal, player);
  return state_.rules().spread && spots_.taken(goal, player) && !state_.plan->doors.contains(goal);
}

void Walking::search(const Player& player, PathRequest& request) {
  const auto& walk = player.walk;
  auto from = walk.ahead(state_.now + request.lead);
  if (const auto detour = detours_.find(player.id); detour != detours_.end()) {
    from = std::min(from, detour->second.wall.value_or(from));
  }
  const bool yields = must_yield(request.goal, player, request);

  ++request.searches;
  request.ticket = ++tickets_;
  request.easings = easings_;
  request.cancel = {};
  request.began = state_.now;
  request.joinable = from == 0 ? state_.now : walk.time(from - 1);
  state_.effects.searches.push_back(
      {player.id,
       request.ticket,
       state_.snapshot,
       {.from = walk.tile(from),
        .to = yields ? spots_.free_near(request.goal, player) : request.goal,
        .nearest = request.nearest,
        .terrain = state_.rules().terrain,
        .budget = state_.rules().search_budget,
        .cancel = request.cancel.get_token()}});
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
  const double cost = found ? cost_now(path, state_.grid()) : 0;
  const bool outdated = found && (eased || std::abs(cost - request.result.cost) > 0.005);
  if (std::isinf(cost) || (outdated && patient)) return search(player, request);
  if (!found) return fail(player, status);

  if (patient && must_yield(path.back(), player, request)) {
    // Where the goal was out of reach, the crowd gathers round the nearest tile instead.
    const auto& grid = state_.grid();
    if (grid.region(request.goal) != grid.region(path.back())) request.goal = path.back();
    if (spots_.free_near(request.goal, player) != path.back()) return search(player, request);
  }

  const auto ahead = player.walk.ahead(state_.now);
  const auto rest = rest_of(request, player.walk.tile(ahead));
  if (!rest && state_.now < request.joinable) {
    return state_.timers.set(player.id, Due::join, request.joinable);
  }
  if (!rest) {
    // The player has gone past the path's start. Aim ahead, and further each time.
    request.lead = 2 * std::max({request.lead, state_.now - request.began, Millis{1}});
    return search(player, request);
  }

  NewWalk next{player.walk.cut(state_.now, ahead), request.kind != PathRequest::Kind::detour,
               request.re, true};
  next.walk.extend(*rest, state_.grid(), state_.rules().speed);
  requests_.erase(player.id);
  end_detour(player);
  const bool try_again = outdated && next.asked;
  begin_(player, std::move(next));
  if (try_again) {
    detours_[player.id] = {player.walk.goal()};
    start_detour(player);
  }
}

void Walking::fail(Player& player, nav::Status status) {
  const auto request = std::move(requests_.extract(player.id).mapped());
  if (request.kind == PathRequest::Kind::detour) {
    if (!detours_.at(player.id).halted) {
      halt(player, halted(player, player.walk.ahead(state_.now)));
    }
    return end_detour(player);
  }
  if (status == nav::Status::over_budget) {
    state_.refuse(player.id, request.re, ErrorCode::over_budget,
                  "The way to tile " + tile_text(request.goal) + " takes too long to find.");
  } else {
    state_.refuse(player.id, request.re, ErrorCode::no_path, no_way_to(request.goal));
  }
  // The old walk goes on, so it still needs mending.
  if (detours_.contains(player.id)) start_detour(player);
}

void Walking::drop_answer(const Player& player) {
  const auto pending = requests_.find(player.id);
  if (pending != requests_.end()) pending->second.re.reset();
}

void Walking::remove(const Player& player) {
  overtake(player);
  end_detour(player);
}

}  // namespace plaza::world

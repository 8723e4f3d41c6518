// From a click to its walk. What edits do to walks is in detours.cpp.

#include "world/walking.hpp"

#include <cmath>
#include <numbers>

namespace plaza::world {
namespace {

using protocol::ErrorCode;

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
  const auto& grid = stage_.grid();
  if (!grid.contains(move.to)) {
    return stage_.refuse(player.id, re, ErrorCode::out_of_bounds,
                         "Tile " + tile_text(move.to) + " is outside the room, which ends at " +
                             tile_text({grid.width() - 1, grid.height() - 1}) + '.');
  }
  const bool nearest = move.nearest.value_or(false);
  const Tile from = player.walk.tile(player.walk.ahead(stage_.now));
  if (!nearest && grid.walkable(from) && grid.region(from) != grid.region(move.to)) {
    return stage_.refuse(player.id, re, ErrorCode::no_path, no_way_to(move.to));
  }
  start(player, {Errand::Kind::move, re, move.to, nearest});
}

void Walking::approach(Player& player, RequestId re, PlayerId other) {
  const auto found = stage_.players.find(other);
  if (found == stage_.players.end()) {
    return stage_.refuse(player.id, re, ErrorCode::no_player, "That player isn't in this room.");
  }
  start(player, {Errand::Kind::approach, re, found->second.walk.goal(), true});
}

void Walking::stop(Player& player, RequestId re) {
  overtake(player);
  end_detour(player);
  const auto last = player.walk.ahead(stage_.now);
  auto next = halted(player, last);
  next.asked = true;
  next.re = re;
  next.chosen = next.walk.steps() > 0 && next.walk.goal() == player.walk.goal();
  begin_(player, std::move(next));
}

void Walking::start(Player& player, Errand errand) {
  overtake(player);
  search(player, errands_.emplace(player.id, std::move(errand)).first->second);
}

void Walking::overtake(const Player& player) {
  auto pending = errands_.extract(player.id);
  if (!pending) return;
  auto& errand = pending.mapped();
  errand.cancel.request_stop();
  stage_.agenda.clear(player.id, Due::join);
  if (errand.kind != Errand::Kind::detour) {
    stage_.refuse(player.id, errand.re, ErrorCode::superseded,
                  "Something newer overtook this move.");
  }
}

bool Walking::must_yield(Tile goal, const Player& player, const Errand& errand) const {
  if (errand.kind == Errand::Kind::detour) return false;
  if (errand.kind == Errand::Kind::approach) return spots_.taken(goal, player);
  if (stage_.plan->seats.contains(goal)) return seats_.occupied(goal, player);
  return stage_.rules().spread && spots_.taken(goal, player) && !stage_.plan->doors.contains(goal);
}

void Walking::search(const Player& player, Errand& errand) {
  const auto& walk = player.walk;
  auto from = walk.ahead(stage_.now + errand.lead);
  if (const auto detour = detours_.find(player.id); detour != detours_.end()) {
    from = std::min(from, detour->second.wall.value_or(from));
  }
  const bool yields = must_yield(errand.goal, player, errand);

  ++errand.searches;
  errand.ticket = ++tickets_;
  errand.easings = easings_;
  errand.cancel = {};
  errand.began = stage_.now;
  errand.joinable = from == 0 ? stage_.now : walk.time(from - 1);
  stage_.effects.searches.push_back(
      {player.id,
       errand.ticket,
       stage_.snapshot,
       {.from = walk.tile(from),
        .to = yields ? spots_.free_near(errand.goal, player) : errand.goal,
        .nearest = errand.nearest,
        .terrain = stage_.rules().terrain,
        .budget = stage_.rules().search_budget,
        .cancel = errand.cancel.get_token()}});
}

void Walking::searched(Player& player, std::uint64_t ticket, nav::Result result) {
  const auto pending = errands_.find(player.id);
  if (pending == errands_.end() || pending->second.ticket != ticket) return;
  pending->second.result = std::move(result);
  conclude(player, pending->second);
}

void Walking::join_path(Player& player) { conclude(player, errands_.at(player.id)); }

std::optional<std::span<const Tile>> Walking::rest_of(const Errand& errand, Tile from) const {
  // Every end of a cheapest path is a cheapest path too, as long as it is priced alike.
  const auto& path = errand.result.path;
  const auto found = std::ranges::find(path, from);
  if (found == path.end()) return std::nullopt;
  const auto least_price = [&](Tile start) {
    const bool stays = stage_.rules().terrain == nav::Terrain::stay;
    return stays ? std::max(stage_.grid().factor(start), 1.0) : 1.0;
  };
  if (least_price(from) != least_price(path.front())) return std::nullopt;
  return std::span{found + 1, path.end()};
}

void Walking::conclude(Player& player, Errand& errand) {
  const auto& [status, path] = std::tie(errand.result.status, errand.result.path);
  const bool found = status == nav::Status::found;
  const bool patient = errand.searches < patient_searches;
  const bool eased = errand.easings != easings_;
  if (!found && eased && status != nav::Status::over_budget) return search(player, errand);
  // Edits that only made other tiles dearer leave a path the cheapest.
  const double cost = found ? cost_now(path, stage_.grid()) : 0;
  const bool outdated = found && (eased || std::abs(cost - errand.result.cost) > 0.005);
  if (std::isinf(cost) || (outdated && patient)) return search(player, errand);
  if (!found) return fail(player, status);

  if (patient && must_yield(path.back(), player, errand)) {
    // Where the goal was out of reach, the crowd gathers round the nearest tile instead.
    const auto& grid = stage_.grid();
    if (grid.region(errand.goal) != grid.region(path.back())) errand.goal = path.back();
    if (spots_.free_near(errand.goal, player) != path.back()) return search(player, errand);
  }

  const auto ahead = player.walk.ahead(stage_.now);
  const auto rest = rest_of(errand, player.walk.tile(ahead));
  if (!rest && stage_.now < errand.joinable) {
    return stage_.agenda.set(player.id, Due::join, errand.joinable);
  }
  if (!rest) {
    // The player has gone past the path's start. Aim ahead, and further each time.
    errand.lead = 2 * std::max({errand.lead, stage_.now - errand.began, Millis{1}});
    return search(player, errand);
  }

  NewWalk next{player.walk.cut(stage_.now, ahead), errand.kind != Errand::Kind::detour, errand.re,
               true};
  next.walk.extend(*rest, stage_.grid(), stage_.rules().speed);
  errands_.erase(player.id);
  end_detour(player);
  const bool try_again = outdated && next.asked;
  begin_(player, std::move(next));
  if (try_again) {
    detours_[player.id] = {player.walk.goal()};
    start_detour(player);
  }
}

void Walking::fail(Player& player, nav::Status status) {
  const auto errand = std::move(errands_.extract(player.id).mapped());
  if (errand.kind == Errand::Kind::detour) {
    if (!detours_.at(player.id).halted) {
      halt(player, halted(player, player.walk.ahead(stage_.now)));
    }
    return end_detour(player);
  }
  if (status == nav::Status::over_budget) {
    stage_.refuse(player.id, errand.re, ErrorCode::over_budget,
                  "The way to tile " + tile_text(errand.goal) + " takes too long to find.");
  } else {
    stage_.refuse(player.id, errand.re, ErrorCode::no_path, no_way_to(errand.goal));
  }
  // The old walk goes on, so it still needs mending.
  if (detours_.contains(player.id)) start_detour(player);
}

void Walking::drop_answer(const Player& player) {
  const auto pending = errands_.find(player.id);
  if (pending != errands_.end()) pending->second.re.reset();
}

void Walking::remove(const Player& player) {
  overtake(player);
  end_detour(player);
}

}  // namespace plaza::world

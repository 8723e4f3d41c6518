// What edits do to walks.

#include "world/walking.hpp"

namespace plaza::world {
namespace {

/// A halt is sent this long before the wall, so that clients hear of it in time…
constexpr Millis halt_notice{30};
/// …but a search gets this long first, if the wall allows. Nearly all take far less.
constexpr Millis search_allowance{20};

}  // namespace

void Walking::review(Box changed, bool eased) {
  // Under `stay`, a dearer start changes what is cheapest too.
  if (eased || stage_.rules().terrain == nav::Terrain::stay) ++easings_;
  for (auto& [id, player] : stage_.players) review(player, changed);
}

void Walking::review(Player& player, Box changed) {
  const auto& grid = stage_.grid();
  const auto& walk = player.walk;
  const auto ahead = walk.ahead(stage_.now);
  const bool in_wall = !grid.walkable(walk.tile(ahead));
  if (in_wall && (ahead == walk.steps() || !spots_.way_off(walk.tile(ahead), player))) {
    return halt(player, halted(player, ahead));
  }

  // An earlier edit's wall may lie elsewhere, or be gone again.
  const bool spoilt = detours_.contains(player.id);
  if (spoilt) changed = {{0, 0}, {grid.width(), grid.height()}};
  const auto flaws = walk.flaws(ahead, grid, stage_.rules().speed, changed);
  if (!spoilt && !in_wall && !flaws.wall && !flaws.repriced) return;

  detours_.try_emplace(player.id, Detour{walk.goal()}).first->second.wall = flaws.wall;
  if (flaws.wall) {
    const auto last_moment = walk.time(*flaws.wall) - Millis{1};
    const auto at = std::max(last_moment - halt_notice, stage_.now + search_allowance);
    stage_.agenda.set(player.id, Due::halt, std::min(at, last_moment));
  } else {
    stage_.agenda.clear(player.id, Due::halt);
  }
  if (!errands_.contains(player.id)) start_detour(player);
}

void Walking::start_detour(Player& player) {
  start(player, {.kind = Errand::Kind::detour, .goal = detours_.at(player.id).goal});
}

void Walking::end_detour(const Player& player) {
  detours_.erase(player.id);
  stage_.agenda.clear(player.id, Due::halt);
}

NewWalk Walking::halted(const Player& player, std::size_t last) const {
  const auto& grid = stage_.grid();
  NewWalk next{player.walk.cut(stage_.now, last)};
  const Tile end = next.walk.goal();
  if (grid.walkable(end)) return next;

  if (const auto off = spots_.way_off(end, player)) {
    next.walk.extend({&*off, 1}, grid, stage_.rules().speed);
    return next;
  }
  return placed(end);
}

NewWalk Walking::placed(Tile tile) const {
  const auto& grid = stage_.grid();
  // Where nothing at all is walkable, anywhere inside the room will do.
  const Tile inside{std::clamp(tile.x, 0, grid.width() - 1),
                    std::clamp(tile.y, 0, grid.height() - 1)};
  return {.walk = {grid.nearest_walkable(tile).value_or(inside), stage_.now}, .placed = true};
}

void Walking::place_if_walled_in(Player& player) {
  const Tile tile = player.walk.tile(player.walk.ahead(stage_.now));
  const auto& grid = stage_.grid();
  const Tile left = player.tile(stage_.now);
  // A step into a new wall is finished, as after an edit.
  const bool has_ground =
      left == tile ? grid.walkable(tile) : grid.contains(left) && grid.contains(tile);
  if (!has_ground) halt(player, placed(left));
}

void Walking::halt(Player& player, NewWalk next) {
  if (const auto detour = detours_.find(player.id); detour != detours_.end()) {
    detour->second.halted = true;
    detour->second.wall.reset();
    stage_.agenda.clear(player.id, Due::halt);
  }
  begin_(player, std::move(next));
}

void Walking::halt_at_wall(Player& player) {
  halt(player, halted(player, *detours_.at(player.id).wall));
}

void Walking::shift(Tile by) {
  const auto move_by = [&](Tile& tile) { tile = {tile.x + by.x, tile.y + by.y}; };
  for (auto& [id, detour] : detours_) move_by(detour.goal);
  for (auto& [id, errand] : errands_) {
    move_by(errand.goal);
    // Whatever its search finds is in the old coordinates.
    errand.searches = 0;
  }
}

}  // namespace plaza::world

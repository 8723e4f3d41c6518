// What edits do to walks.

#include "world/gates.hpp"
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
  if (eased || state_.rules().terrain == nav::Terrain::stay) ++easings_;
  for (auto& [id, player] : state_.players) review(player, changed);
}

void Walking::review_gates(Player& player) {
  ++easings_;
  review(player, {{0, 0}, {state_.grid().width(), state_.grid().height()}});
}

void Walking::review(Player& player, Box changed) {
  const auto& grid = state_.grid();
  const auto ground = state_.ground_of(player);
  const auto& walk = player.walk;
  const auto ahead = walk.next_stop(state_.now);
  const bool was_shown_out = std::exchange(player.shown_out_by, {}) > state_.now;
  if (ground.is_closed(walk.tile(ahead))) return show_out(player);
  // The rest of their way out may lead through the place again.
  if (was_shown_out) changed = {{0, 0}, {grid.width(), grid.height()}};
  const bool in_wall = !grid.walkable(walk.tile(ahead));
  if (in_wall && (ahead == walk.steps() || !spots_.way_off(walk.tile(ahead), player))) {
    return halt(player, halted(player, ahead));
  }

  // An earlier edit's wall may lie elsewhere, or be gone again.
  const bool spoilt = detours_.contains(player.id);
  if (spoilt) changed = {{0, 0}, {grid.width(), grid.height()}};
  const auto flaws = walk.flaws(ahead, ground, state_.speed_of(player), changed);
  if (!spoilt && !in_wall && !flaws.wall && !flaws.repriced) return;

  auto& detour = detours_.try_emplace(player.id, Detour{walk.goal()}).first->second;
  detour.wall = flaws.wall;
  if (flaws.wall) {
    // Even the step off a wall, with which a halt may end, can be walled up in turn.
    detour.halted = false;
    const auto last_moment = walk.time(*flaws.wall) - Millis{1};
    const auto at = std::max(last_moment - halt_notice, state_.now + search_allowance);
    state_.timers.set(player.id, Due::halt, std::min(at, last_moment));
  } else {
    state_.timers.clear(player.id, Due::halt);
  }
  if (!requests_.contains(player.id)) start_detour(player);
}

void Walking::show_out(Player& player) {
  const auto pending = requests_.find(player.id);
  if (pending != requests_.end() && pending->second.kind == PathRequest::Kind::detour)
    overtake(player);
  end_detour(player);
  auto next = halted(player, player.walk.next_stop(state_.now));
  // With no way out, they stay where they stand.
  if (next.walk.steps() > 0 || next.placed || player.walk.end() > state_.now)
    begin(player, std::move(next));
}

void Walking::start_detour(Player& player) {
  start(player, {.kind = PathRequest::Kind::detour, .goal = detours_.at(player.id).goal});
}

void Walking::end_detour(const Player& player) {
  detours_.erase(player.id);
  state_.timers.clear(player.id, Due::halt);
}

NewWalk Walking::halted(const Player& player, std::size_t last) const {
  const auto& grid = state_.grid();
  NewWalk next{player.walk.cut(state_.now, last)};
  const Tile end = next.walk.goal();
  const auto stop = next.walk.steps();
  // Where others stand in the way off a tile that is gone, the player is put beside them.
  const auto unless_barred = [&] {
    const bool is_barred = state_.traffic.is_solid() && !can_be_cleared(player, next.walk, stop);
    return is_barred ? placed(player, end) : next;
  };
  if (grid.walkable(end) && state_.ground_of(player).is_closed(end)) {
    next.walk.extend(way_out(state_, player, end), grid, state_.speed_of(player));
    next.shows_out = true;
    return unless_barred();
  }
  if (grid.walkable(end)) return next;

  if (const auto off = spots_.way_off(end, player)) {
    next.walk.extend({&*off, 1}, grid, state_.speed_of(player));
    return unless_barred();
  }
  return placed(player, end);
}

NewWalk Walking::placed(const Player& player, Tile tile) const {
  const auto& grid = state_.grid();
  // Where nothing at all is walkable, anywhere inside the room will do.
  const Tile inside{std::clamp(tile.x, 0, grid.width() - 1),
                    std::clamp(tile.y, 0, grid.height() - 1)};
  tile = grid.nearest_walkable(tile).value_or(inside);
  if (state_.ground_of(player).is_closed(tile) || state_.traffic.is_solid())
    tile = spots_.first_free({&tile, 1}, player);
  if (state_.traffic.is_solid()) tile = spots_.clear_tile_round(tile, player);
  return {.walk = {tile, state_.now}, .placed = true};
}

void Walking::place_if_walled_in(Player& player) {
  const Tile tile = player.walk.tile(player.walk.next_stop(state_.now));
  const auto& grid = state_.grid();
  const Tile left = player.tile(state_.now);
  // A step into a new wall is finished, as after an edit.
  const bool has_ground =
      left == tile ? grid.walkable(tile) : grid.contains(left) && grid.contains(tile);
  if (!has_ground) halt(player, placed(player, left));
}

void Walking::halt(Player& player, NewWalk next) {
  if (const auto detour = detours_.find(player.id); detour != detours_.end()) {
    detour->second.halted = true;
    detour->second.wall.reset();
    state_.timers.clear(player.id, Due::halt);
  }
  begin(player, std::move(next));
}

void Walking::halt_at_wall(Player& player) {
  halt(player, halted(player, *detours_.at(player.id).wall));
}

void Walking::shift(Tile by) {
  const auto move_by = [&](Tile& tile) { tile = {tile.x + by.x, tile.y + by.y}; };
  planner_.forget_all_wishes();
  for (auto& [id, detour] : detours_) move_by(detour.goal);
  for (auto& [id, request] : requests_) {
    move_by(request.goal);
    // Whatever its search finds is in the old coordinates.
    request.searches = 0;
  }
}

}  // namespace plaza::world

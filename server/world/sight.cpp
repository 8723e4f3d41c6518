#include "world/sight.hpp"

#include <cmath>

#include "core/prefetch.hpp"

namespace plaza::world {
namespace {

constexpr int smallest_cell = 4;
constexpr int most_cells_a_side = 256;
constexpr std::size_t usual_audience = 120;
constexpr std::size_t usual_at_the_edge = 32;
/// Looking further than this costs more than telling all.
constexpr int most_reach = 32;
/// How long before they are in view someone is announced: for the feed's and the network's delay.
constexpr double lead_seconds = 0.25;

int cells_apart(Tile a, Tile b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

}  // namespace

int Sight::cell_side() const {
  const int longest = std::max(state_.grid().width(), state_.grid().height());
  // Fast walkers get larger cells, so that they cross no more than a few a second.
  return std::max({smallest_cell, (longest + most_cells_a_side - 1) / most_cells_a_side,
                   static_cast<int>(state_.rules().speed / 4)});
}

int Sight::reach_of(PlayerId player) const {
  const auto asked = asked_.find(player);
  return asked == asked_.end() ? 0 : asked->second.reach;
}

int Sight::reach_for(int asked_tiles) const {
  const auto& grid = state_.grid();
  const double closing_speed = 2 * state_.rules().speed / grid.smallest_factor();
  // One tile more, as each of the two may be up to a step beyond the tile that sets their cell.
  const double tiles = asked_tiles + 1.0 + closing_speed * lead_seconds;
  const double reach = std::ceil(tiles / cell_side());
  const bool sees_all = (reach + 1) * cell_side() >= std::max(grid.width(), grid.height());
  return sees_all || reach > most_reach ? 0 : static_cast<int>(reach);
}

Tile Sight::cell_of(Tile tile) const {
  return {std::clamp(tile.x / side_, 0, cells_.columns() - 1),
          std::clamp(tile.y / side_, 0, cells_.rows() - 1)};
}

void Sight::around(Box cells, int reach, const auto& visit, Box hole) const {
  const int left = cells.low.x - reach;
  const int right = cells.high.x + reach;
  const int bottom = std::min(cells.high.y + reach, cells_.rows() - 1);
  for (int y = std::max(cells.low.y - reach, 0); y <= bottom; ++y) {
    const auto visit_between = [&](int first, int last) {
      for (const auto& each : cells_.between(y, first, last)) visit(each, Tile{each.column, y});
    };
    if (y < hole.low.y || y > hole.high.y || hole.low.x > hole.high.x) {
      visit_between(left, right);
    } else {
      visit_between(left, hole.low.x - 1);
      visit_between(hole.high.x + 1, right);
    }
  }
}

void Sight::add(const Player& player, std::optional<int> tiles) {
  erase(player);
  asked_.erase(player.id);
  if (tiles) asked_[player.id] = {*tiles, reach_for(*tiles)};
  if (!cells_.empty()) {
    insert(player);
  } else if (reach_of(player.id) > 0) {
    lay_out_cells();
  }
}

void Sight::remove(const Player& player) {
  erase(player);
  asked_.erase(player.id);
  if (watchers_ == 0 && !cells_.empty()) lay_out_cells();
}

void Sight::rebuild() {
  for (auto& [id, asked] : asked_) asked.reach = reach_for(asked.tiles);
  lay_out_cells();
}

void Sight::lay_out_cells() {
  for (const auto& [id, place] : places_) state_.timers.clear(id, Due::cell);
  places_.clear();
  cells_ = {};
  shortest_reach_ = most_reach;
  longest_reach_ = 0;
  watchers_ = 0;
  if (std::ranges::none_of(asked_, [&](const auto& each) { return reach_of(each.first) > 0; })) {
    return;
  }
  side_ = cell_side();
  cells_ = {(state_.grid().width() + side_ - 1) / side_,
            (state_.grid().height() + side_ - 1) / side_};
  for (const auto& [id, player] : state_.players) insert(player);
}

void Sight::insert(const Player& player) {
  const Place place{cell_of(player.tile(state_.now)), reach_of(player.id)};
  places_[player.id] = place;
  cells_.insert(place.cell, player, place.reach);
  longest_reach_ = std::max(longest_reach_, place.reach);
  if (place.reach > 0) {
    shortest_reach_ = std::min(shortest_reach_, place.reach);
    ++watchers_;
  }
  schedule(player, place.cell);
}

void Sight::erase(const Player& player) {
  const auto place = places_.find(player.id);
  if (place == places_.end()) return;
  cells_.erase(place->second.cell, player.id);
  if (place->second.reach > 0) --watchers_;
  places_.erase(place);
  state_.timers.clear(player.id, Due::cell);
}

void Sight::follow(const Player& player) {
  if (cells_.empty()) return;
  auto& place = places_.at(player.id);
  const Tile cell = cell_of(player.tile(state_.now));
  if (cell != place.cell) cross(player, place, cell);
  schedule(player, cell);
}

void Sight::cross(const Player& player, Place& place, Tile cell) {
  const Tile old_cell = std::exchange(place.cell, cell);
  cells_.erase(old_cell, player.id);

  const auto gone = [](PlayerId who) {
    return protocol::Left{who, protocol::LeaveReason::out_of_sight};
  };
  Audience gaining;
  Audience losing;
  for (auto* audience : {&gaining, &losing}) audience->also.reserve(usual_at_the_edge);
  boost::container::small_vector<const Player*, usual_at_the_edge> appearing;
  const Box both{{std::min(old_cell.x, cell.x), std::min(old_cell.y, cell.y)},
                 {std::max(old_cell.x, cell.x), std::max(old_cell.y, cell.y)}};
  // Between those who are this near both cells, nothing changes.
  const Box near_both{{both.high.x - shortest_reach_, both.high.y - shortest_reach_},
                      {both.low.x + shortest_reach_, both.low.y + shortest_reach_}};
  const auto compare = [&](Occupant other, Tile other_cell) {
    const int before = cells_apart(old_cell, other_cell);
    const int after = cells_apart(cell, other_cell);
    const auto gains = [&](int reach) { return reach > 0 && after <= reach && before > reach; };
    const auto loses = [&](int reach) { return reach > 0 && after > reach && before <= reach; };
    if (gains(other.reach)) gaining.also.push_back(other.id);
    if (loses(other.reach)) losing.also.push_back(other.id);
    if (gains(place.reach)) {
      prefetch_object(*other.player);
      appearing.push_back(other.player);
    }
    if (loses(place.reach)) state_.tell(Audience::only(player.id), gone(other.id));
  };
  around(both, longest_reach_, compare, near_both);
  for (const auto* other : appearing) other->walk.prefetch_legs();
  for (const auto* other : appearing) {
    state_.tell(Audience::only(player.id), protocol::Entered{other->on_wire()});
  }
  if (!gaining.also.empty()) state_.tell(std::move(gaining), protocol::Entered{player.on_wire()});
  if (!losing.also.empty()) state_.tell(std::move(losing), gone(player.id));

  cells_.insert(cell, player, place.reach);
}

void Sight::schedule(const Player& player, Tile cell) {
  const auto& walk = player.walk;
  for (auto index = walk.behind(state_.now) + 1; index <= walk.steps(); ++index) {
    if (cell_of(walk.tile(index)) == cell) continue;
    state_.timers.set(player.id, Due::cell, walk.time(index));
    return;
  }
  state_.timers.clear(player.id, Due::cell);
}

Audience Sight::audience(const Player& player) const {
  Audience audience{.group = Audience::Group::all_seeing};
  if (cells_.empty()) return audience;
  audience.also.reserve(usual_audience);
  const Tile cell = places_.at(player.id).cell;
  around({cell, cell}, longest_reach_, [&](Occupant other, Tile other_cell) {
    if (other.reach > 0 && cells_apart(cell, other_cell) <= other.reach) {
      audience.also.push_back(other.id);
    }
  });
  return audience;
}

std::vector<const Player*> Sight::seen_by(const Player& player) const {
  std::vector<const Player*> seen;
  if (limit(player)) {
    const auto [cell, reach] = places_.at(player.id);
    around({cell, cell}, reach, [&](Occupant other, Tile) { seen.push_back(other.player); });
  } else {
    for (const auto& [id, other] : state_.players) seen.push_back(&other);
  }
  std::ranges::sort(seen, {}, &Player::id);
  return seen;
}

std::optional<int> Sight::limit(const Player& player) const {
  if (cells_.empty() || places_.at(player.id).reach == 0) return std::nullopt;
  return asked_.at(player.id).tiles;
}

}  // namespace plaza::world

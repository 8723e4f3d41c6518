#include "tests/bench/search/builders.hpp"

#include <algorithm>
#include <array>

#include "tests/bench/search/street_town.hpp"
#include "tests/support/generated_grids.hpp"

namespace plaza::bench {
namespace {

using nav::Tile;
using Edits = std::vector<nav::TileChange>;

/// Through whatever is in the way, in parallel runs across the middle half of the map.
Edits road(const nav::Grid& grid, std::size_t count, bool diagonal, double factor) {
  constexpr int gap = 45;
  Edits edits;
  for (int top = grid.height() / 4; top < grid.height(); top += gap) {
    for (int step = 0; step < grid.width() / 2 && edits.size() < count; ++step) {
      const Tile tile{grid.width() / 4 + step, diagonal ? top + step : top};
      if (grid.contains(tile) && grid.factor(tile) != factor) edits.push_back({tile, factor});
    }
  }
  return edits;
}

Edits scattered(const nav::Grid& grid, std::size_t count) {
  tests::Dice dice{1};
  Edits edits;
  for (std::size_t tries = 0; tries < 100 * count && edits.size() < count; ++tries) {
    const Tile tile = dice.tile(grid.width(), grid.height());
    if (grid.factor(tile) > road_factor) edits.push_back({tile, road_factor});
  }
  return edits;
}

/// Each leads from west to east through a house or a lake.
Edits passages(const nav::Grid& grid, std::size_t count) {
  tests::Dice dice{2};
  Edits edits;
  for (std::size_t tries = 0; tries < 1000 * count && edits.size() < count; ++tries) {
    Tile tile = dice.tile(grid.width(), grid.height());
    if (!grid.walkable({tile.x - 1, tile.y})) continue;
    for (; grid.contains(tile) && !grid.walkable(tile) && edits.size() < count; ++tile.x) {
      edits.push_back({tile, 1});
    }
  }
  return edits;
}

/// The first half of `edits`, each followed by a wall or a forest somewhere else.
Edits with_rises(const nav::Grid& grid, const Edits& edits) {
  tests::Dice dice{3};
  Edits mixed;
  for (std::size_t index = 0; index < edits.size() / 2; ++index) {
    mixed.push_back(edits[index]);
    mixed.push_back(
        {dice.tile(grid.width(), grid.height()), dice.one_of(std::array{nav::blocked, 3.0})});
  }
  return mixed;
}

/// The first gap joins two regions, and the next ones open long short cuts.
Builder wall_breaker(const nav::Grid& grid, std::size_t count) {
  tests::Dice dice{4};
  Builder builder{"gaps in a wall across the map"};
  Edits standing;
  for (Tile tile{grid.width() / 2, 0}; grid.contains(tile); ++tile.y) {
    builder.history.push_back({tile, nav::blocked});
    if (grid.walkable(tile)) standing.push_back({tile, grid.factor(tile)});
  }
  while (!standing.empty() && builder.edits.size() < count) {
    const auto gap = standing.begin() + dice.below(static_cast<int>(standing.size()));
    builder.edits.push_back(*gap);
    standing.erase(gap);
  }
  return builder;
}

}  // namespace

std::vector<Builder> builders_for(const nav::Grid& grid, std::size_t count) {
  return {{"scattered tiles of road", scattered(grid, count)},
          {"a straight road", road(grid, count, false, road_factor)},
          {"a diagonal road", road(grid, count, true, road_factor)},
          {"a road at factor 0.1", road(grid, count, false, nav::lowest_factor)},
          {"passages through walls", passages(grid, count)},
          wall_breaker(grid, count),
          {"a road, walls and forest", with_rises(grid, road(grid, count, false, road_factor))}};
}

}  // namespace plaza::bench

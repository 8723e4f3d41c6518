#include "tests/bench/search/street_town.hpp"

#include <algorithm>
#include <vector>

#include "tests/support/generated_grids.hpp"

namespace plaza::bench {
namespace {

using nav::Tile;
using tests::Dice;
using tests::Sketch;

/// From low to high: ground, grass, forest and lakes, in the same shares for every seed.
Sketch land(Dice& dice, int side) {
  Sketch sketch = tests::hills(dice, side, 48);
  std::vector<double> heights = sketch.factors;
  std::ranges::sort(heights);
  const auto percentile = [&](std::size_t rank) { return heights[heights.size() * rank / 100]; };
  for (double& tile : sketch.factors) {
    tile = tile < percentile(38)   ? 1
           : tile < percentile(73) ? 1.5
           : tile < percentile(94) ? 3
                                   : nav::blocked;
  }
  return sketch;
}

void lay_street(Sketch& sketch, Tile from, Tile to) {
  const int steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  for (int step = 0; step <= steps; ++step) {
    sketch.fill({from.x + (to.x - from.x) * step / steps, from.y + (to.y - from.y) * step / steps},
                2, 2, road_factor);
  }
}

void lay_streets(Dice& dice, Sketch& sketch) {
  constexpr int block = 32;
  const int count = sketch.width / block;
  const auto place = [&](int index) {
    return (2 * index + 1) * sketch.width / (2 * count) + dice.between(-10, 10);
  };
  std::vector<Tile> junctions;
  for (int index = 0; index < count * count; ++index) {
    const Tile here = junctions.emplace_back(Tile{place(index % count), place(index / count)});
    if (index % count > 0 && dice.chance(88)) lay_street(sketch, junctions[index - 1], here);
    if (index >= count && dice.chance(88)) lay_street(sketch, junctions[index - count], here);
  }
}

/// Each stands free, on ground or grass.
void build_houses(Dice& dice, Sketch& sketch) {
  for (int tries = sketch.width * sketch.height / 130; tries > 0; --tries) {
    const Tile size{dice.between(3, 9), dice.between(3, 9)};
    const Tile plot = dice.tile(sketch.width - size.x - 1, sketch.height - size.y - 1);
    bool is_free = true;
    for (int y = plot.y; y <= plot.y + size.y + 1; ++y) {
      for (int x = plot.x; x <= plot.x + size.x + 1; ++x) {
        is_free = is_free && (sketch[{x, y}] == 1 || sketch[{x, y}] == 1.5);
      }
    }
    if (is_free) sketch.fill({plot.x + 1, plot.y + 1}, size.x, size.y, nav::blocked);
  }
}

}  // namespace

nav::Grid street_town(unsigned seed, int side) {
  Dice dice{seed};
  Sketch sketch = land(dice, side);
  lay_streets(dice, sketch);
  build_houses(dice, sketch);
  return sketch.grid();
}

}  // namespace plaza::bench

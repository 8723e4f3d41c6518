#pragma once

// Seeded grids of the kinds that the benchmark collections hold, the same on every platform.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <utility>
#include <vector>

#include "plaza/nav/grid.hpp"

namespace plaza::tests {

/// The standard's distributions differ from library to library; its engines don't.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_{seed} {}

  int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }
  int between(int least, int most) { return least + below(most - least + 1); }
  bool chance(int percent) { return below(100) < percent; }
  double fraction() { return below(1 << 20) / double{1 << 20}; }
  nav::Tile tile(int width, int height) { return {below(width), below(height)}; }

  template <class Choices>
  auto one_of(const Choices& choices) {
    return choices[below(static_cast<int>(choices.size()))];
  }

 private:
  std::mt19937 engine_;
};

/// A grid in the making.
struct Sketch {
  Sketch(int columns, int rows, double factor)
      : width{columns}, height{rows}, factors(static_cast<std::size_t>(columns) * rows, factor) {}

  double& operator[](nav::Tile tile) { return factors[tile.y * width + tile.x]; }

  /// As much of the rectangle as lies inside.
  void fill(nav::Tile corner, int columns, int rows, double factor) {
    for (int y = std::max(corner.y, 0); y < std::min(corner.y + rows, height); ++y) {
      for (int x = std::max(corner.x, 0); x < std::min(corner.x + columns, width); ++x) {
        (*this)[{x, y}] = factor;
      }
    }
  }

  /// Blocks about `percent` of the tiles with rectangles.
  void build_houses(Dice& dice, int percent, int least_side, int most_side) {
    for (int left = width * height / 100 * percent; left > 0;) {
      const int columns = dice.between(least_side, most_side);
      const int rows = dice.between(least_side, most_side);
      fill(dice.tile(width, height), columns, rows, nav::blocked);
      left -= columns * rows;
    }
  }

  [[nodiscard]] nav::Grid grid() const { return {width, height, factors}; }

  int width;
  int height;
  std::vector<double> factors;
};

/// Hills from 0 to 1 high: value noise in three octaves, the widest `span` tiles across.
inline Sketch hills(Dice& dice, int side, int span) {
  Sketch heights{side, side, 0};
  for (const int share : {4, 2, 1}) {
    const int step = span * share / 4;
    Sketch knots{side / step + 2, side / step + 2, 0};
    for (double& knot : knots.factors) knot = dice.fraction() * share / 7;
    const auto mix = [&](double a, double b, int place) {
      return a + (b - a) * (place % step) / step;
    };
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const auto along = [&](int row) {
          return mix(knots[{x / step, row}], knots[{x / step + 1, row}], x);
        };
        heights[{x, y}] += mix(along(y / step), along(y / step + 1), y);
      }
    }
  }
  return heights;
}

/// Like a game's level: open ground between ragged walls.
inline nav::Grid caves(unsigned seed, int side) {
  Dice dice{seed};
  Sketch sketch = hills(dice, side, 32);
  for (double& tile : sketch.factors) tile = tile < 0.55 ? 1 : nav::blocked;
  return sketch.grid();
}

inline nav::Grid houses(unsigned seed, int width, int height) {
  Dice dice{seed};
  Sketch sketch{width, height, 1};
  sketch.build_houses(dice, 25, 1, std::clamp(width / 6, 1, 24));
  return sketch.grid();
}

/// Single blocked tiles at random.
inline nav::Grid rubble(unsigned seed, int side, int percent) {
  Dice dice{seed};
  Sketch sketch{side, side, 1};
  for (double& tile : sketch.factors) tile = dice.chance(percent) ? nav::blocked : 1;
  return sketch.grid();
}

/// Square rooms, with a door of one tile in most walls.
inline nav::Grid rooms(unsigned seed, int side, int room) {
  Dice dice{seed};
  Sketch sketch{side, side, nav::blocked};
  for (int y = 0; y < side; y += room) {
    for (int x = 0; x < side; x += room) {
      sketch.fill({x + 1, y + 1}, room - 1, room - 1, 1);
      if (dice.chance(80)) sketch.fill({x, y + dice.between(1, room - 1)}, 1, 1, 1);
      if (dice.chance(80)) sketch.fill({x + dice.between(1, room - 1), y}, 1, 1, 1);
    }
  }
  return sketch.grid();
}

/// One way between any two places, by corridors `corridor` tiles wide.
inline nav::Grid maze(unsigned seed, int side, int corridor) {
  Dice dice{seed};
  Sketch sketch{side, side, nav::blocked};
  const int pitch = corridor + 1;
  for (std::vector<nav::Tile> trail{{1, 1}}; !trail.empty();) {
    const auto [x, y] = trail.back();
    std::vector<nav::Tile> ways{{x + pitch, y}, {x - pitch, y}, {x, y + pitch}, {x, y - pitch}};
    std::erase_if(ways, [&](nav::Tile way) {
      return std::min(way.x, way.y) < 0 || std::max(way.x, way.y) >= side ||
             sketch[way] != nav::blocked;
    });
    if (ways.empty()) {
      trail.pop_back();
      continue;
    }
    const nav::Tile next = trail.emplace_back(dice.one_of(ways));
    sketch.fill({std::min(x, next.x), std::min(y, next.y)}, std::abs(x - next.x) + corridor,
                std::abs(y - next.y) + corridor, 1);
  }
  return sketch.grid();
}

/// Ground (1), grass (1.5), forest (3), lakes and houses, under a net of roads (0.5).
inline nav::Grid town(unsigned seed, int side) {
  Dice dice{seed};
  Sketch sketch = hills(dice, side, 32);
  for (double& tile : sketch.factors) {
    tile = tile < 0.25 ? nav::blocked : tile < 0.5 ? 1 : tile < 0.62 ? 1.5 : 3;
  }
  sketch.build_houses(dice, 8, 3, 9);

  constexpr int block = 40;
  for (int road = block / 2; road < side; road += block) {
    for (const bool across : {false, true}) {
      double drift = 0;
      double place = road;
      for (int along = 0; along < side; ++along) {
        if (along % block == 0) drift = (road + dice.between(-12, 12) - place) / block;
        const int beside = static_cast<int>(place += drift);
        sketch.fill(across ? nav::Tile{along, beside} : nav::Tile{beside, along}, 2, 2, 0.5);
      }
    }
  }
  return sketch.grid();
}

/// A start and a goal that it can reach, at most `reach` columns and rows apart.
inline std::pair<nav::Tile, nav::Tile> joined_tiles(Dice& dice, const nav::Grid& grid,
                                                    int reach = nav::longest_side) {
  reach = std::min(reach, std::max(grid.width(), grid.height()));
  while (true) {
    const nav::Tile from = dice.tile(grid.width(), grid.height());
    const nav::Tile to{from.x + dice.between(-reach, reach), from.y + dice.between(-reach, reach)};
    if (grid.walkable(from) && grid.region(from) == grid.region(to)) return {from, to};
  }
}

}  // namespace plaza::tests

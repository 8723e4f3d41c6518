#pragma once

namespace plaza::nav {

/// Column and row, from the top left.
struct Tile {
  int x = 0;
  int y = 0;

  friend constexpr bool operator==(Tile, Tile) = default;
};

}  // namespace plaza::nav

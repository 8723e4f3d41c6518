#include "cli/path_drawing.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include <fmt/core.h>

namespace plaza::cli {
namespace {

using nav::Tile;

/// The tiles that are drawn, `scale` by `scale` to a character.
struct Window {
  Tile first;
  Tile last;
  int scale = 1;
};

Window window_for(const nav::Grid& grid, std::span<const Tile> path, int side) {
  Window window{{0, 0}, {grid.width() - 1, grid.height() - 1}};
  if (std::max(grid.width(), grid.height()) <= side) return window;

  constexpr int margin = 8;
  const auto [left, right] = std::ranges::minmax(path, {}, &Tile::x);
  const auto [top, bottom] = std::ranges::minmax(path, {}, &Tile::y);
  window.first = {std::max(left.x - margin, 0), std::max(top.y - margin, 0)};
  window.last = {std::min(right.x + margin, window.last.x),
                 std::min(bottom.y + margin, window.last.y)};
  window.scale += std::max(window.last.x - window.first.x, window.last.y - window.first.y) / side;
  return window;
}

char ground_mark(double factor) {
  if (factor == nav::blocked) return '@';
  if (factor < 1) return '=';
  return factor > 1 ? '"' : '.';
}

std::string_view style_of(char mark) {
  switch (mark) {
    case 'S':
    case 'G':
      return "\x1b[0;1;7;31m";
    case '*':
      return "\x1b[0;1;31m";
    case '=':
      return "\x1b[0;33m";
    case '"':
      return "\x1b[0;32m";
    case '.':
      return "\x1b[0;2m";
    default:
      return "\x1b[0m";
  }
}

std::string coloured(std::string_view line) {
  std::string text;
  char previous = 0;
  for (const char mark : line) {
    if (mark != previous) text += style_of(mark);
    text += previous = mark;
  }
  return text += style_of(' ');
}

}  // namespace

std::string draw_path(const nav::Grid& grid, std::span<const Tile> path, Canvas canvas) {
  const Window window = window_for(grid, path, canvas.side);
  std::vector<std::string> lines;
  for (int y = window.first.y; y <= window.last.y; y += window.scale) {
    std::string& line = lines.emplace_back();
    for (int x = window.first.x; x <= window.last.x; x += window.scale) {
      line += ground_mark(grid.factor({x, y}));
    }
  }
  const auto mark_at = [&](Tile tile) -> char& {
    return lines[(tile.y - window.first.y) / window.scale]
                [(tile.x - window.first.x) / window.scale];
  };
  for (const Tile tile : path) mark_at(tile) = '*';
  mark_at(path.front()) = 'S';
  mark_at(path.back()) = 'G';

  std::string text;
  for (const auto& line : lines) text += (canvas.colour ? coloured(line) : line) + '\n';
  text += "\nS start  G goal  * path  @ blocked  = cheaper  \" dearer\n";
  if (std::max(grid.width(), grid.height()) > canvas.side) {
    text += fmt::format("Shown: tiles {},{} to {},{}, at 1:{}\n", window.first.x, window.first.y,
                        window.last.x, window.last.y, window.scale);
  }
  return text;
}

}  // namespace plaza::cli

#include "plaza/nav/grid.hpp"

#include <stdexcept>
#include <string>

#include "grid_data.hpp"

namespace plaza::nav {
namespace {

std::string tile_text(Tile tile) { return std::to_string(tile.x) + "," + std::to_string(tile.y); }

void check_factor(Tile tile, double factor) {
  if (factor == blocked || (factor >= lowest_factor && factor <= highest_factor)) return;
  throw std::invalid_argument("the factor of tile " + tile_text(tile) + " is " +
                              std::to_string(factor) + ", but must be from 0.1 to 100");
}

void check_size(int width, int height, std::size_t factor_count) {
  const std::string size = std::to_string(width) + " by " + std::to_string(height);
  if (width < 1 || height < 1 || width > longest_side || height > longest_side) {
    throw std::invalid_argument("a grid has 1 to " + std::to_string(longest_side) +
                                " tiles a side, but this one is " + size);
  }
  if (factor_count != static_cast<std::size_t>(width) * height) {
    throw std::invalid_argument("a grid of " + size + " needs a factor a tile, but got " +
                                std::to_string(factor_count));
  }
}

}  // namespace

Grid::Data::Data(int width, int height)
    : layout{width, height},
      exits(layout.cell_count()),
      walkable{layout.cell_count(), false},
      row_stops{layout.cell_count(), true},
      column_stops{layout.cell_count(), true},
      factors{layout.cell_count()} {}

void Grid::Data::survey(Tile tile) {
  const Cell cell = layout.cell(tile);
  const bool open = factors.walkable(cell);
  Directions around = 0;
  for (Direction direction = 0; open && direction < 8; ++direction) {
    around |= static_cast<int>(factors.walkable(cell + layout.offset(direction))) << direction;
  }
  exits[cell] = around & (0b01010101 | (std::rotl(around, 1) & std::rotr(around, 1)));
  const bool stops = !open || is_jump_point(exits[cell]);
  walkable.set(cell, open);
  row_stops.set(cell, stops);
  column_stops.set(column_cell(tile), stops);
}

Grid::Grid(int width, int height, std::span<const double> factors) {
  check_size(width, height, factors.size());
  auto data = std::make_shared<Data>(width, height);
  auto factor = factors.begin();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, ++factor) {
      check_factor({x, y}, *factor);
      data->factors.set(data->layout.cell({x, y}), *factor);
    }
  }
  data->factors.summarise();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) data->survey({x, y});
  }
  data->regions = std::make_shared<Regions>(data->layout, data->walkable);
  data_ = std::move(data);
}

int Grid::width() const { return data_->layout.width(); }

int Grid::height() const { return data_->layout.height(); }

bool Grid::contains(Tile tile) const { return data_->layout.contains(tile); }

bool Grid::walkable(Tile tile) const {
  return contains(tile) && data_->walkable.test(data_->layout.cell(tile));
}

double Grid::factor(Tile tile) const {
  return contains(tile) ? data_->factors.at(data_->layout.cell(tile)) : blocked;
}

double Grid::smallest_factor() const { return data_->factors.smallest(); }

bool Grid::can_step(Tile from, Tile to) const {
  if (from == to || !walkable(to)) return false;
  if (from.x < to.x - 1 || from.x > to.x + 1 || from.y < to.y - 1 || from.y > to.y + 1) {
    return false;
  }
  return from.x == to.x || from.y == to.y || (walkable({from.x, to.y}) && walkable({to.x, from.y}));
}

std::size_t Grid::region(Tile tile) const {
  return walkable(tile) ? data_->regions->of(data_->layout.cell(tile)) : 0;
}

std::size_t Grid::region_count() const { return data_->regions->count(); }

std::optional<Tile> Grid::nearest_walkable(Tile tile) const {
  std::vector<Tile> closest;
  data_->regions->find_closest(tile, std::nullopt, closest);
  if (closest.empty()) return std::nullopt;
  return closest.front();
}

Grid Grid::edited(std::span<const TileChange> changes) const {
  auto data = std::make_shared<Data>(*data_);
  for (const auto& [tile, factor] : changes) {
    if (!contains(tile)) {
      throw std::invalid_argument("tile " + tile_text(tile) + " is outside the grid");
    }
    check_factor(tile, factor);
    data->factors.set(data->layout.cell(tile), factor);
  }
  data->factors.summarise();

  bool walls_changed = false;
  for (const auto& [tile, factor] : changes) {
    if (walkable(tile) == data->factors.walkable(data->layout.cell(tile))) continue;
    walls_changed = true;
    data->survey(tile);
    for (Direction direction = 0; direction < 8; ++direction) {
      if (contains(moved(tile, direction))) data->survey(moved(tile, direction));
    }
  }
  if (walls_changed) data->regions = std::make_shared<Regions>(data->layout, data->walkable);

  Grid result = *this;
  result.data_ = std::move(data);
  return result;
}

}  // namespace plaza::nav

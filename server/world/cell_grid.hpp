#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/player.hpp"

namespace plaza::world {

/// Who is in which cell. Each row of cells is one array in the order of its columns, so looking
/// round a cell reads a few runs of memory, however many cells that covers.
class CellGrid {
 public:
  struct Occupant {
    const Player* player = nullptr;
    PlayerId id{};
    int column = 0;
    /// In cells; 0 for one who sees everyone.
    int reach = 0;
  };

  CellGrid() = default;
  CellGrid(int columns, int rows)
      : columns_{columns}, rows_(rows, Row{.starts = std::vector<std::uint32_t>(columns + 1)}) {}

  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return static_cast<int>(rows_.size()); }

  void insert(Tile cell, const Player& player, int reach) {
    auto& [occupants, starts] = rows_[cell.y];
    occupants.insert(occupants.begin() + starts[cell.x + 1], {&player, player.id, cell.x, reach});
    for (auto& start : std::span{starts}.subspan(cell.x + 1)) ++start;
  }

  void erase(Tile cell, PlayerId player) {
    auto& [occupants, starts] = rows_[cell.y];
    const auto first = occupants.begin() + starts[cell.x];
    occupants.erase(std::ranges::find(first, occupants.end(), player, &Occupant::id));
    for (auto& start : std::span{starts}.subspan(cell.x + 1)) --start;
  }

  /// Of a row, from one column to another, both included. They may lie outside the grid.
  [[nodiscard]] std::span<const Occupant> between(int row, int first, int last) const {
    const auto& [occupants, starts] = rows_[row];
    const auto begin = starts[std::clamp(first, 0, columns_)];
    const auto end = std::max(begin, starts[std::clamp(last + 1, 0, columns_)]);
    return std::span{occupants}.subspan(begin, end - begin);
  }

 private:
  struct Row {
    std::vector<Occupant> occupants;
    /// Where each column's occupants begin, and at last where all end.
    std::vector<std::uint32_t> starts;
  };

  int columns_ = 0;
  std::vector<Row> rows_;
};

}  // namespace plaza::world

#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "cell_layout.hpp"
#include "cost.hpp"
#include "page_buffer.hpp"

namespace plaza::nav {

/// What one side of a two-way search knows of a cell. It is a single number, in which closed sorts
/// before open and open before unseen, so one comparison says whether a way is worth taking.
class TwoWayLabel {
 public:
  /// Unseen.
  TwoWayLabel() = default;
  [[nodiscard]] static TwoWayLabel open_at(Cost g) { return TwoWayLabel{g - band}; }

  [[nodiscard]] bool seen() const { return value_ != 0; }
  [[nodiscard]] bool closed() const { return value_ < -band; }
  [[nodiscard]] Cost g() const { return value_ & (band - 1); }

  /// This open label after a step.
  [[nodiscard]] TwoWayLabel plus(Cost step) const { return TwoWayLabel{value_ + step}; }
  /// Whether this open label should replace `known`.
  [[nodiscard]] bool improves(TwoWayLabel known) const { return value_ < known.value_; }
  void close() { value_ -= band; }

 private:
  /// More than any path costs.
  static constexpr Cost band = Cost{1} << 62;

  explicit TwoWayLabel(Cost value) : value_{value} {}

  Cost value_ = 0;
};

/// Both sides' labels of every cell.
class TwoWayLabels {
 public:
  using Pair = std::array<TwoWayLabel, 2>;

  /// Forgets all labels, in time by their number.
  void begin_run(std::size_t cell_count) {
    for (const Cell cell : written_) (*this)[cell] = {};
    written_.clear();
    if (cell_count <= capacity_) return;
    pairs_ = PageBuffer{cell_count * sizeof(Pair)};
    capacity_ = cell_count;
  }

  void reserve(std::size_t cell_count) {
    begin_run(cell_count);
    std::fill_n(pairs_.as<Pair>(), cell_count, Pair{});
  }

  /// Call before writing a cell's labels, so that the next run forgets them.
  void note_written(Cell cell) { written_.push_back(cell); }

  [[nodiscard]] Pair& operator[](Cell cell) { return pairs_.as<Pair>()[cell]; }

 private:
  PageBuffer pairs_;
  std::size_t capacity_ = 0;
  std::vector<Cell> written_;
};

}  // namespace plaza::nav

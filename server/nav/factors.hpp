#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "cell_layout.hpp"
#include "cost.hpp"

namespace plaza::nav {

/// The factor of every cell, as a byte that indexes a palette. Only a grid with more factors than
/// the palette holds pays for a double a cell.
class Factors {
 public:
  /// A factor, and how many cells have it.
  struct Share {
    double factor = 0;
    std::size_t cells = 0;
  };

  /// How the cells differ from those of an earlier grid.
  struct Changes {
    /// How many have become dearer or blocked.
    std::size_t rises = 0;
    /// Those that have become cheaper or walkable.
    std::vector<Cell> falls;

    [[nodiscard]] bool empty() const { return rises == 0 && falls.empty(); }
  };

  /// All blocked.
  explicit Factors(Cell cell_count);

  [[nodiscard]] bool walkable(Cell cell) const { return kinds_[cell] != wall; }

  [[nodiscard]] double at(Cell cell) const {
    const Kind kind = kinds_[cell];
    return kind == unlisted ? unlisted_[cell] : palette_[kind].factor;
  }

  [[nodiscard]] Price price(Cell cell) const {
    const Kind kind = kinds_[cell];
    if (kind == unlisted) [[unlikely]] {
      return price_at(unlisted_[cell]);
    }
    return prices_[kind];
  }

  /// Whether the palette holds every factor.
  [[nodiscard]] bool all_listed() const { return unlisted_.empty(); }
  /// A quicker price(), for when all_listed().
  [[nodiscard]] const Price& listed_price(std::size_t cell) const { return prices_[kinds_[cell]]; }

  /// These two speak of walkable cells, as of the last call of summarise().
  [[nodiscard]] double smallest() const { return smallest_; }
  [[nodiscard]] double largest() const { return largest_; }
  [[nodiscard]] bool uniform() const { return smallest_ == largest_; }

  /// The walkable factors in the palette.
  [[nodiscard]] std::vector<Share> shares() const;

  /// Nothing if more than `most_falls` cells have become cheaper or walkable.
  [[nodiscard]] std::optional<Changes> changes_since(const Factors& earlier,
                                                     std::size_t most_falls) const;

  void set(Cell cell, double factor);
  void summarise();

 private:
  using Kind = std::uint8_t;
  static constexpr Kind wall = 0;
  static constexpr Kind unlisted = 255;

  Kind kind_for(double factor);

  std::vector<Kind> kinds_;
  double smallest_ = 1;
  double largest_ = 1;
  /// Entries are only ever added, so a kind means the same in all edits of a grid.
  std::vector<Share> palette_;
  std::array<Price, unlisted> prices_{};
  std::vector<double> unlisted_;
  /// Kinds by a hash of their factor, with linear probing; `wall` marks a free slot.
  std::array<Kind, 1024> kind_by_hash_{};
};

}  // namespace plaza::nav

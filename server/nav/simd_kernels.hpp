#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace plaza::nav {

/// The loops that landmark estimates and repairs spend their time in.
struct SimdKernels {
  static constexpr std::size_t int_block = 8;
  /// A cache line's worth.
  static constexpr std::size_t most_shorts = 32;

  using Shorts = std::array<std::uint16_t, most_shorts>;

  /// For each column, a range of values that all count as its lowest, while those above move down
  /// to close the gap. That never widens a difference. A range with equal ends changes nothing.
  struct Cuts {
    Shorts low{};
    Shorts high{};

    [[nodiscard]] std::uint16_t apply(std::size_t column, std::uint16_t value) const {
      return std::min(value, low[column]) + (std::max(value, high[column]) - high[column]);
    }

    /// Makes the column's range cover `from` to `to` as well.
    void widen(std::size_t column, std::uint16_t from, std::uint16_t to) {
      low[column] = low[column] == high[column] ? from : std::min(low[column], from);
      high[column] = std::max(high[column], to);
    }
  };

  /// Two rows to compare others with, already cut. Past the last column, the cuts leave only 0.
  struct alignas(32) Ends {
    Shorts start{};
    Shorts goal{};
    Cuts cuts;
  };

  struct Differences {
    int start = 0;
    int goal = 0;

    friend bool operator==(Differences, Differences) = default;
  };

  /// The greatest |a[i] - b[i]| of numbers that aren't negative. `count` is a multiple of
  /// `int_block`.
  std::int32_t (*max_difference)(const std::int32_t* a, const std::int32_t* b, std::size_t count);

  /// The same between `row`, once cut, and each end. Reads `most_shorts` numbers.
  Differences (*max_differences)(const std::uint16_t* row, const Ends& ends);

  /// The greatest to[i] - from[i] of `most_shorts` numbers, or 0 if none is positive.
  int (*max_rise)(const std::uint16_t* from, const std::uint16_t* to);

  static const SimdKernels& portable();
  /// With AVX2 if this processor has it.
  static const SimdKernels& fastest();
};

}  // namespace plaza::nav

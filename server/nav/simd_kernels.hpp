#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace plaza::nav {

/// The loops that landmark estimates spend their time in.
struct SimdKernels {
  static constexpr std::size_t int_block = 8;
  static constexpr std::size_t short_block = 16;
  /// A cache line's worth.
  static constexpr std::size_t most_shorts = 32;

  /// Two rows to compare others with, and a mask of all ones. Past the last column, all are 0.
  struct alignas(32) Ends {
    std::array<std::uint16_t, most_shorts> start{};
    std::array<std::uint16_t, most_shorts> goal{};
    std::array<std::uint16_t, most_shorts> mask{};
  };

  struct Differences {
    int start = 0;
    int goal = 0;

    friend bool operator==(Differences, Differences) = default;
  };

  /// The greatest |a[i] - b[i]| of numbers that aren't negative. `count` is a multiple of
  /// `int_block`.
  std::int32_t (*max_difference)(const std::int32_t* a, const std::int32_t* b, std::size_t count);

  /// The same between `row` and each end. Reads whole blocks of `short_block`.
  Differences (*max_differences)(const std::uint16_t* row, const Ends& ends, std::size_t count);

  static const SimdKernels& portable();
  /// With AVX2 if this processor has it.
  static const SimdKernels& fastest();
};

}  // namespace plaza::nav

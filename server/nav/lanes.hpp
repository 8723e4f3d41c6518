#pragma once

#include <cstddef>
#include <cstdint>

namespace plaza::nav {

/// The loops that landmark estimates spend their time in.
struct Lanes {
  static constexpr std::size_t gap_block = 8;
  static constexpr std::size_t rise_block = 16;

  /// The greatest |a[i] - b[i]| of numbers that aren't negative. `count` is a multiple of
  /// `gap_block`.
  std::int32_t (*widest_gap)(const std::int32_t* a, const std::int32_t* b, std::size_t count);

  /// The greatest to[i] - from[i], or 0 if that is more. Reads whole blocks of `rise_block`.
  std::uint16_t (*steepest_rise)(const std::uint16_t* from, const std::uint16_t* to,
                                 std::size_t count);

  static const Lanes& portable();
  /// With AVX2 if this processor has it.
  static const Lanes& fastest();
};

}  // namespace plaza::nav

#pragma once

// What the compact wire's writer and reader must agree on.

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "protocol/types.hpp"

namespace plaza::protocol::compact {

/// A record's first byte. A walk adds its flags to it.
enum Kind : std::uint8_t { json, clock, out_of_sight, enter, walk };
inline constexpr unsigned has_re = 1;
inline constexpr unsigned has_cost = 2;

// A leg's first byte: the direction in three bits, the steps in three more, and these.
inline constexpr unsigned most_inline_steps = 7;
inline constexpr unsigned has_pace = 0x40;
inline constexpr unsigned has_correction = 0x80;

/// Clockwise from east, so the odd ones are diagonal.
inline constexpr std::array<Tile, 8> directions{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

// Numbers stay below these, so that JavaScript computes with them exactly.
inline constexpr std::int64_t number_limit = std::int64_t{1} << 49;
inline constexpr std::int64_t coordinate_limit = 1 << 13;
inline constexpr std::int64_t pace_limit = 1 << 20;
inline constexpr std::int64_t leg_limit = 1 << 16;

/// Predicts a walk's times and cost from its legs, so that only the errors need to be sent.
struct Prediction {
  /// Milliseconds for a straight step. It starts at that of the default speed.
  std::int64_t pace = 250;
  /// The sums of steps times pace.
  std::int64_t straight = 0;
  std::int64_t diagonal = 0;

  void add(unsigned direction, std::int64_t steps) {
    (direction % 2 == 0 ? straight : diagonal) += steps * pace;
  }
  [[nodiscard]] std::int64_t scaled(std::int64_t by) const {
    return by * straight + std::llround(static_cast<double>(by * diagonal) * std::numbers::sqrt2);
  }
  [[nodiscard]] Millis time() const { return Millis{scaled(1)}; }
  [[nodiscard]] std::int64_t cost_in_thousandths() const { return scaled(4); }
};

}  // namespace plaza::protocol::compact

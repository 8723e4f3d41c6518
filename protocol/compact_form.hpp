#pragma once

// What the compact wire's writer and reader must agree on.

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

#include "protocol/types.hpp"

namespace plaza::protocol::compact {

/// A record's first byte. A walk adds its flags to it.
enum Kind : std::uint8_t { json, basis, out_of_sight, enter, walk };
inline constexpr unsigned has_re = 1;
inline constexpr unsigned has_cost = 2;

/// The top two bits of a byte that begins a leg or a delay.
enum Part : std::uint8_t { same_factor = 0, last_factor = 0x40, new_factor = 0x80, delay = 0xc0 };
inline constexpr unsigned part_bits = 0xc0;
/// Below those, a leg has its steps in three bits, and its direction in three more.
inline constexpr int most_inline_steps = 7;
/// A delay has this flag, and its length in five bits.
inline constexpr unsigned is_wait = 0x20;
inline constexpr unsigned delay_bits = 0x1f;
inline constexpr int most_inline_delay = 15;

/// Clockwise from east, so the odd ones are diagonal.
inline constexpr std::array<Tile, 8> directions{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

// Numbers stay below these, so that JavaScript computes with them exactly.
inline constexpr std::int64_t number_limit = std::int64_t{1} << 49;
inline constexpr std::int64_t coordinate_limit = 1 << 13;
inline constexpr std::int64_t factor_limit = 1 << 20;
inline constexpr std::int64_t leg_limit = 1 << 16;
inline constexpr std::int64_t cost_limit = std::int64_t{1} << 42;

// Factors and costs count in thousandths. On the wire, a factor of one byte counts in twentieths.
inline constexpr std::int64_t twentieth = 50;
inline constexpr std::int64_t one_byte_limit = 0x80;

/// Predicts a walk's times and cost from its legs, so that only the errors need to be sent.
struct Prediction {
  /// See CompactBasis.
  std::int64_t speed = 0;
  std::int64_t factor = 1000;
  std::int64_t factor_before = factor;
  std::int64_t delays = 0;
  /// The sums of steps times factor.
  std::int64_t straight = 0;
  std::int64_t diagonal = 0;

  void change_factor(std::int64_t to) { factor_before = std::exchange(factor, to); }
  void add(unsigned direction, std::int64_t steps) {
    (direction % 2 == 0 ? straight : diagonal) += steps * factor;
  }
  [[nodiscard]] std::int64_t scaled(std::int64_t by) const {
    return by * straight + std::llround(static_cast<double>(by * diagonal) * std::numbers::sqrt2);
  }
  [[nodiscard]] double walking_ms() const {
    return static_cast<double>(scaled(1000)) / static_cast<double>(speed);
  }
  [[nodiscard]] Millis time() const { return Millis{std::llround(walking_ms()) + delays}; }
  [[nodiscard]] std::int64_t cost() const { return scaled(1); }
};

}  // namespace plaza::protocol::compact

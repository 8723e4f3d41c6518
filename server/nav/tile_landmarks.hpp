#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>

#include "grid_data.hpp"
#include "lanes.hpp"
#include "rows.hpp"

namespace plaza::nav {

/// The cost from and to some landmarks, for every tile (Goldberg and Harrelson, 2005). They are
/// measured with each step rounded down to whole units, so 16 bits hold them and the bounds are
/// still consistent. They stay so while prices only rise.
class TileLandmarks {
 public:
  static constexpr std::size_t most = 16;

  /// Nothing when cancelled, or when not one would fit in `max_bytes`.
  static std::optional<TileLandmarks> build(const Grid::Data& grid, std::size_t max_bytes,
                                            const std::stop_token& cancel);

  [[nodiscard]] std::size_t bytes() const { return heights_.bytes(); }

  /// Guides a StepSpace to one goal.
  class Guide {
   public:
    Guide(const TileLandmarks& landmarks, Cell goal)
        : heights_{landmarks.heights_}, unit_{landmarks.unit_} {
      std::copy_n(heights_[goal], heights_.columns(), goal_.begin());
    }

    [[nodiscard]] static Directions steps_from(Cell, Tile, unsigned, Directions exits) {
      return exits;
    }

    [[nodiscard]] Cost lower_bound(Cell cell) const {
      return unit_ * steepest_rise_(heights_[cell], goal_.data(), heights_.columns());
    }

   private:
    /// 0 past the last column, so that what is read there never counts.
    alignas(Rows<std::uint16_t>::cache_line) std::array<std::uint16_t, 2 * most> goal_{};
    const Rows<std::uint16_t>& heights_;
    Cost unit_;
    decltype(Lanes::steepest_rise) steepest_rise_ = Lanes::fastest().steepest_rise;
  };

 private:
  TileLandmarks(Rows<std::uint16_t> heights, Cost unit)
      : heights_{std::move(heights)}, unit_{unit} {}

  /// Two columns a landmark: the cost from it, and the complement of the cost to it. No step climbs
  /// either by more than its price, so the climb to the goal is a lower bound.
  Rows<std::uint16_t> heights_;
  Cost unit_;
};

}  // namespace plaza::nav

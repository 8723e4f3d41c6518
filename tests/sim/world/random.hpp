#pragma once

#include <cstdint>
#include <random>

#include "core/time.hpp"

namespace plaza::sim {

/// The one source of chance. The standard's distributions differ between libraries, so it uses
/// none.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_{seed} {}

  [[nodiscard]] std::size_t below(std::size_t count) { return engine_() % count; }
  [[nodiscard]] bool one_in(std::size_t count) { return below(count) == 0; }
  [[nodiscard]] auto& pick(auto& choices) { return choices[below(std::size(choices))]; }

  /// Up to `longest`, and far more often short than long.
  [[nodiscard]] Millis delay(Millis longest) {
    const auto bound = longest.count() >> below(8);
    return Millis{static_cast<Millis::rep>(below(bound + 1))};
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace plaza::sim

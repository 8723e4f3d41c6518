#pragma once

#include <iostream>
#include <string>

#include "sim/world/scheduler.hpp"

namespace plaza::sim {

/// All that clients see and all that goes wrong. Two runs of one seed have the same digest.
class Journal {
 public:
  Journal(const Scheduler& clock, bool prints) : clock_{clock}, prints_{prints} {}

  void note(std::string_view who, std::string_view does, std::string_view what = {}) {
    for (const auto part : {who, does, what}) {
      digest_ = digest_ * 31 + std::hash<std::string_view>{}(part) + clock_.steps();
    }
    if (!prints_ || !failure_.empty()) return;
    std::cout << (clock_.now() - start_).count() << " ms, step " << clock_.steps() << ": " << who
              << ' ' << does << ' ' << what << '\n';
  }

  /// The first is kept. The run ends with the step.
  void fail(std::string why) {
    note("FAILURE:", why);
    if (failure_.empty()) failure_ = std::move(why);
  }

  [[nodiscard]] const std::string& failure() const { return failure_; }
  [[nodiscard]] std::size_t digest() const { return digest_; }

 private:
  const Scheduler& clock_;
  const Time start_ = clock_.now();
  const bool prints_;
  std::size_t digest_ = 0;
  std::string failure_;
};

}  // namespace plaza::sim

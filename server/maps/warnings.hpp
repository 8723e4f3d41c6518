#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "maps/read_error.hpp"

namespace plaza::maps {

/// Collects warnings, each once, and no more than someone would read.
class Warnings {
 public:
  void add(const Location& location, std::string_view what) {
    constexpr std::size_t most = 50;
    if (lines_.size() > most) return;
    auto line = lines_.size() < most ? location.describe(what)
                                     : Location{location.file}.describe(
                                           "there are more warnings. Mend these to see the rest.");
    if (std::ranges::find(lines_, line) == lines_.end()) lines_.push_back(std::move(line));
  }

  [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }

 private:
  std::vector<std::string> lines_;
};

}  // namespace plaza::maps

#pragma once

#include <span>
#include <string>
#include <vector>

namespace plaza::bench {

struct Bar {
  std::string group;
  std::string label;
  double value = 0;
};

struct Panel {
  std::string title;
  /// Those of one group stand together.
  std::vector<Bar> bars;
};

/// Bar charts side by side, as SVG. Each group of bars is scaled to its own longest.
[[nodiscard]] std::string plot_svg(std::span<const Panel> panels);

}  // namespace plaza::bench

#include "tests/bench/search/plot.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

namespace plaza::bench {
namespace {

constexpr int panel_width = 300;
constexpr int label_width = 76;
constexpr int longest_bar = 150;
constexpr int line_height = 20;
constexpr int margin = 16;
constexpr std::array bar_colours{"#0072b2", "#e69f00", "#009e73"};

std::string svg_text(int x, int y, std::string_view weight, std::string_view text) {
  return fmt::format("<text x='{}' y='{}' font-weight='{}'>{}</text>\n", x, y, weight, text);
}

/// Returns the panel's bottom.
int draw_panel(const Panel& panel, int left, std::string& svg) {
  int y = margin + line_height / 2;
  svg += svg_text(left, y, "bold", panel.title);
  for (auto first = panel.bars.begin(); first != panel.bars.end();) {
    const auto end = std::find_if(first, panel.bars.end(),
                                  [&](const Bar& bar) { return bar.group != first->group; });
    const double most = std::ranges::max_element(first, end, {}, &Bar::value)->value;
    svg += svg_text(left, y += line_height * 3 / 2, "bold", first->group);
    for (std::size_t index = 0; first != end; ++first, ++index) {
      const int length = std::max(static_cast<int>(longest_bar * first->value / most), 1);
      svg += svg_text(left, y += line_height, "normal", first->label);
      svg += fmt::format("<rect x='{}' y='{}' width='{}' height='14' fill='{}'/>\n",
                         left + label_width, y - 12, length, bar_colours.at(index));
      svg += svg_text(left + label_width + length + 6, y, "normal",
                      fmt::format("{:.0f}", first->value));
    }
  }
  return y;
}

}  // namespace

std::string plot_svg(std::span<const Panel> panels) {
  std::string body;
  int left = margin;
  int bottom = 0;
  for (const Panel& panel : panels) {
    bottom = std::max(bottom, draw_panel(panel, left, body));
    left += panel_width;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='13' fill='#222'>\n"
      "<title>The classic comparisons of A*</title>\n"
      "<rect width='{0}' height='{1}' fill='#fff'/>\n{2}</svg>\n",
      left, bottom + margin, body);
}

}  // namespace plaza::bench

#include "lab/svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "plaza/nav/observer.hpp"

namespace plaza::lab {
namespace {

/// The same as in clients/web/lab/view/colours.ts.
namespace colour {
constexpr std::string_view wall = "#343b4f";
constexpr std::string_view ground = "#fbf9f3";
constexpr std::string_view road = "#dcbf94";
constexpr std::string_view forest = "#9ccf9b";
constexpr std::string_view open = "#ffc233";
constexpr std::string_view closed = "#5b93f0";
constexpr std::string_view link = "#2a56a6";
constexpr std::string_view jump_point = "#2f6bd8";
constexpr std::string_view cluster = "#7a4fd0";
constexpr std::string_view path = "#e0245e";
constexpr std::string_view ink = "#1d2233";
}  // namespace colour

enum class List : std::uint8_t { neither, open, closed };

/// The lists as the last run of A* left them. Unlike a Trace, it needs no more memory for a long
/// search than for a short one.
struct ListRecorder final : nav::Observer {
  explicit ListRecorder(const nav::Grid& grid)
      : width{grid.width()}, lists(width * grid.height()) {}

  void began(nav::Stage next) override {
    stage = next;
    std::ranges::fill(lists, List::neither);
    points.clear();
  }
  void opened(const nav::Visit& visit) override {
    lists[index(visit.tile)] = List::open;
    updated(visit);
  }
  void updated(const nav::Visit& visit) override {
    if (stage != nav::Stage::steps) points[index(visit.tile)] = visit;
  }
  void closed(nav::Tile tile) override { lists[index(tile)] = List::closed; }
  void found_coarse_path(std::span<const nav::Tile> path,
                         std::span<const nav::Cluster> clusters) override {
    coarse_path.assign(path.begin(), path.end());
    corridor.assign(clusters.begin(), clusters.end());
  }

  [[nodiscard]] int index(nav::Tile tile) const { return tile.y * width + tile.x; }
  [[nodiscard]] List list_of(nav::Tile tile) const { return lists[index(tile)]; }

  int width;
  nav::Stage stage = nav::Stage::steps;
  std::vector<List> lists;
  /// Jump points or gates, by index.
  std::map<int, nav::Visit> points;
  std::vector<nav::Tile> coarse_path;
  std::vector<nav::Cluster> corridor;
};

/// Path data of a line through the centres of tiles.
std::string line_through(std::span<const nav::Tile> tiles) {
  std::string data;
  for (const nav::Tile tile : tiles) {
    data += fmt::format("{}{}.5 {}.5", data.empty() ? 'M' : 'L', tile.x, tile.y);
  }
  return data;
}

std::string rectangle(nav::Tile corner, int width, int height) {
  return fmt::format("M{} {}h{}v{}h-{}z", corner.x, corner.y, width, height, width);
}

/// Path data that covers the tiles of each key, a rectangle for each run along a row.
template <typename KeyOf>
auto areas_by(const nav::Grid& grid, KeyOf key_of) {
  std::map<decltype(key_of(nav::Tile{})), std::string> areas;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0, end = 1; x < grid.width(); x = end++) {
      const auto key = key_of({x, y});
      while (end < grid.width() && key_of({end, y}) == key) ++end;
      areas[key] += rectangle({x, y}, end - x, 1);
    }
  }
  return areas;
}

std::string legend() {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> entries{{
      {"open", colour::open},
      {"closed", "#bbd0f2"},  // as it looks on ground
      {"path", colour::path},
      {"jump point", colour::jump_point},
      {"cluster", colour::cluster},
      {"wall", colour::wall},
      {"road", colour::road},
      {"forest", colour::forest},
  }};
  std::string shapes;
  std::size_t x = 0;
  for (const auto& [meaning, paint] : entries) {
    shapes += fmt::format(R"(<rect x="{}" y="37" width="12" height="12" rx="2" fill="{}"/>)"
                          "<text x=\"{}\" y=\"48\">{}</text>\n",
                          x, paint, x + 17, meaning);
    x += 38 + 7 * meaning.size();
  }
  return shapes;
}

/// An SVG document. The grid is drawn in tiles, and the caption below it in pixels.
class SvgWriter {
 public:
  explicit SvgWriter(const nav::Grid& grid)
      : grid_{grid}, scale_{std::clamp(1040 / std::max(grid.width(), grid.height()), 1, 32)} {}

  void terrain() {
    fill("ground", rectangle({}, grid_.width(), grid_.height()), colour::ground);
    for (const auto& [factor, area] :
         areas_by(grid_, [&](nav::Tile t) { return grid_.factor(t); })) {
      if (factor == nav::blocked) {
        fill("wall", area, colour::wall);
      } else if (factor != 1) {
        const double strength = std::min(0.3 + std::abs(std::log2(factor)) * 0.45, 1.0);
        fill(factor < 1 ? "road" : "forest", area, factor < 1 ? colour::road : colour::forest,
             strength);
      }
    }
  }

  void lists(const ListRecorder& search) {
    if (search.stage == nav::Stage::steps) {
      auto areas = areas_by(grid_, [&](nav::Tile tile) { return search.list_of(tile); });
      fill("closed", areas[List::closed], colour::closed, 0.4);
      fill("open", areas[List::open], colour::open);
    }
    if (scale_ >= 9) stroke("tiles", lattice(1), colour::wall, 1, R"(opacity=".1")");
    if (search.stage != nav::Stage::steps) jump_points(search);
  }

  void clusters(int size, const ListRecorder& search) {
    std::string corridor;
    for (const nav::Cluster& cluster : search.corridor) {
      corridor += rectangle(cluster.top_left, cluster.width, cluster.height);
    }
    fill("corridor", corridor, colour::cluster, 0.12);
    stroke("clusters", lattice(size), colour::cluster, scale_ > 2 ? 1.25 : 0.4, R"(opacity=".6")");
    stroke("coarse-path", line_through(search.coarse_path), colour::cluster, 2.5,
           fmt::format(R"(stroke-dasharray="{:.3g}")", pixels(6)));
  }

  void path(std::span<const nav::Tile> tiles) {
    const std::string line = line_through(tiles);
    const double width = std::clamp(scale_ * 0.22, 2.25, 4.0);
    stroke("halo", line, "#fff", width + 2, R"(opacity=".8")");
    stroke("path", line, colour::path, width);
  }

  void marker(nav::Tile tile, char letter, std::string_view paint) {
    write(R"svg(<g transform="translate({} {}) scale({:.4g})"><circle r="10" fill="{}" )svg"
          R"(stroke="#fff" stroke-width="2"/><text y="4" text-anchor="middle" font-size="11" )"
          R"(font-weight="700" fill="#fff">{}</text></g>)",
          tile.x + 0.5, tile.y + 0.5, pixels(1), paint, letter);
  }

  [[nodiscard]] std::string finish(std::string_view caption) const {
    constexpr int margin = 12;
    constexpr int caption_width = 720;
    constexpr int caption_height = 54;
    const int bottom = margin + grid_.height() * scale_;
    return fmt::format(
        R"svg(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="system-ui, sans-serif" font-size="13">
<title>{2}</title>
<rect width="100%" height="100%" fill="#fff"/>
<g transform="translate({3} {3}) scale({4})" stroke-linejoin="round">
{5}</g>
<g transform="translate({3} {6})" fill="{7}">
<text y="24" font-weight="600">{2}</text>
{8}</g>
</svg>
)svg",
        std::max(grid_.width() * scale_, caption_width) + 2 * margin,
        bottom + caption_height + margin, caption, margin, scale_, shapes_, bottom, colour::ink,
        legend());
  }

 private:
  void jump_points(const ListRecorder& search) {
    const double radius = std::max(0.48, pixels(scale_ > 2 ? 3.5 : 2));
    std::string links;
    std::map<List, std::string> diamonds;
    for (const auto& [index, visit] : search.points) {
      // A jump goes diagonally first, then straight.
      const int dx = visit.tile.x - visit.parent.x;
      const int dy = visit.tile.y - visit.parent.y;
      const int diagonal = std::min(std::abs(dx), std::abs(dy));
      const nav::Tile bend{visit.parent.x + std::clamp(dx, -diagonal, diagonal),
                           visit.parent.y + std::clamp(dy, -diagonal, diagonal)};
      links += line_through(std::array{visit.parent, bend, visit.tile});
      diamonds[search.lists[index]] +=
          fmt::format("M{0}.5 {1}.5m-{2:.3g} 0l{2:.3g} {2:.3g} {2:.3g}-{2:.3g}-{2:.3g}-{2:.3g}z",
                      visit.tile.x, visit.tile.y, radius);
    }
    stroke("jumps", links, colour::link, 1.25, R"(opacity=".4")");
    fill("closed-jump-points", diamonds[List::closed], colour::jump_point);
    fill("open-jump-points", diamonds[List::open], colour::open);
  }

  /// Path data of the borders between squares of that many tiles.
  [[nodiscard]] std::string lattice(int pitch) const {
    std::string data;
    for (int x = pitch; x < grid_.width(); x += pitch) {
      data += fmt::format("M{} 0v{}", x, grid_.height());
    }
    for (int y = pitch; y < grid_.height(); y += pitch) {
      data += fmt::format("M0 {}h{}", y, grid_.width());
    }
    return data;
  }

  void fill(std::string_view name, std::string_view data, std::string_view paint,
            double opacity = 1) {
    shape(name, data, fmt::format(R"(fill="{}" opacity="{:.2g}")", paint, opacity));
  }

  void stroke(std::string_view name, std::string_view data, std::string_view paint,
              double pixel_width, std::string_view more = "") {
    shape(name, data,
          fmt::format(R"(fill="none" stroke="{}" stroke-width="{:.3g}" {})", paint,
                      pixels(pixel_width), more));
  }

  void shape(std::string_view name, std::string_view data, std::string_view attributes) {
    // XML readers refuse very long attributes, so a large shape is cut between its pieces.
    constexpr std::size_t longest = 100'000;
    while (!data.empty()) {
      const std::string_view part = data.substr(0, data.find('M', longest));
      write(R"(<path class="{}" {} d="{}"/>)", name, attributes, part);
      data.remove_prefix(part.size());
    }
  }

  template <typename... Values>
  void write(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(shapes_), format, std::forward<Values>(values)...);
    shapes_ += '\n';
  }

  /// That many pixels, in tiles.
  [[nodiscard]] double pixels(double count) const { return count / scale_; }

  const nav::Grid& grid_;
  /// Pixels a tile.
  int scale_;
  std::string shapes_;
};

std::string caption_of(const nav::Method& method, const nav::Result& result) {
  return fmt::format(
      "{}, {}{}: {}, {} expanded, at most {} open", nav::name_of(method.algorithm),
      nav::name_of(method.heuristic), nav::is_exact(method) ? "" : " (inexact)",
      result.status == nav::Status::found ? fmt::format("cost {:.3f}", result.cost) : "no path",
      result.expanded, result.peak_open);
}

}  // namespace

std::string draw_search(const nav::Snapshot& snapshot, const nav::Query& query) {
  ListRecorder search{snapshot.grid()};
  const nav::Result result = nav::Search{}.find(snapshot, query, search);

  SvgWriter picture{snapshot.grid()};
  picture.terrain();
  picture.lists(search);
  if (snapshot.method().algorithm == nav::Algorithm::hierarchy) {
    picture.clusters(snapshot.method().cluster_size, search);
  }
  picture.path(result.path);
  picture.marker(query.from, 'S', colour::ink);
  picture.marker(query.to, 'G', colour::path);
  return picture.finish(caption_of(snapshot.method(), result));
}

}  // namespace plaza::lab

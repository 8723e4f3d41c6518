#include <algorithm>
#include <chrono>
#include <cstdlib>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/path_drawing.hpp"
#include "cli/search_flags.hpp"
#include "core/text.hpp"
#include "lab/svg.hpp"
#include "plaza/nav/search.hpp"
#include "protocol/text.hpp"

namespace plaza::cli {
namespace {

nav::Tile tile_in(std::string_view flag, std::string_view text, const nav::Grid& grid) {
  const auto comma = text.find(',');
  const auto x = number_in<int>(trimmed(text.substr(0, comma)));
  const auto y =
      comma == std::string::npos ? std::nullopt : number_in<int>(trimmed(text.substr(comma + 1)));
  if (!x || !y) {
    throw BadInput{
        fmt::format("{} takes a tile as X,Y, such as 3,4, not {}.", flag, protocol::quote(text))};
  }
  if (!grid.contains({*x, *y})) {
    throw BadInput{fmt::format("{} {},{} is outside the map, whose tiles are 0,0 to {},{}.", flag,
                               *x, *y, grid.width() - 1, grid.height() - 1)};
  }
  return {*x, *y};
}

std::string why_no_path(const nav::Grid& grid, const nav::Query& query, nav::Status status) {
  const auto [x, y] = query.to;
  if (status == nav::Status::blocked_start) {
    return fmt::format("the start, {},{}, is blocked.", query.from.x, query.from.y);
  }
  if (status == nav::Status::over_budget) {
    return fmt::format("gave up after {} expansions. Raise search.budget.", query.budget);
  }
  return fmt::format("the goal, {},{}, is {}. --nearest goes as close as possible.", x, y,
                     grid.walkable(query.to) ? "cut off from the start" : "blocked");
}

Canvas output_canvas() {
  Canvas canvas;
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return canvas;
  if (size.ws_col > 0) canvas.side = size.ws_col;
  const char* const no_colour = std::getenv("NO_COLOR");
  canvas.colour = no_colour == nullptr || *no_colour == '\0';
  return canvas;
}

void print_path_json(const nav::Result& result, double micros) {
  std::string tiles;
  for (const auto [x, y] : result.path) tiles += fmt::format("[{},{}],", x, y);
  if (!tiles.empty()) tiles.pop_back();
  fmt::print(R"({{"cost":{},"path":[{}],"expanded":{},"peak_open":{},"micros":{:.3f}}})"
             "\n",
             result.path.empty() ? "null" : fmt::to_string(result.cost), tiles, result.expanded,
             result.peak_open, micros);
}

class PathCommand final : public Command {
 public:
  std::string name() const override { return "path"; }
  std::string summary() const override { return "Find the cheapest path on a map, and draw it"; }
  std::vector<Option> options() override {
    return flags_.after({
        {"MAP", "A Moving AI or Tiled map", &map_, "FILE", true},
        {"--from", "The start: column and row, from 0,0 at the top left", &from_, "X,Y", true},
        {"--to", "The goal", &to_, "X,Y", true},
        {"--nearest", "Go as close as possible to a goal that can't be reached", &nearest_},
        {"--json", "Print the result as JSON", &json_},
        {"--svg", "Also draw the whole search, as the lab does", &svg_, "FILE"},
    });
  }

  Exit run() override {
    const auto room = flags_.read_map(map_);
    if (svg_) protect_sources(room.map, "--svg", *svg_);
    const nav::Grid& grid = room.map.grid;
    const nav::Query query{.from = tile_in("--from", from_, grid),
                           .to = tile_in("--to", to_, grid),
                           .nearest = nearest_,
                           .terrain = room.settings.terrain,
                           .budget = room.settings.budget};
    nav::Snapshot snapshot{grid, room.settings.method};
    const bool needs_search =
        grid.walkable(query.from) && (nearest_ || grid.region(query.from) == grid.region(query.to));
    nav::Search search;
    if (needs_search) {
      snapshot = snapshot.prepared();
      search.reserve(snapshot);
    }

    const auto start = std::chrono::steady_clock::now();
    const nav::Result result = search.find(snapshot, query);
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;

    if (svg_) write_picture(*svg_, lab::draw_search(snapshot, query));
    if (json_) print_path_json(result, time.count());
    if (result.status != nav::Status::found) {
      fmt::print(stderr, "No path: {}\n", why_no_path(grid, query, result.status));
      return Exit::failed;
    }
    if (!json_) {
      fmt::print("{}cost {:.3f}, steps {}, expanded {}, peak open list {}, {:.1f} µs by {}\n",
                 draw_path(grid, result.path, output_canvas()), result.cost, result.path.size() - 1,
                 result.expanded, result.peak_open, time.count(), method_text(snapshot));
    }
    return Exit::done;
  }

 private:
  SearchFlags flags_;
  std::string map_;
  std::string from_;
  std::string to_;
  std::optional<std::string> svg_;
  bool nearest_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> path_command() { return std::make_unique<PathCommand>(); }

}  // namespace plaza::cli

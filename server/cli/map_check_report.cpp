#include "cli/map_check_report.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "maps/regions.hpp"
#include "maps/text.hpp"
#include "protocol/json_writer.hpp"

namespace plaza::cli {
namespace {

struct FactorShare {
  double factor = 1;
  std::size_t tiles = 0;

  static void fields(const FactorShare& share, auto& field) {
    field("factor", share.factor);
    field("tiles", share.tiles);
  }
};

struct DoorReport {
  const maps::Door& door;

  static void fields(const DoorReport& report, auto& field) {
    field("room", report.door.room);
    field("entry", report.door.entry);
    field("tiles", report.door.tiles);
  }
};

struct MapReport {
  explicit MapReport(const maps::Map& checked);

  static void fields(const MapReport& report, auto& field) {
    const auto& map = report.map;
    field("orientation", report.orientation);
    field("width", map.grid.width());
    field("height", map.grid.height());
    field("origin", map.origin);
    field("blocked", report.blocked);
    field("by_rule", report.by_rule);
    field("regions", map.grid.region_count());
    field("factors", report.factors);
    field("spawn", map.spawn);
    field("entries", map.entries);
    field("doors", report.doors);
    field("seats", map.seats.size());
    field("quiet_areas", map.quiet_areas.size());
    field("warnings", map.warnings);
  }

  const maps::Map& map;
  std::string_view orientation;
  std::size_t blocked = 0;
  std::size_t largest_region = 0;
  std::optional<std::map<std::string, std::size_t>> by_rule;
  std::vector<FactorShare> factors;
  std::vector<DoorReport> doors;
};

MapReport::MapReport(const maps::Map& checked)
    : map(checked),
      orientation(map.orientation == maps::Orientation::isometric ? "isometric" : "orthogonal") {
  auto sizes = maps::region_sizes(map.grid);
  blocked = std::exchange(sizes.front(), 0);
  largest_region = std::ranges::max(sizes);
  if (const auto& counts = map.blocked_by) {
    by_rule = {{"property", counts->property},
               {"layer", counts->layer},
               {"object", counts->object},
               {"shape", counts->shape},
               {"void", counts->empty}};
  }
  std::map<double, std::size_t> tiles_by_factor;
  for (int y = 0; y < map.grid.height(); ++y) {
    for (int x = 0; x < map.grid.width(); ++x) ++tiles_by_factor[map.grid.factor({x, y})];
  }
  tiles_by_factor.erase(nav::blocked);
  for (const auto& [factor, tiles] : tiles_by_factor) factors.push_back({factor, tiles});
  for (const auto& door : map.doors) doors.push_back({door});
}

std::string tile_count(std::size_t count) {
  return fmt::format("{} tile{}", count, count == 1 ? "" : "s");
}

std::string whereabouts(const std::vector<nav::Tile>& tiles) {
  const auto first = fmt::format("{},{}", tiles.front().x, tiles.front().y);
  return tiles.size() == 1 ? first : fmt::format("{} from {}", tile_count(tiles.size()), first);
}

/// A heading on the left, and its lines beside it.
class Rundown {
 public:
  void add(std::string_view heading, std::string_view line) {
    text_ += fmt::format("{:<9}{}\n", heading == last_heading_ ? "" : heading, line);
    last_heading_ = heading;
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::string_view last_heading_;
};

void add_places(const maps::Map& map, Rundown& out) {
  out.add("spawn", map.spawn.empty()
                       ? "none"
                       : fmt::format("{}: {}", whereabouts(map.spawn), map.spawn_reason));
  for (const auto& [name, tiles] : map.entries) {
    out.add("entries", fmt::format("{}: {}", whereabouts(tiles), maps::cited(name)));
  }
  for (const auto& door : map.doors) {
    out.add("doors", fmt::format("{}: to {} of {}", whereabouts(door.tiles),
                                 door.entry.empty() ? "the spawn" : maps::cited(door.entry),
                                 door.room.empty() ? "this map" : maps::cited(door.room)));
  }
  if (map.doors.empty()) out.add("doors", "none");
  if (!map.seats.empty()) out.add("seats", std::to_string(map.seats.size()));
  for (const auto& area : map.quiet_areas) {
    out.add("quiet", fmt::format("{}: {}", whereabouts(area.tiles), maps::cited(area.name)));
  }
}

}  // namespace

std::string map_report_text(const maps::Map& map) {
  const MapReport report(map);
  Rundown out;
  out.add("size",
          fmt::format("{}x{} tiles, {}", map.grid.width(), map.grid.height(), report.orientation));
  if (map.origin != nav::Tile{}) {
    out.add("size", fmt::format("tile 0,0 is Tiled's {},{}", map.origin.x, map.origin.y));
  }
  out.add("blocked", tile_count(report.blocked));
  if (const auto& by = map.blocked_by) {
    out.add("blocked", fmt::format("by rule: property {}, layer {}, object {}, shape {}, void {}",
                                   by->property, by->layer, by->object, by->shape, by->empty));
  }
  for (const auto& share : report.factors) {
    out.add("factors", fmt::format("{} on {}", share.factor, tile_count(share.tiles)));
  }
  out.add("regions", map.grid.region_count() <= 1
                         ? std::to_string(map.grid.region_count())
                         : fmt::format("{}, the largest of {}", map.grid.region_count(),
                                       tile_count(report.largest_region)));
  add_places(map, out);

  auto text = out.text();
  if (!map.warnings.empty()) text += '\n';
  for (const auto& warning : map.warnings) text += fmt::format("warning: {}\n", warning);
  return text;
}

std::string map_report_json(const maps::Map& map) {
  return protocol::to_json(MapReport(map)) + '\n';
}

std::string grid_rows(const nav::Grid& grid) {
  std::string rows;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) rows += grid.walkable({x, y}) ? '.' : '@';
    rows += '\n';
  }
  return rows;
}

}  // namespace plaza::cli

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/map_check_report.hpp"
#include "cli/setting_flags.hpp"
#include "maps/lint.hpp"
#include "maps/walkable_png.hpp"

namespace plaza::cli {
namespace {

void save_walkable_png(const maps::Map& map, const std::string& file) {
  protect_sources(map, "--png", file);
  std::ofstream out(file, std::ios::binary);
  if (!(out << maps::walkable_png(map) << std::flush)) {
    throw BadInput{fmt::format("{}: can't write the picture: {}.", file,
                               std::generic_category().message(errno))};
  }
}

class MapCheckCommand final : public Command {
 public:
  MapCheckCommand() { flags_.add_map_flags(); }

  std::string name() const override { return "map check"; }
  std::string summary() const override { return "Explain a map, and say what to mend in it"; }
  std::vector<Option> options() override {
    return flags_.after({
        {"MAP", "A Tiled or Moving AI map", &file_, "", true},
        {"--json", "Print the result as JSON", &json_},
        {"--grid", "Print only the grid: . is walkable, @ is blocked", &grid_},
        {"--png", "Also write a picture of what is walkable", &png_, "FILE"},
    });
  }

  Exit run() override {
    auto [map, room] = read_room_map(file_, flags_.load());
    if (png_) save_walkable_png(map, *png_);
    if (grid_) {
      fmt::print("{}", grid_rows(map.grid));
      return Exit::done;
    }
    const auto of_doors = maps::door_warnings(map, file_, room.map);
    map.warnings.insert(map.warnings.end(), of_doors.begin(), of_doors.end());
    fmt::print("{}", json_ ? map_report_json(map) : map_report_text(map));
    return Exit::done;
  }

 private:
  SettingFlags flags_;
  std::string file_;
  bool json_ = false;
  bool grid_ = false;
  std::optional<std::string> png_;
};

}  // namespace

std::unique_ptr<Command> map_check_command() { return std::make_unique<MapCheckCommand>(); }

}  // namespace plaza::cli

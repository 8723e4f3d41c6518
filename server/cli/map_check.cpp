#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/map_check_report.hpp"
#include "cli/setting_flags.hpp"
#include "maps/walkable_png.hpp"

namespace plaza::cli {
namespace {

class MapCheckCommand final : public Command {
 public:
  MapCheckCommand() { flags_.add_map_flags(); }

  std::string name() const override { return "map check"; }
  std::string summary() const override {
    return "Explain a map or a folder of maps, and say what to mend in it";
  }
  std::vector<Option> options() override {
    return flags_.after({
        {"MAP", "A Tiled, WorkAdventure or Moving AI map, or a folder", &file_, "", true},
        {"--json", "Print the result as JSON", &json_},
        {"--grid", "Print only the grid: . is walkable, @ is blocked", &grid_},
        {"--png", "Also write a picture of what is walkable", &png_, "FILE"},
    });
  }

  Exit run() override {
    const auto settings = flags_.load();
    std::error_code ignored;
    return std::filesystem::is_directory(file_, ignored) ? check_folder(settings)
                                                         : check_map(settings);
  }

 private:
  Exit check_map(const settings::Settings& settings) const {
    const auto room = CheckedWorld::around(file_, settings).check(file_);
    if (!room) throw BadInput{room.error().message};
    if (png_) {
      protect_sources(room->map, "--png", *png_);
      write_picture(*png_, maps::walkable_png(room->map));
    }
    fmt::print("{}", grid_   ? grid_rows(room->map.grid)
                     : json_ ? map_report_json(*room) + '\n'
                             : map_report_text(*room));
    return Exit::done;
  }

  Exit check_folder(const settings::Settings& settings) const {
    if (grid_ || png_) throw BadInput{file_ + ": it is a folder. Give --grid and --png one map."};
    CheckedWorld checked{maps::list_maps({file_}), settings};
    WorldReport report{.warnings = checked.world().warnings};
    for (const auto& found : checked.world().rooms) {
      if (const auto room = checked.check(found)) {
        report.rooms.push_back(json_ ? map_report_json(*room) : room_report_text(*room));
      } else if (!room.error().not_a_map) {
        report.errors.push_back(room.error().message);
      }
    }
    fmt::print("{}", json_ ? world_report_json(report) : world_report_text(report));
    if (!report.errors.empty()) throw BadInput{fmt::format("{}", fmt::join(report.errors, "\n"))};
    if (report.rooms.empty()) throw BadInput{file_ + ": there is no map to serve in this folder."};
    return Exit::done;
  }

  SettingFlags flags_;
  std::string file_;
  bool json_ = false;
  bool grid_ = false;
  std::optional<std::string> png_;
};

}  // namespace

std::unique_ptr<Command> map_check_command() { return std::make_unique<MapCheckCommand>(); }

}  // namespace plaza::cli

#pragma once

#include <filesystem>
#include <list>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "maps/map.hpp"
#include "settings/settings.hpp"

namespace plaza::cli {

/// The flags by which a command takes settings: --config, --set, and shorthands for single keys.
class SettingFlags {
 public:
  /// Makes `--flag VALUE` mean `--set key=VALUE`.
  void shorthand(std::string flag, std::string key, std::string placeholder);
  /// Likewise for a list, with one item each time that the flag is given.
  void list_shorthand(std::string flag, std::string key, std::string placeholder);
  /// Adds --cost, for a command that reads a map.
  void add_map_flags();
  /// Adds --data and --database, for a command that uses what is stored.
  void add_store_flags();
  /// Adds all the shorthands of `plaza serve`.
  void add_serve_flags();

  /// A command's own options, followed by these.
  [[nodiscard]] std::vector<Option> after(std::vector<Option> own);

  /// Reads flags, environment and file. Prints warnings, and throws BadInput.
  [[nodiscard]] settings::Settings load() const;

 private:
  struct Shorthand {
    std::string flag;
    std::string key;
    std::string placeholder;
    bool list = false;
    std::optional<std::string> value;
    std::vector<std::string> items;
  };

  std::list<Shorthand> shorthands_;
  std::vector<std::string> assignments_;
  std::string file_;
};

struct RoomMap {
  maps::Map map;
  settings::RoomSettings settings;
};

/// Reads a map with the settings that it would have as a room. Throws BadInput.
[[nodiscard]] RoomMap read_room_map(const std::filesystem::path& file,
                                    const settings::Settings& settings);

/// Throws BadInput if `flag` would write over one of the map's own files.
void protect_sources(const maps::Map& map, std::string_view flag, const std::string& file);
/// Throws BadInput if it can't.
void write_picture(const std::string& file, std::string_view bytes);

}  // namespace plaza::cli

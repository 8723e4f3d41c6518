#pragma once

#include <filesystem>
#include <string>

#include <fmt/core.h>

#include "cli/setting_flags.hpp"
#include "plaza/nav/snapshot.hpp"

namespace plaza::cli {

/// The flags of a command that searches one map.
class SearchFlags : public SettingFlags {
 public:
  SearchFlags() {
    shorthand("--algorithm", "search.algorithm", "NAME");
    shorthand("--heuristic", "search.heuristic", "NAME");
    shorthand("--terrain", "walk.terrain", "NAME");
    add_map_flags();
  }

  /// Prints the map's warnings, and throws BadInput.
  [[nodiscard]] RoomMap read_map(const std::filesystem::path& file) const {
    auto room = read_room_map(file, load());
    for (const auto& warning : room.map.warnings) fmt::print(stderr, "warning: {}\n", warning);
    return room;
  }
};

/// Such as "jps, octile" or "astar, manhattan (inexact)".
inline std::string method_text(const nav::Snapshot& snapshot) {
  return fmt::format("{}, {}{}", name_of(snapshot.algorithm()),
                     name_of(snapshot.method().heuristic),
                     is_exact(snapshot.method()) ? "" : " (inexact)");
}

}  // namespace plaza::cli

#include "cli/setting_flags.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

#include "maps/load.hpp"
#include "settings/load.hpp"
#include "settings/room.hpp"
#include "settings/table.hpp"

namespace plaza::cli {

void SettingFlags::shorthand(std::string flag, std::string key, std::string placeholder) {
  shorthands_.push_back({std::move(flag), std::move(key), std::move(placeholder)});
}

void SettingFlags::list_shorthand(std::string flag, std::string key, std::string placeholder) {
  shorthand(std::move(flag), std::move(key), std::move(placeholder));
  shorthands_.back().list = true;
}

void SettingFlags::add_map_flags() { list_shorthand("--cost", "map.costs", "CHAR=FACTOR"); }

void SettingFlags::add_store_flags() {
  shorthand("--data", "paths.data", "DIR");
  shorthand("--database", "database.url", "URL");
}

void SettingFlags::add_serve_flags() {
  shorthand("--host", "listen.host", "HOST");
  shorthand("--port", "listen.port", "N");
  list_shorthand("--maps", "paths.maps", "PATH");
  add_map_flags();
  add_store_flags();
}

std::vector<Option> SettingFlags::after(std::vector<Option> own) {
  for (auto& each : shorthands_) {
    const auto& setting = *settings::find_setting(each.key);
    Option option{each.flag, std::string{setting.help}, &each.value, each.placeholder};
    if (!setting.fallback.empty()) option.help += fmt::format(" [{}]", setting.fallback);
    if (each.list) option.value = &each.items;
    own.push_back(std::move(option));
  }
  own.push_back({"--config", "A TOML file of settings", &file_, "FILE"});
  own.push_back({"--set", "Any setting; plaza config lists them", &assignments_, "KEY=VALUE"});
  return own;
}

settings::Settings SettingFlags::load() const {
  settings::Sources sources{.file = file_};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    sources.environment.emplace_back(*variable);
  }
  for (const auto& assignment : assignments_) {
    const auto equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw BadInput{fmt::format("--set takes KEY=VALUE, not {}.", protocol::quote(assignment))};
    }
    sources.command_line.emplace_back(assignment.substr(0, equals),
                                      settings::Given{assignment.substr(equals + 1), {}, "--set"});
  }
  for (const auto& each : shorthands_) {
    settings::Given given{.origin = each.flag};
    if (each.value) {
      given.text = *each.value;
    } else if (!each.items.empty()) {
      given.text = fmt::format("{}", fmt::join(each.items, ", "));
      given.items = each.items;
    } else {
      continue;
    }
    sources.command_line.emplace_back(each.key, std::move(given));
  }

  auto loaded = settings::load(sources);
  if (!loaded) throw BadInput{loaded.error()};
  for (const auto& warning : loaded->warnings) fmt::print(stderr, "warning: {}\n", warning);
  return std::move(loaded->settings);
}

RoomMap read_room_map(const std::filesystem::path& file, const settings::Settings& settings) {
  const auto id = file.stem().string();
  auto map = maps::load_map(file, settings::for_room(settings, id).settings.map);
  if (!map) throw BadInput{map.error().message};
  // A flag of this one search outranks the map's properties and the room's settings.
  settings::TextByKey flags;
  for (const auto& [key, given] : settings.given) {
    if (given.origin.starts_with("--") && !given.items) flags.emplace(key, given.text);
  }
  auto room = settings::for_room(settings, id, map->properties, flags);
  map->warnings.insert(map->warnings.end(), room.warnings.begin(), room.warnings.end());
  return {std::move(*map), std::move(room.settings)};
}

void protect_sources(const maps::Map& map, std::string_view flag, const std::string& file) {
  const auto is_target = [&](const std::filesystem::path& source) {
    std::error_code ignored;
    return std::filesystem::equivalent(source, file, ignored);
  };
  if (std::ranges::any_of(map.sources, is_target)) {
    throw BadInput{
        fmt::format("{}: this file is part of the map. Give {} another name.", file, flag)};
  }
}

void write_picture(const std::string& file, std::string_view bytes) {
  std::ofstream out{file, std::ios::binary};
  if (!(out << bytes).flush()) {
    throw BadInput{fmt::format("{}: can't write the picture: {}.", file,
                               std::generic_category().message(errno))};
  }
}

}  // namespace plaza::cli

#include "maps/text.hpp"
#include "settings/load.hpp"
#include "settings/room.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/scratch_folder.hpp"

namespace plaza::tests {
namespace {

void try_settings(const settings::Sources& sources, const settings::TextByKey& of_map = {}) {
  const auto loaded = settings::load(sources);
  if (!loaded) {
    promise(!loaded.error().empty(), "a refusal says why");
    return;
  }
  const auto room = settings::for_room(loaded->settings, "cafe", of_map).settings;
  promise(room.speed > 0 && room.speed <= 1000, "the speed is within its range");
}

}  // namespace

/// The input is a TOML file, and each of its lines a variable, a --set and a map's property.
void fuzz(std::string_view input) {
  static const ScratchFolder folder;
  try_settings({.file = folder.write("plaza.toml", input)});

  settings::Sources variables;
  settings::Sources flags;
  settings::TextByKey of_map;
  maps::Lines lines(input);
  while (auto line = lines.next()) {
    variables.environment.emplace_back(*line);
    const std::string key(maps::take_word(*line, "="));
    if (line->empty() || key.starts_with("PLAZA_")) continue;
    of_map[key] = line->substr(1);
    flags.command_line.emplace_back(key, settings::Given{.text = of_map[key]});
  }
  try_settings(variables, of_map);
  try_settings(flags);
}

}  // namespace plaza::tests

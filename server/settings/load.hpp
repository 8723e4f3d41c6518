#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include <tl/expected.hpp>

#include "settings/settings.hpp"

namespace plaza::settings {

/// Where settings come from, the weakest first.
struct Sources {
  /// A TOML file; empty for none.
  std::filesystem::path file;
  /// As NAME=VALUE.
  std::vector<std::string> environment;
  std::vector<std::pair<std::string, Given>> command_line;
};

struct Loaded {
  Settings settings;
  std::vector<std::string> warnings;
};

/// Fails at an unknown key or a bad value, saying where it stands and what was probably meant.
[[nodiscard]] tl::expected<Loaded, std::string> load(const Sources& sources);

[[nodiscard]] Settings defaults();

/// PLAZA_WALK_SPEED for walk.speed.
[[nodiscard]] std::string variable_name(std::string_view key);

}  // namespace plaza::settings

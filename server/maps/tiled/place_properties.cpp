#include "maps/tiled/place_properties.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

#include "core/text.hpp"
#include "maps/text.hpp"

namespace plaza::maps::tiled {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool escaped = text.size() >= 3 && text.front() == '%' &&
                         std::from_chars(&text[1], &text[1] + 2, byte, 16).ptr == &text[1] + 2 &&
                         byte >= ' ';
    plain += escaped ? static_cast<char>(byte) : text.front();
    text.remove_prefix(escaped ? 3 : 1);
  }
  return to_utf8(std::move(plain));
}

}  // namespace

std::string_view exit_url(const Properties& properties) {
  const auto url = properties.text("exiturl");
  return url.empty() ? properties.text("exitsceneurl") : url;
}

Door door_to(std::string_view url) {
  // WorkAdventure may follow the entry with "&moveTo=…", or have only that.
  auto fragment = url.substr(std::min(url.find('#'), url.size()));
  const auto entry = take_word(fragment, "#&");
  auto file = percent_decoded(url.substr(0, url.find_first_of("#?")));
  std::ranges::replace(file, '\\', '/');
  while (file.size() > 1 && file.ends_with('/')) file.pop_back();
  return {
      .room = std::filesystem::path(file).stem().string(),
      .entry = entry.find('=') == std::string_view::npos ? name_key(percent_decoded(entry)) : "",
      .file = file};
}

bool is_quiet(const Properties& properties) {
  return properties.class_name == "quiet" || properties.is_true("silent");
}

bool is_spawn_name(std::string_view name) {
  constexpr std::array names{"start", "spawn", "spawn point", "mainplayer"};
  return std::ranges::any_of(names, [&](const char* known) { return same_name(name, known); });
}

std::optional<nav::Tile> to_facing(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, nav::Tile>, 12> steps{{
      {"north", {0, -1}},
      {"east", {1, 0}},
      {"south", {0, 1}},
      {"west", {-1, 0}},
      {"northeast", {1, -1}},
      {"southeast", {1, 1}},
      {"southwest", {-1, 1}},
      {"northwest", {-1, -1}},
      {"up", {0, -1}},
      {"right", {1, 0}},
      {"down", {0, 1}},
      {"left", {-1, 0}},
  }};
  auto joined = ascii_lower(name);
  std::erase_if(joined,
                [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
  for (const auto& [known, step] : steps) {
    if (known == joined) return step;
  }
  return std::nullopt;
}

nav::Tile flipped(nav::Tile facing, Cell flips, Orientation orientation) {
  // Flips are on the screen, where an isometric grid's axes run diagonally.
  const bool isometric = orientation == Orientation::isometric;
  auto [x, y] = isometric ? nav::Tile{facing.x - facing.y, facing.x + facing.y} : facing;
  if ((flips & flip_diagonal) != 0) std::swap(x, y);
  if ((flips & flip_horizontal) != 0) x = -x;
  if ((flips & flip_vertical) != 0) y = -y;
  return isometric ? nav::Tile{(x + y) / 2, (y - x) / 2} : nav::Tile{x, y};
}

}  // namespace plaza::maps::tiled

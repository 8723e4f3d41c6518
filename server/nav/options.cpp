#include "plaza/nav/options.hpp"

#include <algorithm>
#include <span>

namespace plaza::nav {
namespace {

template <class Choice>
std::optional<Choice> choice_named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Choice>(found - names.begin());
}

}  // namespace

std::string_view name_of(Algorithm algorithm) {
  return algorithm_names.at(static_cast<std::size_t>(algorithm));
}

std::string_view name_of(Heuristic heuristic) {
  return heuristic_names.at(static_cast<std::size_t>(heuristic));
}

std::string_view name_of(Terrain terrain) {
  return terrain_names.at(static_cast<std::size_t>(terrain));
}

std::optional<Algorithm> algorithm_named(std::string_view name) {
  return choice_named<Algorithm>(algorithm_names, name);
}

std::optional<Heuristic> heuristic_named(std::string_view name) {
  return choice_named<Heuristic>(heuristic_names, name);
}

std::optional<Terrain> terrain_named(std::string_view name) {
  return choice_named<Terrain>(terrain_names, name);
}

}  // namespace plaza::nav

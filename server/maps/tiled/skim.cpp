#include "maps/tiled/skim.hpp"

#include "core/text.hpp"
#include "maps/limits.hpp"
#include "maps/tiled/document.hpp"

namespace plaza::maps::tiled {
namespace {

/// The JSON with its top-level "layers" emptied, since parsing those is nearly all of the cost.
std::string without_layers(std::string json) {
  constexpr std::string_view key = R"("layers")";
  std::size_t start = std::string::npos;
  bool follows_key = false;
  int depth = 0;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char letter = json[i];
    if (letter == '/') break;  // A comment may hold anything.
    if (letter == '"') {
      follows_key = depth == 1 && json.compare(i, key.size(), key) == 0;
      for (++i; i < json.size() && json[i] != '"'; ++i) i += json[i] == '\\' ? 1 : 0;
    } else if (letter == '[' || letter == '{') {
      if (++depth == 2 && follows_key) start = i + 1;
    } else if ((letter == ']' || letter == '}') && --depth == 1 && start != std::string::npos) {
      return json.erase(start, i - start);
    }
  }
  return json;
}

}  // namespace

std::optional<OwnProperties> skim(std::string text, const Location& file) {
  if (trimmed(text).starts_with('{')) text = without_layers(std::move(text));
  Budget values{limits::values, "the map has more than {} elements and properties."};
  const auto root = parse(std::move(text), file, values);
  if (!is_map(root)) return std::nullopt;
  Properties properties;
  properties.read(root);
  return std::move(properties.values);
}

}  // namespace plaza::maps::tiled

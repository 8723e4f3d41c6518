#include "maps/load.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "core/text.hpp"
#include "maps/lint.hpp"
#include "maps/moving_ai.hpp"
#include "maps/sources.hpp"
#include "maps/text.hpp"
#include "maps/tiled/skim.hpp"
#include "maps/tiled/tiled.hpp"

namespace plaza::maps {
namespace {

/// The first bytes settle it for pictures and films, which may be large.
constexpr std::size_t telling_bytes = 4096;

Map read_any_map(Sources& sources, const Location& file, const LoadOptions& options) {
  const auto refuse_to_open = [&](const std::string& why) {
    file.fail(fmt::format("can't open the map: {}.", why));
  };
  auto head = sources.head(file, telling_bytes);
  if (!head) refuse_to_open(head.error());
  const auto beginning = to_utf8(std::move(head->bytes));
  const auto start = trimmed(beginning);

  // A file with such a name that can't be read is a broken or half-saved map, not something else.
  const auto extension = ascii_lower(file.file->extension().native());
  const bool named_as_map = extension == ".tmx" || extension == ".tmj" || extension == ".map";
  const bool xml_map = start.starts_with('<') && start.find("<map") != std::string_view::npos;
  const bool json = start.starts_with('{') || (start.empty() && extension == ".json");
  constexpr std::string_view neither = "this is neither a Tiled map nor a Moving AI map.";
  if (!starts_like_moving_ai(start) && !xml_map && !json && !named_as_map) {
    throw NotAMap(file.describe(neither));
  }

  auto text = sources.text(file);
  if (!text) refuse_to_open(text.error());
  if (starts_like_moving_ai(*text)) return read_moving_ai(*text, file, options.costs);
  if (auto map = tiled::read_map(std::move(*text), file, sources, options.rules)) {
    return std::move(*map);
  }
  if (!named_as_map) throw NotAMap(file.describe(neither));
  Location{file.file, 1}.fail(fmt::format(
      R"({} The one has layers and a tile size, and the other begins with "type octile".)",
      neither));
}

tl::expected<Map, LoadError> load_from(const Files& files, const std::filesystem::path& file,
                                       const LoadOptions& options) {
  Sources sources(files);
  try {
    auto map = read_any_map(sources, sources.add(file), options);
    map.sources = sources.paths();
    std::ranges::move(layout_warnings(map, file), std::back_inserter(map.warnings));
    return map;
  } catch (const NotAMap& other) {
    return tl::unexpected(LoadError{other.what(), true, sources.paths()});
  } catch (const ReadError& fault) {
    return tl::unexpected(LoadError{fault.what(), false, sources.paths()});
  }
}

std::optional<OwnProperties> skim_from(const Files& files, const std::filesystem::path& path) {
  Sources sources(files);
  try {
    const auto file = sources.add(path);
    const auto head = sources.head(file, telling_bytes);
    if (head && starts_like_moving_ai(to_utf8(head->bytes))) return OwnProperties{};
    auto text = sources.text(file);
    return text ? tiled::skim(std::move(*text), file) : std::nullopt;
  } catch (const ReadError&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<OwnProperties> skim_map(const std::filesystem::path& file) {
  return skim_from(DiskFiles(), file);
}

std::optional<OwnProperties> skim_map(const Bundle& bundle, const std::string& name) {
  return skim_from(BundleFiles(bundle), name);
}

tl::expected<Map, LoadError> load_map(const std::filesystem::path& file,
                                      const LoadOptions& options) {
  return load_from(DiskFiles(), file, options);
}

tl::expected<Map, LoadError> load_map(const Bundle& bundle, const std::string& name,
                                      const LoadOptions& options) {
  return load_from(BundleFiles(bundle), name, options);
}

}  // namespace plaza::maps

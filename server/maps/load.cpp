#include "maps/load.hpp"

#include <algorithm>
#include <iterator>

#include "maps/address.hpp"
#include "maps/format.hpp"
#include "maps/lint.hpp"
#include "maps/moving_ai.hpp"
#include "maps/outline.hpp"
#include "maps/tiled/tiled.hpp"
#include "protocol/json_reader.hpp"

namespace plaza::maps {
namespace {

OwnProperties with_links(OwnProperties properties, const Links& links) {
  if (!links.listed) properties.try_emplace("room.listed", "false");
  return properties;
}

Map read_any_map(Sources& sources, const LoadOptions& options, const Links& links) {
  const auto file = sources.first();
  const auto format = format_of(sources, file);
  if (format != Format::moving_ai) return tiled::read_map(format, sources, options.rules, links);
  return read_moving_ai(map_text(sources, file), file, options.costs);
}

tl::expected<Map, LoadError> load_from(const Files& files, const std::filesystem::path& file,
                                       const LoadOptions& options, const Links& links) {
  Sources sources(files, file, links.depth);
  try {
    auto map = read_any_map(sources, options, links);
    map.properties = with_links(std::move(map.properties), links);
    map.sources = sources.paths();
    std::ranges::move(layout_warnings(map, file), std::back_inserter(map.warnings));
    return map;
  } catch (const NotAMap& other) {
    return tl::unexpected(LoadError{other.what(), true, sources.paths()});
  } catch (const ReadError& fault) {
    return tl::unexpected(LoadError{fault.what(), false, sources.paths()});
  }
}

tl::expected<Links, LoadError> links_in(const Bundle& bundle, const std::string& name) {
  const auto stored = bundle.find(links_file);
  auto links = stored == bundle.end()
                   ? Links{}
                   : protocol::parse_json(stored->second).and_then(protocol::from_json<Links>);
  if (!links) return tl::unexpected(LoadError{stored->first + ": " + links.error()});
  links->depth = static_cast<int>(std::ranges::count(name, '/'));
  return std::move(*links);
}

}  // namespace

std::optional<Skimmed> skim_map(const Outline& outline, const Links& links) {
  if (outline.kind != Outline::Kind::map) return std::nullopt;
  Skimmed skimmed{with_links(outline.properties, links)};
  for (const auto& written : outline.doors) {
    if (auto room = Address{written}.room(links)) skimmed.doors.push_back(std::move(*room));
  }
  return skimmed;
}

std::optional<Skimmed> skim_map(const Bundle& bundle, const std::string& name) {
  const auto links = links_in(bundle, name);
  if (!links) return std::nullopt;
  return skim_map(Outliner(BundleFiles(bundle)).read(name, links->depth), *links);
}

tl::expected<Map, LoadError> load_map(const std::filesystem::path& file, const LoadOptions& options,
                                      const Links& links) {
  return load_from(DiskFiles(), file, options, links);
}

tl::expected<Map, LoadError> load_map(const Bundle& bundle, const std::string& name,
                                      const LoadOptions& options) {
  return links_in(bundle, name).and_then([&](const Links& links) {
    return load_from(BundleFiles(bundle), name, options, links);
  });
}

}  // namespace plaza::maps

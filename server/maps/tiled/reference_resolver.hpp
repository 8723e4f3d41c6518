#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "maps/tiled/document.hpp"

namespace plaza::maps::tiled {

/// Resolves the tilesets and templates that a map refers to, reading each file once.
class ReferenceResolver {
 public:
  ReferenceResolver(Sources& sources, Document& document)
      : sources_(sources), document_(document) {}

  [[nodiscard]] Node parse_file(std::string text, const Location& file);
  /// Of a map or a template.
  [[nodiscard]] GidTable tilesets_of(const Node& owner);
  /// An object of the map. Errors name the `user`.
  [[nodiscard]] Object object(const Node& node, std::string_view user);

 private:
  GidTable::Entry tileset(const Node& reference);
  Object from_template(const Node& node, GidTable& gids, std::string_view user);
  const Object& template_object(const Node& reference);

  Sources& sources_;
  Document& document_;
  Budget values_{limits::values,
                 "the map has too many elements and properties: the limit is {}, with its tilesets "
                 "and templates. Split it into rooms."};
  std::map<const std::filesystem::path*, const Tileset*> tilesets_;
  std::map<const std::filesystem::path*, Object> templates_;
  std::vector<const std::filesystem::path*> open_templates_;
};

}  // namespace plaza::maps::tiled

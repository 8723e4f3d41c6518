#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "maps/links.hpp"

namespace plaza::maps {

/// What a map writes for a door or for content, such as "../cafe.tmj#bar", taken apart.
struct Address {
  explicit Address(std::string_view written);

  /// The room that it names, going by the address alone. Empty for the map that it is written in.
  [[nodiscard]] std::string stem() const;
  /// Likewise, in a world. Nothing if it leads to another site.
  [[nodiscard]] std::optional<std::string> room(const Links& links) const;

  /// All before the #.
  std::string target;
  /// Decoded, with forward slashes, and without a host or a query.
  std::string path;
  /// Folded; empty for the spawn.
  std::string entry;
  /// For an address that names a host, what a browser could open.
  std::optional<std::string> link;
};

/// "/a/b/c" gives "a/b/c", "b/c" and "c". None has a "..".
[[nodiscard]] std::vector<std::string> endings_of(std::string_view path);

}  // namespace plaza::maps

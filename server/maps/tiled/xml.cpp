#include <algorithm>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "core/text.hpp"
#include "maps/limits.hpp"
#include "maps/text.hpp"
#include "maps/tiled/node.hpp"

namespace plaza::maps::tiled {
namespace {

struct TileElement {
  std::string_view gid;
  std::size_t length = 0;
};

/// The `<tile/>` or `<tile gid="7"/>` at the front of `text`; of length 0 if there is none.
TileElement plain_tile_element(std::string_view text) {
  constexpr std::string_view tag = "<tile";
  constexpr std::string_view attribute = " gid=\"";
  if (!text.starts_with(tag)) return {};
  auto rest = text.substr(tag.size());
  std::string_view gid = "0";
  if (rest.starts_with(attribute)) {
    rest.remove_prefix(attribute.size());
    gid = {rest.begin(), std::ranges::find_if_not(rest, is_digit)};
    rest.remove_prefix(gid.size());
    if (gid.empty() || !rest.starts_with('"')) return {};
    rest.remove_prefix(1);
  }
  if (rest.starts_with(' ')) rest.remove_prefix(1);
  if (!rest.starts_with("/>")) return {};
  return {gid, text.size() - rest.size() + 2};
}

/// Rewrites layer data of one element a tile as CSV, in place and with its line ends. As elements,
/// those tiles would take a hundred bytes each.
void fold_tile_elements(std::string& text) {
  char* out = text.data();
  bool in_data = false;
  for (std::string_view rest = text; !rest.empty();) {
    if (rest.front() == '<') {
      if (const auto tile = in_data ? plain_tile_element(rest) : TileElement{}; tile.length > 0) {
        for (const char digit : tile.gid) *out++ = digit;
        *out++ = ',';
        rest.remove_prefix(tile.length);
        continue;
      }
      in_data = rest.starts_with("<data") || rest.starts_with("<chunk") ||
                (in_data && !rest.starts_with("</data"));
    }
    *out++ = rest.front();
    rest.remove_prefix(1);
  }
  text.resize(static_cast<std::size_t>(out - text.data()));
}

/// No fewer than the elements and attributes that parsing would make.
std::size_t count_markup(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count(text, '<') + std::ranges::count(text, '='));
}

Node node_of(const pugi::xml_node& element, LineCounter& lines, std::size_t depth) {
  Node node{element.name(), lines.at(static_cast<std::size_t>(element.offset_debug()))};
  if (depth > limits::nesting) refuse_nesting(node.location);
  for (const auto& attribute : element.attributes()) {
    node.children.push_back({attribute.name(), node.location, attribute.value()});
  }
  const bool holds_cells = node.name == "data" || node.name == "chunk";
  for (const auto& child : element.children()) {
    if (child.type() != pugi::node_element) {
      node.text += child.value();
    } else if (holds_cells && child.name() == std::string_view("tile")) {
      node.text.append(child.attribute("gid").as_string("0")).append(",");
    } else {
      node.children.push_back(node_of(child, lines, depth + 1));
    }
  }
  return node;
}

}  // namespace

Node parse_xml(std::string text, const Location& file, Budget& values) {
  fold_tile_elements(text);
  values.spend(count_markup(text), file);

  // pugixml passes over a DOCTYPE, so it expands no entity that a file defines.
  pugi::xml_document document;
  const auto result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  LineCounter lines(text, file);
  if (!result) {
    lines.at(static_cast<std::size_t>(result.offset))
        .fail(fmt::format("the XML is broken or cut short: {}. Save the file again from Tiled.",
                          ascii_lower(result.description())));
  }
  return node_of(document.document_element(), lines, 1);
}

}  // namespace plaza::maps::tiled

#include "maps/address.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include <fmt/core.h>

#include "core/text.hpp"
#include "maps/text.hpp"

namespace plaza::maps {
namespace {

/// Where anyone can open "/_/INSTANCE/HOST/PATH", which is a map on HOST.
constexpr std::string_view public_workadventure = "https://play.workadventu.re";

/// Takes a stray % as it is, where a URL parser would refuse the whole address.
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

std::string with_spaces_escaped(std::string_view address) {
  std::string escaped;
  for (const char letter : address) {
    const auto byte = static_cast<unsigned char>(letter);
    escaped += byte <= ' ' || byte == '\\' ? fmt::format("%{:02X}", byte) : std::string{letter};
  }
  return escaped;
}

/// WorkAdventure may have "moveTo=…" before it, after it or in its place.
std::string entry_in(std::string_view fragment) {
  while (!fragment.empty()) {
    const auto word = take_word(fragment, "#&");
    if (word.find('=') == std::string_view::npos) return name_key(percent_decoded(word));
  }
  return "";
}

}  // namespace

Address::Address(std::string_view written)
    : target(written.substr(0, written.find('#'))), entry(entry_in(written.substr(target.size()))) {
  auto rest = written.substr(0, written.find_first_of("#?"));
  const auto first = ascii_lower(rest.substr(0, rest.find('/') + 2));
  int parts_before_path = 0;
  if (first == "http://" || first == "https://") {
    link = with_spaces_escaped(written);
    parts_before_path = 2;
  } else if (first == "//") {
    link = "https:" + with_spaces_escaped(written);
    parts_before_path = 1;
  } else if (rest.starts_with("/_/")) {
    link = std::string(public_workadventure) + with_spaces_escaped(written);
    parts_before_path = 3;
  }
  while (parts_before_path-- > 0) take_word(rest, "/");

  path = percent_decoded(rest);
  std::ranges::replace(path, '\\', '/');
  while (path.size() > 1 && path.ends_with('/')) path.pop_back();
}

std::string Address::stem() const { return std::filesystem::path(path).stem().string(); }

std::optional<std::string> Address::room(const Links& links) const {
  if (const auto known = links.rooms.find(target); known != links.rooms.end()) return known->second;
  return link ? std::nullopt : std::optional{stem()};
}

std::vector<std::string> endings_of(std::string_view path) {
  constexpr std::size_t most = 16;
  std::vector<std::string> endings;
  while (!path.empty() && endings.size() < most) {
    const auto slash = path.rfind('/');
    const std::string part(path.substr(slash + 1));
    path = path.substr(0, slash == std::string_view::npos ? 0 : slash);
    if (part == "..") break;
    if (part.empty() || part == ".") continue;
    endings.insert(endings.begin(), endings.empty() ? part : part + '/' + endings.front());
  }
  return endings;
}

}  // namespace plaza::maps

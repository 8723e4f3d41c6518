#include "world/heard.hpp"

#include <algorithm>
#include <array>

namespace plaza::world {
namespace {

bool is_public(const SharedRemark& remark) { return remark->line.scope == protocol::Scope::room; }

}  // namespace

void Heard::add(SharedRemark remark) {
  // A quarter goes at once, so that a line to a crowd doesn't shift all of everyone's. It is taken
  // from the commoner kind, so that a room's chatter doesn't push out a whisper.
  if (remarks.size() == most_lines) {
    const bool public_go = 2 * std::ranges::count_if(remarks, is_public) >= std::ssize(remarks);
    std::size_t gone = 0;
    std::erase_if(remarks, [&](const auto& each) {
      return is_public(each) == public_go && ++gone <= most_lines / 4;
    });
  }
  remarks.push_back(std::move(remark));
}

bool Heard::has(const Remark& remark) const {
  return std::ranges::any_of(remarks, [&line = remark.line](const SharedRemark& each) {
    return each->line.at == line.at && each->line.player == line.player &&
           each->line.text == line.text;
  });
}

void Heard::forget(PlayerId speaker) {
  std::erase_if(remarks, [&](const auto& remark) { return remark->line.player == speaker; });
}

Heard Heard::shortened() const {
  constexpr std::size_t most_bytes_of_a_kind = 24 << 10;
  Heard rest{.spoke = spoke};
  std::array<std::size_t, 2> bytes{};
  std::copy_if(remarks.rbegin(), remarks.rend(), std::back_inserter(rest.remarks), [&](auto& each) {
    return (bytes.at(is_public(each) ? 1 : 0) += each->line.text.size()) <= most_bytes_of_a_kind;
  });
  std::ranges::reverse(rest.remarks);
  return rest;
}

std::vector<std::string> Heard::from(PlayerId speaker) const {
  std::vector<std::string> texts;
  for (const auto& remark : remarks) {
    if (remark->line.player == speaker) texts.push_back(remark->line.text);
  }
  if (texts.size() > evidence_lines) texts.erase(texts.begin(), texts.end() - evidence_lines);
  return texts;
}

}  // namespace plaza::world

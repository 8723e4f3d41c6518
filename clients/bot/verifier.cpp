#include "bot/verifier.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "protocol/codec.hpp"

namespace plaza::bot {
namespace {

using nav::Tile;
using protocol::Walk;
using protocol::WalkPoint;

int sign(int number) { return std::clamp(number, -1, 1); }

/// In rows and columns.
double distance_at(const Walk& walk, Time time, Tile tile) {
  const auto elapsed = time - walk.start;
  const auto next = std::ranges::upper_bound(walk.path, elapsed, {}, &WalkPoint::after_start);
  const auto& from = next == walk.path.begin() ? *next : next[-1];
  const auto& to = next == walk.path.end() ? from : *next;
  const double share =
      from == to ? 0 : 1.0 * (elapsed - from.after_start) / (to.after_start - from.after_start);
  return std::max(std::abs(std::lerp(from.tile.x, to.tile.x, share) - tile.x),
                  std::abs(std::lerp(from.tile.y, to.tile.y, share) - tile.y));
}

bool carries_on(const Walk& old, const Walk& next) {
  // Times on the wire are rounded, so it may be off by as far as the player gets in a moment.
  constexpr Millis rounding{2};
  const auto distance = [&](Millis later) {
    return distance_at(old, next.start + later, next.path.front().tile);
  };
  const double off = distance({});
  return off <= 1e-9 + std::abs(distance(-rounding) - off) + std::abs(distance(rounding) - off);
}

}  // namespace

void Verifier::take(std::string_view frame, Encoding encoding) {
  const auto events = encoding == Encoding::json ? protocol::parse_events(frame)
                                                 : protocol::parse_events(frame, records_);
  if (!events) return complain_("A frame can't be read: " + events.error());
  for (const auto& event : *events) take(event);
}

void Verifier::take(const protocol::Event& event) {
  std::visit([this](const auto& body) { this->on(body); }, event.body);
  const auto* walked = std::get_if<protocol::Walked>(&event.body);
  if (walked != nullptr && event.re) answers_.emplace_back(walked->player, *event.re);
}

void Verifier::on(const protocol::Welcome& welcome) {
  if (revision_.empty()) revision_ = welcome.room.revision;
  knows_walls_ = welcome.room.id == room_ && welcome.room.revision == revision_;
  // An edit that was undone while the client was away leaves a tile that it knows nothing of.
  for (auto& [tile, open] : edits_) open = true;
  on(protocol::TilesEdited{welcome.room.edits.value});
  walks_.clear();
  for (const auto& player : welcome.players) on(protocol::Entered{player});
  if (!walks_.contains(welcome.you)) fault(welcome.you, "is missing from their own welcome");
}

void Verifier::on(const protocol::Entered& entered) {
  const auto& player = entered.player;
  if (player.walk.path.empty()) return fault(player.id, "came in without a place");
  if (!walks_.insert_or_assign(player.id, player.walk).second) fault(player.id, "is there twice");
}

void Verifier::on(const protocol::Walked& walked) {
  ++walks_checked_;
  const auto known = walks_.find(walked.player);
  if (known == walks_.end()) return fault(walked.player, "walked without being there");
  if (walked.walk.path.empty()) return fault(walked.player, "got an empty path");
  if (!can_be_walked(walked.walk)) fault(walked.player, "got a path that can't be walked");
  if (!walked.placed.value_or(false) && !carries_on(known->second, walked.walk)) {
    fault(walked.player, "jumped");
  }
  known->second = walked.walk;
}

void Verifier::on(const protocol::Left& left) {
  if (walks_.erase(left.player) == 0) fault(left.player, "left without being there");
}

void Verifier::on(const protocol::TilesEdited& edited) {
  for (const auto& tile : edited.tiles) {
    edits_[{tile.at.x, tile.at.y}] = !tile.blocked.value_or(tile.factor == nav::blocked);
  }
}

bool Verifier::walkable(Tile tile) const {
  const auto edit = edits_.find({tile.x, tile.y});
  return !knows_walls_ || (edit == edits_.end() ? grid_.walkable(tile) : edit->second);
}

bool Verifier::can_be_walked(const Walk& walk) const {
  // The step in progress goes on, whatever has been built since it began.
  bool exempt = !edits_.empty();
  for (std::size_t i = 1; i < walk.path.size(); ++i) {
    const auto& [from, left] = walk.path[i - 1];
    const auto& [to, arrived] = walk.path[i];
    const Tile span{std::abs(to.x - from.x), std::abs(to.y - from.y)};
    const bool straight = span.x == 0 || span.y == 0 || span.x == span.y;
    if (!straight || arrived <= left) return false;
    for (Tile at = from; at != to;) {
      const Tile next{at.x + sign(to.x - at.x), at.y + sign(to.y - at.y)};
      const bool diagonal = next.x != at.x && next.y != at.y;
      const bool cuts = diagonal && !(walkable({next.x, at.y}) && walkable({at.x, next.y}));
      if (!std::exchange(exempt, false) && (cuts || !walkable(next))) return false;
      at = next;
    }
  }
  return true;
}

void Verifier::fault(PlayerId player, std::string_view what) const {
  complain_(fmt::format("In {}, player {} {}.", room_, static_cast<std::int64_t>(player), what));
}

bool in_one_order(std::span<const Verifier::Answer> a, std::span<const Verifier::Answer> b) {
  using Answers = std::vector<Verifier::Answer>;
  bool repeats = false;
  const auto shared = [&](auto own, auto others) {
    Answers sorted{others.begin(), others.end()};
    std::ranges::sort(sorted);
    repeats |= std::ranges::adjacent_find(sorted) != sorted.end();
    Answers kept{own.begin(), own.end()};
    std::erase_if(kept, [&](auto answer) { return !std::ranges::binary_search(sorted, answer); });
    return kept;
  };
  return shared(a, b) == shared(b, a) && !repeats;
}

}  // namespace plaza::bot

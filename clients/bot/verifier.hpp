#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/client.hpp"
#include "plaza/nav/grid.hpp"
#include "protocol/compact.hpp"

namespace plaza::bot {

/// Holds all that one client receives to the protocol's promises: every walk can be walked, nobody
/// jumps, and nobody is there twice or walks without being there.
class Verifier {
 public:
  using Complain = std::function<void(const std::string& fault)>;
  /// A walk that was asked for: its player, and its `re`.
  using Answer = std::pair<PlayerId, std::int64_t>;

  /// Walls are checked in this room only, and only until its map is replaced.
  Verifier(std::string room, nav::Grid grid, Complain complain)
      : room_{std::move(room)}, grid_{std::move(grid)}, complain_{std::move(complain)} {}

  void take(std::string_view frame, Encoding encoding = Encoding::json);
  void take(const protocol::Event& event);

  /// Of everyone in sight.
  [[nodiscard]] const std::unordered_map<PlayerId, protocol::Walk>& walks() const { return walks_; }
  [[nodiscard]] std::uint64_t walks_checked() const { return walks_checked_; }
  /// In the order of their arrival.
  [[nodiscard]] std::span<const Answer> answers() const { return answers_; }

 private:
  void on(const protocol::Welcome& welcome);
  void on(const protocol::Entered& entered);
  void on(const protocol::Walked& walked);
  void on(const protocol::Left& left);
  void on(const protocol::TilesEdited& edited);
  void on(const auto& /*other*/) {}

  [[nodiscard]] bool can_be_walked(const protocol::Walk& walk) const;
  [[nodiscard]] bool walkable(nav::Tile tile) const;
  void fault(PlayerId player, std::string_view what) const;

  std::string room_;
  nav::Grid grid_;
  Complain complain_;
  protocol::CompactReader records_;
  std::string revision_;
  bool knows_walls_ = true;
  /// Whether an edited tile is walkable, by column and row.
  std::map<std::pair<int, int>, bool> edits_;
  std::unordered_map<PlayerId, protocol::Walk> walks_;
  std::vector<Answer> answers_;
  std::uint64_t walks_checked_ = 0;
};

/// Whether the answers that both clients got came once each, and in one order.
[[nodiscard]] bool in_one_order(std::span<const Verifier::Answer> a,
                                std::span<const Verifier::Answer> b);

}  // namespace plaza::bot

#pragma once

#include <deque>
#include <string>
#include <vector>

#include "protocol/requests.hpp"
#include "world/sight.hpp"

namespace plaza::world {

/// Decides who hears what, and remembers the latest lines.
class Chat {
 public:
  static constexpr std::size_t history_lines = 50;

  Chat(Stage& stage, const Sight& sight) : stage_{stage}, sight_{sight} {}

  void say(const Player& speaker, RequestId re, const protocol::Say& say);
  void type(const Player& speaker, RequestId re, bool active);
  void emote(const Player& speaker, RequestId re, protocol::Gesture gesture);
  /// Hands over a whisper, which may come from another room.
  void whisper_to(const Player& listener, Remark whisper);

  /// Takes up lines from before the room opened.
  void recall(std::vector<Remark> remarks);
  /// Drops all that a person has said.
  void forget(const std::string& person);

  /// The room's latest lines that this player would have heard, oldest first.
  [[nodiscard]] std::vector<protocol::Line> history(const Player& listener) const;
  /// What this player has lately heard from a person, in any way: the evidence for a report.
  [[nodiscard]] std::vector<std::string> heard_from(const std::string& person,
                                                    PlayerId listener) const;

 private:
  struct Aside {
    Remark remark;
    std::vector<PlayerId> listeners;
  };

  [[nodiscard]] std::optional<std::size_t> quiet_area(const Player& player) const;
  [[nodiscard]] Audience within_earshot(const Player& speaker, protocol::Scope scope) const;
  [[nodiscard]] Audience without_blockers(Audience audience, const Player& speaker) const;
  void remember(Aside aside);

  Stage& stage_;
  const Sight& sight_;
  /// What was said to the whole room.
  std::deque<Remark> history_;
  /// What was said to fewer.
  std::deque<Aside> asides_;
};

}  // namespace plaza::world

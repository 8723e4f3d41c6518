#pragma once

#include <memory>
#include <string>
#include <vector>

#include "protocol/types.hpp"

namespace plaza::world {

/// A line, with the person who said it.
struct Remark {
  std::string person;
  protocol::Line line;
};
using SharedRemark = std::shared_ptr<const Remark>;

/// The latest lines that one player has heard from others: the evidence for a report. It goes with
/// them from room to room.
struct Heard {
  static constexpr std::size_t most_lines = 100;
  static constexpr std::size_t evidence_lines = 10;

  /// In the order heard.
  std::vector<SharedRemark> remarks;
  /// When they themselves last said something aloud.
  Time spoke;

  void add(SharedRemark remark);
  [[nodiscard]] bool has(const Remark& remark) const;
  void forget(PlayerId speaker);
  /// Without the oldest lines, where long ones make it large.
  [[nodiscard]] Heard shortened() const;
  /// The texts of that player's latest lines.
  [[nodiscard]] std::vector<std::string> from(PlayerId speaker) const;
};

}  // namespace plaza::world

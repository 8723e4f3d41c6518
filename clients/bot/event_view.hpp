#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace plaza::bot {

/// An event that a bot acts on, read only as far as it needs.
///
/// A room of 1,000 sends half a million events a second, too many to parse. So this relies on how
/// Plaza writes them: without spaces, `type` first, then `re`, then a walk's `player`. Bots that
/// verify parse everything as well.
struct EventView {
  enum class Type { walk, welcome, error };

  Type type{};
  std::optional<std::int64_t> re;
  /// Of a walk.
  std::int64_t player = 0;
  /// From here to the end of the frame.
  std::string_view rest;

  /// The next field of this name, at any depth. Text is left escaped.
  [[nodiscard]] std::string_view text(std::string_view name) const;
  [[nodiscard]] std::optional<std::int64_t> number(std::string_view name) const;
};

/// Finds the next such event, and moves the frame's start past its type.
[[nodiscard]] std::optional<EventView> next_event(std::string_view& frame);

}  // namespace plaza::bot

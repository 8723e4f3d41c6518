#pragma once

// The compact wire: docs/compact.md. The events that crowds cause have short forms. Any other
// travels as its JSON, and so does one that doesn't fit its form.

#include <functional>
#include <string>
#include <string_view>

#include "protocol/events.hpp"

namespace plaza::protocol {

/// Appends the record from which later ones count their times.
void write_clock(std::string& out, Time clock);
/// Appends an event's record, for a reader who was last given this clock.
void write_compact(std::string& out, const Event& event, Time clock);

/// Reads one socket's binary frames.
class CompactReader {
 public:
  /// The event lasts until the call returns.
  using OnEvent = std::function<void(const Event&)>;
  using OnJson = std::function<void(std::string_view event)>;

  /// Makes one of the two calls for each event. Stops at a malformed record, and returns false.
  [[nodiscard]] bool read(std::string_view frame, const OnEvent& on_event, const OnJson& on_json);

 private:
  Time clock_;
};

}  // namespace plaza::protocol

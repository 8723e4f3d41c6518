#pragma once

// The compact wire: docs/compact.md. The events that crowds cause have short forms. Any other
// travels as its JSON, and so does one that doesn't fit its form.

#include <functional>
#include <string>
#include <string_view>

#include "protocol/events.hpp"

namespace plaza::protocol {

/// What walks are measured against.
struct CompactBasis {
  Time clock;
  /// The room's, in thousandths of a tile a second. Above 0.
  std::int64_t speed = 4000;
};

/// Appends the record that gives the reader a new basis.
void write_basis(std::string& out, const CompactBasis& basis);
/// Appends an event's record, for a reader who was last given this basis.
void write_compact(std::string& out, const Event& event, const CompactBasis& basis);

/// Reads one socket's binary frames.
class CompactReader {
 public:
  /// The event lasts until the call returns.
  using OnEvent = std::function<void(const Event&)>;
  using OnJson = std::function<void(std::string_view event)>;

  /// Makes one of the two calls for each event. Stops at a malformed record, and returns false.
  [[nodiscard]] bool read(std::string_view frame, const OnEvent& on_event, const OnJson& on_json);

 private:
  CompactBasis basis_;
};

}  // namespace plaza::protocol

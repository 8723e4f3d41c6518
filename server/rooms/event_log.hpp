#pragma once

// Events as bytes, in either encoding.

#include <array>
#include <string>
#include <string_view>

#include "core/client.hpp"
#include "protocol/compact.hpp"

namespace plaza::rooms {

/// Sends one event at once, apart from any room's order. Every client takes such a text frame.
void send_event(ClientSink& sink, const protocol::Event& event);
/// Likewise. The room's edits can be megabytes, so clients that are slow to read share them.
void send_welcome(ClientSink& sink, protocol::RequestId re, protocol::Welcome welcome);
void count_event(const protocol::Event& event);

/// Clears a buffer, and gives its memory back if it has grown large.
void empty_out(std::string& buffer);

/// One event, which is written in an encoding only if that is asked for, and then once.
class EncodedEvent {
 public:
  /// The event must outlast the calls to in().
  void reset(const protocol::Event& event, const protocol::CompactBasis& basis);
  /// JSON comes after a comma.
  [[nodiscard]] std::string_view in(Encoding encoding);

 private:
  const protocol::Event* event_ = nullptr;
  protocol::CompactBasis basis_;
  std::array<std::string, encoding_count> bytes_;
};

/// The latest events in one encoding.
struct EventLog {
  /// Counts from the first byte that was ever logged, and wraps round.
  using Offset = std::uint32_t;

  std::string bytes;
  Offset start = 0;
  int readers = 0;

  [[nodiscard]] Offset end() const { return start + static_cast<Offset>(bytes.size()); }
  [[nodiscard]] std::string_view from(Offset offset) const {
    return std::string_view{bytes}.substr(offset - start);
  }
  void drop_before(Offset offset);
};

}  // namespace plaza::rooms

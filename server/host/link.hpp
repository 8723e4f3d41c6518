#pragma once

#include <span>
#include <string_view>

#include "protocol/events.hpp"

namespace plaza::host {

/// The way to one client. Safe from any thread, and never blocks.
class Link {
 public:
  virtual ~Link() = default;

  /// Sends these parts as one frame. A client that has fallen too far behind is closed instead.
  virtual void send(std::span<const std::string_view> parts) = 0;
  /// Like send(), but the frame may wait for release(), or for whatever is sent next.
  virtual void hold(std::span<const std::string_view> parts) { send(parts); }
  virtual void release() {}
  /// Closes after what was sent so far. Whatever is sent later is dropped.
  virtual void close(protocol::CloseCode code) = 0;
};

/// Sends one event at once, apart from any room's order.
void send_event(Link& link, const protocol::Event& event);

}  // namespace plaza::host

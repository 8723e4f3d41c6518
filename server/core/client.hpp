#pragma once

// A client as rooms and rules know it, free of any transport.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace plaza {

enum class CloseCode : std::uint16_t {
  binary_frame = 1003,
  never_joined = 1008,
  restart = 1012,
  overload = 1013,
  replaced = 4001,
  removed = 4003,
  room_gone = 4004,
};

/// What limits and bans go by.
struct ClientAddress {
  /// An IPv4 address, or the /64 that one IPv6 household gets.
  std::string text;
  /// It seems to be that of a proxy, which all visitors share.
  bool is_proxy = false;
};

/// The way to one client. Safe from any thread, and never blocks.
class ClientSink {
 public:
  virtual ~ClientSink() = default;

  /// Sends these parts as one frame. A client that has fallen too far behind is closed instead.
  virtual void send(std::span<const std::string_view> parts) = 0;
  /// Like send(), but the frame may wait for release(), or for whatever is sent next.
  virtual void hold(std::span<const std::string_view> parts) { send(parts); }
  virtual void release() {}
  /// Closes after what was sent so far. Whatever is sent later is dropped.
  virtual void close(CloseCode code) = 0;
};

}  // namespace plaza

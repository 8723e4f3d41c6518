#pragma once

// A client's side of WebSocket framing (RFC 6455, section 5).

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace plaza::bot {

enum class Opcode : std::uint8_t { more = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

[[nodiscard]] std::string client_frame(Opcode opcode, std::string_view payload, std::uint32_t mask);

/// Finds messages in a server's bytes. One that arrives in one piece is never copied.
class FrameReader {
 public:
  using Handler = std::function<void(Opcode, std::string_view payload)>;

  void take(std::string_view bytes, const Handler& on_message);

 private:
  /// Returns what is left after the whole frames.
  std::string_view take_whole(std::string_view bytes, const Handler& on_message);

  std::string partial_;
  std::string fragments_;
  Opcode fragmented_{};
};

}  // namespace plaza::bot

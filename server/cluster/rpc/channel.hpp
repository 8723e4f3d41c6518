#pragma once

#include "cluster/membership/member.hpp"
#include "core/client.hpp"
#include "runtime/async.hpp"

namespace plaza::cluster {

struct Packet {
  /// Those from `frame` on are a relayed socket's, and don't pass through the control strand.
  enum class Kind : std::uint16_t {
    greeting,
    call,
    reply,
    failure,
    frame,
    compact_frame,
    /// Bytes that later frames refer to, by the number in the header.
    shared_bytes,
    shared_frame,
    close,
    unbound,
    request,
    hang_up,
    unbind,
  };

  struct Header {
    Kind kind{};
    /// Of a call, a socket or a binding.
    std::int64_t number = 0;
  };

  Header header;
  /// Lasts until the next packet is received.
  std::string_view bytes;
};

/// Packets in order, over one connection between two nodes.
class Channel {
 public:
  virtual ~Channel() = default;

  // Safe from any thread.
  /// Never blocks, and returns how many bytes are waiting. Closes a channel whose other end has
  /// fallen hopelessly behind.
  virtual std::size_t send(Packet::Header header, const Frame& bytes) = 0;
  virtual void close() = 0;
  [[nodiscard]] virtual Time last_heard() const = 0;
  [[nodiscard]] virtual runtime::Strand& strand() = 0;

  // On its strand only.
  /// Nothing at the end, and for a packet with more bytes than this.
  [[nodiscard]] virtual Async<std::optional<Packet>> receive(std::size_t most_bytes) = 0;
  /// A new channel ends after handshake_time, unless this is called.
  virtual void keep() = 0;
  /// The same at both ends only if there is nobody between them. Empty without TLS.
  [[nodiscard]] virtual std::string binding() = 0;
};

inline constexpr Millis handshake_time{3000};

inline void send_packet(Channel& channel, Packet::Header header, std::string_view bytes = {}) {
  channel.send(header, {.parts = {bytes}});
}

struct Dialled {
  /// Null if no node answered.
  std::shared_ptr<Channel> channel;
  /// Nothing listens there.
  bool refused = false;
};

/// Connects, for a channel on this strand, which ends at the deadline unless it is kept.
using Dial = std::function<Async<Dialled>(runtime::Strand, Address, Time deadline)>;

}  // namespace plaza::cluster

#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>

#include <tl/expected.hpp>

#include "cluster/member.hpp"
#include "host/async.hpp"

namespace plaza::net {
class Wire;
}

namespace plaza::cluster {

using host::Async;
using host::Millis;
using host::Time;

struct Packet {
  enum class Kind : std::uint8_t { greeting, message, reply, failure, frame, close };

  struct Header {
    Kind kind{};
    std::uint8_t topic = 0;
    /// Of a call, with 0 for a note; or of a client's socket.
    std::int64_t number = 0;
  };

  Header header;
  /// Lasts until the next packet is received.
  std::string_view bytes;
};

/// Packets in order, over one connection between two nodes.
class Channel {
 public:
  explicit Channel(std::shared_ptr<net::Wire> wire) : wire_{std::move(wire)} {}

  enum class Failure : std::uint8_t { refused, no_answer };
  using Dialled = tl::expected<std::shared_ptr<Channel>, Failure>;

  /// Connects, and has the node's HTTP server hand the connection over. It ends at `deadline`,
  /// unless keep() is called.
  [[nodiscard]] static Async<Dialled> dial(host::Strand strand, Address address, Time deadline);
  /// The other end of that.
  [[nodiscard]] static std::shared_ptr<Channel> accept(std::shared_ptr<net::Wire> wire,
                                                       Time deadline);

  // Safe from any thread.

  /// Never blocks. Closes a channel whose other end has fallen hopelessly behind.
  void send(Packet::Header header, std::span<const std::string_view> parts);
  void send(Packet::Header header, std::string_view bytes) { send(header, {&bytes, 1}); }
  void close();
  [[nodiscard]] Time last_heard() const { return last_heard_; }
  [[nodiscard]] host::Strand& strand();

  // On its strand only.

  /// Nothing at the end, and for a packet with more bytes than this.
  [[nodiscard]] Async<std::optional<Packet>> receive(std::size_t most_bytes = SIZE_MAX);
  void keep();
  /// The same at both ends only if there is nobody between them. Empty without TLS.
  [[nodiscard]] std::string binding();

 private:
  /// Reads until `unread()` has this many bytes.
  [[nodiscard]] Async<bool> fill(std::size_t bytes);
  [[nodiscard]] std::string_view unread() const { return {buffer_.data() + start_, end_ - start_}; }

  std::shared_ptr<net::Wire> wire_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  std::atomic<Time> last_heard_ = host::now();
};

}  // namespace plaza::cluster

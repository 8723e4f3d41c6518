#include "cluster/rpc/handshake.hpp"

#include "cluster/rpc/encoding.hpp"
#include "identity/secrets.hpp"

namespace plaza::cluster {
namespace {

constexpr std::size_t longest_greeting = 1024;
constexpr std::size_t digest_bytes = 32;

/// Signs what one end says in answer to a challenge.
struct Seal {
  std::string_view key;
  std::string role;
  std::string challenge;
  std::string binding;

  [[nodiscard]] std::string on(std::string_view bytes) const {
    return identity::hmac_sha256(key,
                                 encode(std::vector{role, challenge, binding, std::string{bytes}}));
  }

  void send(Channel& channel, const std::string& bytes) const {
    send_packet(channel, {Packet::Kind::greeting}, on(bytes) + bytes);
  }

  template <class T>
  [[nodiscard]] std::optional<T> open(const std::optional<Packet>& packet) const {
    if (!packet || packet->bytes.size() < digest_bytes) return std::nullopt;
    const auto bytes = packet->bytes.substr(digest_bytes);
    if (!identity::same_secret(packet->bytes.substr(0, digest_bytes), on(bytes)))
      return std::nullopt;
    return decode<T>(bytes);
  }
};

}  // namespace

Async<std::optional<Verdict>> say_hello(Channel& channel, std::string key, Hello hello) {
  const auto challenge = co_await channel.receive(longest_greeting);
  if (!challenge) co_return std::nullopt;
  hello.challenge = identity::random_secret();
  Seal{key, "hello", std::string{challenge->bytes}, channel.binding()}.send(channel, encode(hello));
  const auto answer = co_await channel.receive(longest_greeting);
  const Seal seal{key, "verdict", hello.challenge, channel.binding()};
  co_return seal.open<Verdict>(answer);
}

Async<std::optional<Hello>> hear_hello(Channel& channel, std::string key) {
  const Seal seal{key, "hello", identity::random_secret(), channel.binding()};
  send_packet(channel, {Packet::Kind::greeting}, seal.challenge);
  const auto hello = co_await channel.receive(longest_greeting);
  co_return seal.open<Hello>(hello);
}

void answer_hello(Channel& channel, std::string_view key, const Hello& hello, Verdict verdict) {
  Seal{key, "verdict", hello.challenge, channel.binding()}.send(channel, encode(verdict));
}

}  // namespace plaza::cluster

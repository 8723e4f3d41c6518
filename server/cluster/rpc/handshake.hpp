#pragma once

// How two nodes prove to each other that they have the cluster's key, without sending it. Each
// signs the other's random challenge together with the TLS session, so a recording is of no use,
// and a certificate needs no authority. The one that dialled goes first, so a stranger is shown
// nothing signed. Use these on the channel's strand.

#include "cluster/rpc/channel.hpp"

namespace plaza::cluster {

/// Of the messages between nodes: see messages.hpp.
struct Versions {
  int own = 0;
  /// The oldest that the node can talk with.
  int oldest = 0;

  [[nodiscard]] bool suits(const Versions& other) const {
    return own >= other.oldest && other.own >= oldest;
  }
};

struct Hello {
  Versions versions;
  NodeId from{};
  Address address;
  NodeId to{};
  std::string challenge;
};

enum class Verdict : std::uint8_t { welcome, expelled, other_version, other_node };

/// Nothing where the other end doesn't answer, or lacks the key.
[[nodiscard]] Async<std::optional<Verdict>> say_hello(Channel& channel, std::string key,
                                                      Hello hello);

/// Likewise. A hello must be answered.
[[nodiscard]] Async<std::optional<Hello>> hear_hello(Channel& channel, std::string key);
void answer_hello(Channel& channel, std::string_view key, const Hello& hello, Verdict verdict);

}  // namespace plaza::cluster

#pragma once

// Channels over the port that a node serves, plain or in TLS.

#include "cluster/rpc/channel.hpp"

namespace plaza::net {
class Transport;
}

namespace plaza::cluster {

/// What a node asks for in the Upgrade header.
inline constexpr std::string_view upgrade_name = "plaza-node";

/// A Dial.
[[nodiscard]] Async<Dialled> dial_tcp(runtime::Strand strand, Address address, Time deadline);
/// The other end of that.
[[nodiscard]] std::shared_ptr<Channel> accept_tcp(std::shared_ptr<net::Transport> transport);

}  // namespace plaza::cluster

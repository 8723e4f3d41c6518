#pragma once

// All that nodes say to one another, beside a relayed socket's packets.

#include "cluster/rpc/handshake.hpp"
#include "placement/placement.hpp"

namespace plaza::cluster {

/// Raise `own` with each change to these messages or to what they hold. Adding a field or a kind of
/// message at the end lets an upgrade roll. For any other change, raise `oldest` to `own`.
inline constexpr Versions message_versions{.own = 6, .oldest = 6};

/// Its reply also says that all that was sent before it has arrived.
struct Ping {
  using Reply = Nothing;
};

/// What came of asking one node to answer a call. With nothing set, start again.
struct Attempt {
  std::optional<placement::Reply> reply;
  std::optional<Error> error;
  /// Ask that node.
  NodeId elsewhere{};
};

struct Forward {
  using Reply = Attempt;
  placement::Call call;
  /// Claim the subject if it is free. Otherwise you were only guessed to have it.
  bool insist = false;
  /// For a hand-over: take the subject if my claim still has this epoch.
  std::optional<std::int64_t> handed_epoch;
};

/// For when the database is away.
struct FindOwner {
  /// The node that answers, if it is the owner.
  using Reply = NodeId;
  placement::Subject subject;
};

/// Read what has changed in the database.
struct CatchUp {
  using Reply = Nothing;
};

struct CompareMaps {
  /// A digest by room, unless all are the same as the caller's.
  using Reply = std::optional<std::map<std::string, std::string>>;
  std::string digest_of_all;
};

/// To a gateway: send this socket's requests to me, under this number.
struct Bind {
  /// False if the socket has ended.
  using Reply = bool;
  std::int64_t socket = 0;
  std::int64_t binding = 0;
};

using Message = std::variant<Ping, Forward, FindOwner, CatchUp, CompareMaps, Bind>;
using Answer = std::variant<Nothing, Attempt, NodeId, CompareMaps::Reply, bool>;

/// A gateway keeps the shared bytes of so many latest numbers.
inline constexpr std::size_t shared_bytes_kept = 8;

/// What a packet of the kind `shared_frame` holds.
struct SharedFrame {
  std::string before;
  std::int64_t shared = 0;
  std::string after;
};

/// What a packet of the kind `request` holds.
struct RelayedRequest {
  protocol::RequestId re;
  protocol::RoomRequest request;
};

}  // namespace plaza::cluster

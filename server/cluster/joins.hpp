#pragma once

#include "cluster/custody.hpp"
#include "cluster/ownership.hpp"
#include "cluster/stand_ins.hpp"

namespace plaza::cluster {

/// Takes a join to the node that has the player already, or else to the room's owner. Each node
/// on the way puts it to its own Admission, so the rules are those of one machine.
class Joins {
 public:
  Joins(const Context& context, Ownership& ownership, Custody& custody, Gateway& gateway,
        StandIns& stand_ins);

  /// For one of this node's own clients. On success, the welcome is on its way.
  [[nodiscard]] Async<Outcome<>> join(host::Caller& caller, protocol::Request request);

 private:
  class Passage;

  [[nodiscard]] Async<Attempt> join_here(host::Caller& caller, const protocol::Request& request,
                                         bool insist);
  [[nodiscard]] Async<Attempt> join_there(NodeId node, host::Caller& caller,
                                          const protocol::Request& request, bool insist);
  [[nodiscard]] Async<Attempt> join_relayed(NodeId gateway, const JoinHere& asked);
  /// The other node that has the player whom a join would take over, if it should go there.
  [[nodiscard]] Async<Outcome<NodeId>> find_player(const protocol::Join& join, Passage& passage);

  const Context& context_;
  Ownership& ownership_;
  Custody& custody_;
  Gateway& gateway_;
  StandIns& stand_ins_;
};

}  // namespace plaza::cluster

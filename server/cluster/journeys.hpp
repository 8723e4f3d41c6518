#pragma once

#include "cluster/custody.hpp"
#include "cluster/ownership.hpp"
#include "cluster/stand_ins.hpp"

namespace plaza::cluster {

/// Takes a player from one room to another, which may be on another node. That node checks first
/// and only then takes the player over, so one who is refused stays where they are. Their socket
/// stays open throughout.
class Journeys {
 public:
  using PresencePtr = std::shared_ptr<host::Presence>;

  Journeys(const Context& context, Ownership& ownership, Custody& custody, Gateway& gateway,
           StandIns& stand_ins);

  [[nodiscard]] Async<Outcome<>> travel(PresencePtr presence, std::string room,
                                        protocol::Arrival arrival, protocol::RequestId re);

 private:
  [[nodiscard]] Async<Attempt> try_at(NodeId node, PresencePtr presence, Arrive& asked);
  [[nodiscard]] Async<Attempt> receive(Arrive& asked);
  /// Gives a traveller a presence here, in the room. False if their socket wasn't found.
  [[nodiscard]] Async<bool> settle(Traveller traveller, std::shared_ptr<host::RoomEntry> room,
                                   const Arrive& asked);

  const Context& context_;
  Ownership& ownership_;
  Custody& custody_;
  Gateway& gateway_;
  StandIns& stand_ins_;
};

}  // namespace plaza::cluster

#pragma once

#include "people/overflow.hpp"
#include "people/stays.hpp"

namespace plaza::people {

/// Takes people to rooms on any node, be it for a join, a visit, a door or a removed room. A person
/// is owned by the node of their room, so that may hand them over. Lives on the control strand.
class Travel final : public rooms::RoomListener {
 public:
  Travel(runtime::Strand control, store::Storage& storage, placement::Placement& placement,
         rooms::Catalogue& catalogue, People& people, Stays& stays, Attendance& attendance,
         identity::AddressLimits& addresses, const identity::TokenService& tokens,
         const settings::Auth& auth);

  /// Call it in the person's turn, and leave them alone afterwards. On success the welcome is on
  /// its way. One who is refused stays where they are.
  [[nodiscard]] Async<Result<>> go(Person& person, placement::Entry& entry);
  /// Likewise takes them to the default room, if theirs is gone or they may no longer be there.
  Async<> evacuate(Person& person);

  void door_reached(const RoomRef& room, const world::DoorReached& door) override;
  void moved(const RoomRef& room, const std::vector<rooms::Whereabouts>& players) override;
  void room_narrowed(const RoomRef& room) override;

 private:
  /// For one who has found the room of `wanted` full.
  [[nodiscard]] Async<Result<>> go_to_copy(Person& person, const placement::Entry& wanted,
                                           rooms::SummaryPtr full, Result<> refusal);
  [[nodiscard]] Async<Result<>> try_to_go(Person& person, placement::Entry& entry);
  [[nodiscard]] Async<Result<>> hand_over(Person& person, NodeId node, placement::Entry& entry);
  [[nodiscard]] Async<Result<>> arrive(placement::Arrive& call);
  [[nodiscard]] Async<Result<>> visit(Person& person, protocol::RequestId re,
                                      protocol::Visit& visit);
  Async<> pass_door(Person& person, RoomRef from, world::Destination to);
  [[nodiscard]] Async<Result<std::size_t>> usher(const placement::Usher& order);
  Async<> send(Person& person, RoomRef from, std::string to);

  runtime::Strand control_;
  store::Storage& storage_;
  placement::Placement& placement_;
  rooms::Catalogue& catalogue_;
  People& people_;
  Stays& stays_;
  Attendance& attendance_;
  identity::AddressLimits& addresses_;
  const settings::Auth& auth_;
  Overflow overflow_;
  /// By the full room. One at a time, or a crowd would race for each new copy.
  runtime::KeyedMutex overflowing_;
  struct Outage {
    RoomRef room;
    Time at;
    Error error;
  };
  std::optional<Outage> last_outage_;
};

}  // namespace plaza::people

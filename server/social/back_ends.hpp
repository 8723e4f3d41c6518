#pragma once

#include "people/travel.hpp"

namespace plaza::social {

/// Joins back ends to this node's rooms, or tells them which rooms there are, for as long as their
/// tokens hold. Lives on the control strand.
class BackEnds {
 public:
  BackEnds(runtime::Strand control, const settings::Auth& auth, store::Storage& storage,
           placement::Placement& placement, rooms::Catalogue& catalogue, rooms::RoomLoader& loader,
           people::People& people, people::Travel& travel, people::Authority& authority);

  /// Refuses all but back ends.
  [[nodiscard]] Async<Result<identity::Principal>> identify(const identity::Actor& actor);
  /// For a socket of this node that names no room.
  [[nodiscard]] Async<Result<>> watch_rooms(const placement::Control& call);
  /// Reads what this back end keeps of a person, after any change.
  [[nodiscard]] Async<Result<protocol::Kept>> keep(const identity::Actor& actor,
                                                   const protocol::Keep& request);

  /// Sends away those whose token has been revoked. If the store can't say, those with the suspect
  /// token must come back and show it again.
  [[nodiscard]] Async<Result<>> review(std::string suspect = {});
  /// Sends all away, to come back.
  void abandon();

 private:
  using Id = rooms::BackEndFeed::Id;

  struct Link {
    identity::Actor actor;
    identity::Principal who;
    std::shared_ptr<ClientSink> sink;
    /// Null for one that watches all its rooms.
    rooms::RoomPtr room;
    runtime::Guard hold;
    /// The rooms that it has been told of, by key.
    std::map<std::string, rooms::SummaryPtr> told;
  };

  /// Gives it a sink, and has its requests go to its room.
  [[nodiscard]] Async<Result<>> attach(Id id, Link& link, SocketId socket);
  [[nodiscard]] Async<Result<>> take_control(placement::Control& call);
  void drop(Id id, std::optional<CloseCode> code);
  void tell_of_room(Link& link, const std::string& key) const;

  void take_report(const RoomRef& room, const world::Report& report, Id id);
  Async<> transfer(people::Person& person, RoomRef from, world::Transfer order,
                   identity::Principal who);

  runtime::Strand control_;
  const settings::Auth& auth_;
  store::Storage& storage_;
  placement::Placement& placement_;
  rooms::Catalogue& catalogue_;
  rooms::RoomLoader& loader_;
  people::People& people_;
  people::Travel& travel_;
  people::Authority& authority_;
  std::map<Id, Link> links_;
  /// Those of them that have no room.
  std::set<Id> watchers_;
  Id last_id_ = 0;
};

}  // namespace plaza::social

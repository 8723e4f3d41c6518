#pragma once

#include "host/cluster.hpp"
#include "host/moderation.hpp"

namespace plaza::host {

/// Who a join turns out to be, before any room is chosen.
struct Applicant {
  Passport passport;
  store::Person person;
  /// The player that they were before a restart.
  std::optional<PlayerId> restored;
  std::vector<std::string> keys;
  /// That one, or the one that a cluster has given them; else they get a new one.
  std::optional<PlayerId> player;
};

/// Decides who comes in, and into which room. Lives on the lobby's strand.
///
/// Whatever has to be waited for comes first. The decision and its effect then follow in one go,
/// so two joins can never both take a room's last place or make twins of one person.
class Admission {
 public:
  Admission(Services& services, Rooms& rooms, Roster& roster, const Moderation& moderation,
            const Passports& passports)
      : services_{services},
        rooms_{rooms},
        roster_{roster},
        moderation_{moderation},
        passports_{passports} {}

  /// On success, the welcome is on its way, unless a later join has the player by then.
  [[nodiscard]] Async<Outcome<>> join(Caller& caller, protocol::RequestId re,
                                      const protocol::Join& join, Passage* passage = nullptr);
  [[nodiscard]] Async<Outcome<>> visit(Caller& caller, protocol::RequestId re,
                                       const protocol::Visit& visit);
  void pass_door(const std::string& from, const world::DoorReached& door);
  /// Closes a room, and takes everyone in it to the default one.
  void evacuate(const std::string& room);

  /// The room, if the visitor may enter it now.
  [[nodiscard]] Outcome<std::shared_ptr<RoomEntry>> way_into(const std::string& room,
                                                             const Visitor& visitor) const;

  /// Who is behind a bearer token: the admin token, a JWT, or a player's resume secret.
  [[nodiscard]] Async<Outcome<Visitor>> authenticate(std::string token, std::string address);

 private:
  [[nodiscard]] std::shared_ptr<Presence> holder_of(const std::optional<Stub>& stub) const;
  [[nodiscard]] Async<Outcome<Applicant>> identify(const protocol::Join& join,
                                                   const std::optional<Stub>& stub,
                                                   const Passage* passage);
  [[nodiscard]] Visitor visitor_of(const Applicant& applicant) const;
  [[nodiscard]] std::string room_for(const Applicant& applicant, const protocol::Join& join) const;
  /// Adds the room's key to `keys` if the password is right. Fails only for a wrong one.
  [[nodiscard]] Async<Outcome<>> try_password(Caller& caller, const std::string& room,
                                              const protocol::Arrival& arrival,
                                              std::vector<std::string>& keys);
  /// Returns the room, if they may join it.
  [[nodiscard]] Outcome<std::shared_ptr<RoomEntry>> vet(const Caller& caller,
                                                        const protocol::Join& join,
                                                        const Applicant& applicant,
                                                        const std::string& room_id) const;
  [[nodiscard]] Outcome<> admit(Caller& caller, protocol::RequestId re, const protocol::Join& join,
                                Applicant applicant, const std::string& room_id);
  // In a cluster.
  Async<> travel_by_door(std::shared_ptr<Presence> presence, std::string room,
                         std::string entry) const;
  Async<> travel_to_refuge(std::shared_ptr<Presence> presence);

  Services& services_;
  Rooms& rooms_;
  Roster& roster_;
  const Moderation& moderation_;
  const Passports& passports_;
  Time started_ = now();
};

}  // namespace plaza::host

#pragma once

#include "host/moderation.hpp"

namespace plaza::host {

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

  /// On success, the welcome is on its way.
  [[nodiscard]] Async<Outcome<>> join(Caller& caller, protocol::RequestId re,
                                      const protocol::Join& join);
  [[nodiscard]] Async<Outcome<>> visit(Caller& caller, protocol::RequestId re,
                                       const protocol::Visit& visit);
  void pass_door(const std::string& from, const world::DoorReached& door);
  /// Closes a room, and takes everyone in it to the default one.
  void evacuate(const std::string& room);

  /// Who is behind a bearer token: the admin token, a JWT, or a player's resume secret.
  [[nodiscard]] Async<Outcome<Visitor>> authenticate(std::string token, std::string address);

 private:
  /// Who a join turns out to be, before any room is chosen.
  struct Applicant {
    Passport passport;
    store::Person person;
    /// The player that they were before a restart.
    std::optional<PlayerId> restored;
    std::vector<std::string> keys;
  };

  [[nodiscard]] std::shared_ptr<Presence> holder_of(const std::optional<Stub>& stub) const;
  [[nodiscard]] Async<Outcome<Applicant>> identify(const protocol::Join& join,
                                                   const std::optional<Stub>& stub);
  [[nodiscard]] Visitor visitor_of(const Applicant& applicant) const;
  [[nodiscard]] std::string room_for(const Applicant& applicant, const protocol::Join& join) const;
  /// Adds the room's key to `keys` if the password is right. Fails only for a wrong one.
  [[nodiscard]] Async<Outcome<>> try_password(Caller& caller, const std::string& room,
                                              const protocol::Arrival& arrival,
                                              std::vector<std::string>& keys);
  [[nodiscard]] Outcome<std::shared_ptr<RoomEntry>> way_into(const std::string& room,
                                                             const Visitor& visitor) const;
  [[nodiscard]] Outcome<> admit(Caller& caller, protocol::RequestId re, const protocol::Join& join,
                                Applicant applicant, const std::string& room_id);

  Services& services_;
  Rooms& rooms_;
  Roster& roster_;
  const Moderation& moderation_;
  const Passports& passports_;
  Time started_ = now();
};

}  // namespace plaza::host

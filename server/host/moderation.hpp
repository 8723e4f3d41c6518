#pragma once

#include <map>

#include "host/roster.hpp"

namespace plaza::host {

/// What moderators and admins do to people. Each act is checked, stored with its entry in the
/// audit log, and only then carried out. Lives on the lobby's strand.
class Moderation {
 public:
  Moderation(Services& services, Rooms& rooms, Roster& roster,
             const std::vector<store::Sanction>& sanctions);

  /// Guests are also held to the bans on their address.
  [[nodiscard]] Outcome<> check_ban(const Visitor& visitor, const std::string& address) const;
  [[nodiscard]] Outcome<> check_mute(const std::string& person) const;
  /// Those in force.
  [[nodiscard]] std::vector<store::Sanction> sanctions() const;

  [[nodiscard]] Async<Outcome<>> impose(Visitor actor, std::string person,
                                        protocol::Measure measure);
  [[nodiscard]] Async<Outcome<>> lift(Visitor actor, std::string person, store::SanctionKind kind);
  [[nodiscard]] Async<Outcome<>> grant(Visitor actor, std::string person, Role role);
  /// Removes the person from the server, and all that is stored of them but their sanctions.
  [[nodiscard]] Async<Outcome<>> erase(Visitor actor, std::string person);
  /// To one room, or to all.
  [[nodiscard]] Async<Outcome<>> announce(Visitor actor, std::string text,
                                          std::optional<std::string> room);

  /// Logs an act on a room.
  [[nodiscard]] Async<Outcome<>> audit(const Visitor& actor, std::string action, std::string room,
                                       std::string detail);

  // The parts of the above that every node of a cluster carries out.
  void replace_sanctions(const std::vector<store::Sanction>& sanctions);
  [[nodiscard]] Async<> forget_lines(std::string person);
  void proclaim(const std::string& text, const std::optional<std::string>& room);

 private:
  using Key = std::pair<std::string, store::SanctionKind>;

  [[nodiscard]] const store::Sanction* in_force(const Key& key) const;
  /// The person as they are now, if the actor may act on them.
  [[nodiscard]] Async<Outcome<store::Person>> target(const Visitor& actor, Permission permission,
                                                     const std::string& person);
  [[nodiscard]] Async<Outcome<>> record(const store::AuditEntry& act);
  void carry_out(const std::string& person, const protocol::Sanctioned& notice);

  Services& services_;
  Rooms& rooms_;
  Roster& roster_;
  std::map<Key, store::Sanction> sanctions_;
};

}  // namespace plaza::host

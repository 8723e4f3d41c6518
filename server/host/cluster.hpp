#pragma once

// What a host needs of a cluster. One machine has none, and then none of this is called.

#include <memory>
#include <optional>
#include <string>

#include "host/access.hpp"
#include "host/desk.hpp"

namespace plaza::host {

struct Applicant;
struct Presence;

/// It is the sockets' desk, since a caller's player may be on another node. Lives on the lobby's
/// strand.
class Cluster : public Desk {
 public:
  /// Takes a player into a room on any node, if they may enter it.
  [[nodiscard]] virtual Async<Outcome<>> travel(std::shared_ptr<Presence> presence,
                                                std::string room, protocol::Arrival arrival,
                                                protocol::RequestId re) = 0;

  // On the other nodes.
  [[nodiscard]] virtual Async<std::optional<Visitor>> find(protocol::PlayerId player) = 0;
  [[nodiscard]] virtual Async<> announce(std::string text, std::optional<std::string> room) = 0;
  [[nodiscard]] virtual Async<> forget_lines(std::string person) = 0;
  /// Has them read what this one has stored.
  [[nodiscard]] virtual Async<> spread_news() = 0;
};

/// The steps that a cluster adds to one join. Where one fails, so does the join.
class Passage {
 public:
  virtual ~Passage() = default;

  /// Whether the resume secret's player was lately on a node, and is on none now.
  [[nodiscard]] virtual bool may_restore() const = 0;
  /// Makes sure that the room is this node's.
  [[nodiscard]] virtual Async<Outcome<>> reach(const std::string& room) = 0;
  /// Makes sure that no other node has the person, and gives them their player. A new one is
  /// stored with this name, look and room, so that they can resume from their first welcome on.
  [[nodiscard]] virtual Async<Outcome<>> take_over(Applicant& applicant,
                                                   store::Person arriving) = 0;
};

}  // namespace plaza::host

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/access.hpp"
#include "host/courier.hpp"
#include "host/passports.hpp"
#include "host/rooms.hpp"

namespace plaza::host {

/// A person who is on the server, from their join until they leave or can't resume any more.
struct Presence {
  PlayerId id{};
  store::Person person;
  /// What they joined with.
  Passport passport;
  std::vector<std::string> keys;
  Bucket visits;
  Bucket reports;

  /// Null once they are gone.
  std::shared_ptr<RoomEntry> room;
  std::shared_ptr<Courier> courier;

  /// Null between two sockets.
  std::shared_ptr<Link> link;
  std::string address;
  std::optional<int> sight;
  /// When that socket's join came.
  Time join_came;
  /// When a presence without a link ends.
  Time expires;

  Bucket chat;
  /// Nothing more may be stored: their data is being erased, or is another node's now.
  bool erased = false;

  [[nodiscard]] Role role() const { return std::max(person.role, passport.role); }

  [[nodiscard]] Visitor visitor() const {
    return {person.id, person.name, role(), is_member(person.id), keys, room ? room->id() : ""};
  }

  [[nodiscard]] world::Identity identity() const {
    return {person.id, person.name, person.look, role(), person.blocked};
  }

  /// Runs a task in their room, after all earlier ones. Does nothing once they are gone.
  void post(Courier::Task task) const {
    if (room) courier->send(room->live, std::move(task));
  }

  /// Sends them an event at once, in their room's order.
  void tell(protocol::Event event) const {
    post([player = id, event = std::move(event)](LiveRoom& live) {
      live.publish({event, world::Audience::only(player), player});
    });
  }
};

/// A socket, as the lobby knows it.
struct Caller {
  std::shared_ptr<Link> link;
  std::string address;
  /// Null before it has joined.
  std::shared_ptr<Presence> presence;
  Bucket guesses;
  /// When its latest join came.
  Time join_came;
  /// It has joined on another node.
  bool relayed = false;

  /// Whether the player is still there, and still this socket's.
  [[nodiscard]] bool playing() const { return presence && presence->link == link; }
};

}  // namespace plaza::host

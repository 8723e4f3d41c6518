#pragma once

#include "people/player_link.hpp"
#include "placement/calls.hpp"
#include "rooms/catalogue.hpp"

namespace plaza::people {

using identity::Principal;
using protocol::Role;

/// From a person's join until they leave, or can't resume any more.
struct Stay : placement::StayState {
  /// Null only in the middle of a turn.
  rooms::RoomPtr room;
  /// Null between two sockets.
  std::shared_ptr<PlayerLink> link;
  /// From when their attendance in this room is recorded, if it is.
  std::optional<Time> attending_since;
  /// By their room's back end.
  store::Tags lent_tags;
  /// The key of the overflow that their leader is in. The door to its room takes them there.
  std::string leaders_overflow;
  /// The last door that they have reached, while that waits for their turn.
  std::weak_ptr<std::pair<RoomRef, world::Destination>> waiting_door;
};

/// All that a person's owner knows of them, and the only copy that counts. Change it in their turn
/// only, and through People, which stores the field that changed.
struct Person {
  store::Person record;
  std::shared_ptr<Standing> standing;
  std::optional<Stay> stay;
  /// What they heard in earlier rooms. Their room has the rest.
  world::Heard heard;
  /// Between two rooms, where they were heading.
  std::optional<world::Journey> journey;
  /// When their last stay ended.
  Time left;
  /// False until the record has been read, and again where the store may know better.
  bool loaded = false;
  /// They are being handed over, so nothing more may be stored from here.
  bool departing = false;

  [[nodiscard]] const std::string& id() const { return record.account.id; }
  [[nodiscard]] PlayerId player() const { return record.account.player; }
  /// By what vouched for their session.
  [[nodiscard]] Role role() const { return role_with(voucher()); }
  [[nodiscard]] Role role_with(const store::Voucher& voucher) const {
    return std::max(record.account.role, voucher.role);
  }
  [[nodiscard]] const store::Voucher& voucher() const;
  [[nodiscard]] store::Tags tags_with(const store::Voucher& voucher) const;
  [[nodiscard]] world::Identity identity() const;
  [[nodiscard]] bool can_be_found_by(const std::string& other) const;
  [[nodiscard]] bool is_in_room_of(std::string_view owner) const {
    return stay && stay->room && stay->room->summary->is_owned_by(owner);
  }

  /// In force or not. Null if there is none.
  [[nodiscard]] const store::Sanction* sanction(store::SanctionKind kind) const;
  /// Likewise, and null for an admin.
  [[nodiscard]] const store::Sanction* mute() const;
  /// No sanction holds an admin.
  [[nodiscard]] Result<> check_free(store::SanctionKind kind, Role role, Time now) const;

  /// Call it when their role or their mute may have changed.
  void update_standing() const;

  /// Does nothing if they are in no room.
  template <class Command>
  void tell_room(Command command) const {
    if (stay && stay->room) stay->room->actor->post(std::move(command));
  }
};

}  // namespace plaza::people

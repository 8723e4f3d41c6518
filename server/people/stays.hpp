#pragma once

#include "people/absences.hpp"
#include "people/attendance.hpp"
#include "people/authority.hpp"
#include "rooms/room_loader.hpp"

namespace plaza::people {

/// Begins and ends stays in this node's rooms. Call what takes a person in that person's turn.
/// Lives on the control strand.
class Stays {
 public:
  Stays(runtime::Strand control, const settings::Settings& settings, store::Storage& storage,
        placement::Placement& placement, rooms::Catalogue& catalogue, rooms::RoomLoader& loader,
        People& people, const Authority& authority, const identity::TokenService& tokens,
        const AddressBans& bans, Attendance& attendance);

  /// Who the person would be on this way into a room.
  [[nodiscard]] Result<Principal> principal_for(const Person& person,
                                                const placement::Entry& entry) const;
  /// Puts them into a room of this node, if they may enter it. On success the welcome is on its
  /// way.
  [[nodiscard]] Async<Result<>> enter(Person& person, placement::Entry& entry);
  /// Takes them out of their room, for one on another node. Their socket stays open without `code`.
  [[nodiscard]] Async<> depart(Person& person, std::optional<CloseCode> code);
  /// Ends their stay and their session, if they have them. A socket is closed with `code`.
  [[nodiscard]] Async<> end(Person& person, protocol::LeaveReason reason,
                            CloseCode code = CloseCode::removed);

  /// Sends everyone away to resume, and stores nothing. No turn may be under way.
  void abandon();
  void stop() { absences_.clear(); }

  /// What passwords had earned in a stay that its node no longer has.
  [[nodiscard]] static std::vector<std::string> stored_keys(const store::Session& session,
                                                            std::string_view secret);

 private:
  /// In a room where nobody may share a tile, keeps one free for as long as the guard lives.
  [[nodiscard]] Async<Result<runtime::Guard>> hold_tile(const Person& person, PlayerId player,
                                                        const placement::Entry& entry);
  /// Null if the socket has ended.
  [[nodiscard]] Async<std::shared_ptr<PlayerLink>> link_to(const Person& person, PlayerId player,
                                                           SocketId socket);
  /// Also stores them, unless the session has them already.
  void add_keys(Person& person, const std::vector<std::string>& earned);
  /// Returns whether the session is a new one.
  bool log_in(Person& person, PlayerId player, const placement::Login& login);
  /// Gives the stay this socket, or none, and closes any other.
  void connect(Person& person, std::shared_ptr<PlayerLink> link);
  [[nodiscard]] std::optional<rooms::Client> client_of(const Person& person) const;
  /// Returns where they were.
  /// Takes them out of any room that they are in. The new one is yet to be told.
  [[nodiscard]] Async<world::Newcomer> move_to(rooms::RoomPtr room, Person& person,
                                               placement::Entry& entry);
  [[nodiscard]] Async<rooms::command::Leave::Reply> leave_room(Person& person, rooms::RoomPtr room,
                                                               protocol::LeaveReason reason,
                                                               std::optional<CloseCode> code);

  Async<> report_hang_up(placement::HangUp call);
  [[nodiscard]] Async<Result<>> hang_up(Person& person, placement::HangUp& call);
  Async<> end_if_overdue(Person& person);

  runtime::Strand control_;
  store::Storage& storage_;
  placement::Placement& placement_;
  rooms::Catalogue& catalogue_;
  rooms::RoomLoader& loader_;
  People& people_;
  const Authority& authority_;
  const identity::TokenService& tokens_;
  const AddressBans& bans_;
  Attendance& attendance_;
  Absences absences_;
};

}  // namespace plaza::people

#pragma once

#include "cluster/context.hpp"

namespace plaza::cluster {

/// The rooms that this node owns. Every node has every room's map, but only the owner lets anyone
/// in or changes it, and it reads the room from the store anew when it becomes the owner.
class Ownership {
  struct Room {
    bool owned = false;
    std::size_t holds = 0;
    Time used;
    /// For when the database can't be asked.
    NodeId last_owner{};
    /// Where those who came last were sent.
    Attempt way;
    Time way_holds_until;
    host::Turns turns;
  };
  struct LetGo {
    void operator()(Room* room) const;
  };

 public:
  /// Keeps a room from being released.
  struct Hold {
    /// It ends when the node loses its lease, so look again after waiting for anything.
    [[nodiscard]] explicit operator bool() const { return room && room->owned; }

    std::unique_ptr<Room, LetGo> room;
  };

  explicit Ownership(const Context& context);

  /// Claims the room if it is free, unless this node is loaded and need not `insist`. Where the
  /// room isn't here afterwards, returns what to do instead.
  [[nodiscard]] Async<tl::expected<Hold, Attempt>> hold(std::string id, bool insist);
  /// Reads a room that another node has changed.
  [[nodiscard]] Async<Outcome<>> refresh(std::string id);

  void see_members(std::vector<Member> members) { members_ = std::move(members); }
  /// Releases the rooms that have been empty and unused since then.
  [[nodiscard]] Async<> release_idle(Time since);
  void lose_all();
  [[nodiscard]] std::size_t owned() const;

 private:
  /// Returns what to do instead, unless the room is this node's afterwards.
  [[nodiscard]] Async<std::optional<Attempt>> claim(const std::string& id, Room& room, bool insist);
  /// None unless this one is loaded, and another less so.
  [[nodiscard]] NodeId lighter_node() const;
  /// Asks the other nodes, for when the database is away.
  [[nodiscard]] Async<NodeId> find_owner(const std::string& id) const;
  [[nodiscard]] bool has_players(const std::string& id) const;
  [[nodiscard]] bool is_idle(const std::string& id, Time since) const;

  const Context& context_;
  std::map<std::string, Room> rooms_;
  std::vector<Member> members_;
};

}  // namespace plaza::cluster

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "world/chat.hpp"
#include "world/doors.hpp"
#include "world/heat.hpp"
#include "world/walking.hpp"

namespace plaza::world {

struct Newcomer {
  PlayerId id{};
  Identity identity;
  protocol::Arrival arrival;
  /// How many tiles they ask to see; nothing for the whole room.
  std::optional<int> sight;
};

/// The rules of one room. Each change takes the time, which must not run backwards, first does
/// what was due by then, and returns all the consequences.
///
/// A change for a player who isn't here does nothing, as they may have left while it was on its
/// way.
class Room {
 public:
  Room(std::shared_ptr<const Plan> plan, nav::Snapshot snapshot, std::vector<Remark> history = {});
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  /// Tells the others. The newcomer needs welcome().
  [[nodiscard]] Effects enter(Time now, Newcomer newcomer);
  /// The player has a new socket, which needs welcome().
  [[nodiscard]] Effects resume(Time now, PlayerId id, std::optional<int> sight);
  [[nodiscard]] Effects leave(Time now, PlayerId id, protocol::LeaveReason reason);

  /// Takes the requests that concern this room alone, and ignores the rest.
  [[nodiscard]] Effects request(Time now, PlayerId id, const protocol::Request& request);
  [[nodiscard]] Effects searched(Time now, PlayerId id, std::uint64_t ticket, nav::Result result);
  /// Tells everyone, unless only whom the player blocks has changed.
  [[nodiscard]] Effects identify(Time now, PlayerId id, Identity identity);
  [[nodiscard]] Effects change_profile(Time now, PlayerId id, RequestId re, Identity identity);
  [[nodiscard]] Effects change_blocks(Time now, PlayerId id, RequestId re, Identity identity);
  [[nodiscard]] Effects whisper_to(Time now, PlayerId id, Remark whisper);

  /// `snapshot` differs from the last one in these tiles only.
  [[nodiscard]] Effects edit(Time now, nav::Snapshot snapshot,
                             std::vector<protocol::EditedTile> tiles);
  /// The room has another map or other rules, on which old tiles lie further by `shift`. Everyone
  /// needs welcome(), before the effects. Call advance() first, to keep older effects apart.
  [[nodiscard]] Effects rebuild(std::shared_ptr<const Plan> plan, nav::Snapshot snapshot,
                                Tile shift);
  /// The same grid, with more tables.
  void use_tables(nav::Snapshot snapshot) { stage_.snapshot = std::move(snapshot); }
  void forget(const std::string& person) { chat_.forget(person); }

  [[nodiscard]] Effects advance(Time now);
  /// When advance() next has something to do.
  [[nodiscard]] std::optional<Time> next_deadline() const { return stage_.agenda.next(); }

  /// All of a welcome that the rules know.
  [[nodiscard]] protocol::Welcome welcome(PlayerId id) const;
  [[nodiscard]] const std::unordered_map<PlayerId, Player>& players() const {
    return stage_.players;
  }
  [[nodiscard]] const Chat& chat() const { return chat_; }
  [[nodiscard]] Heat heat(Time now) const;

 private:
  void catch_up(Time now);
  /// Catches up, and changes a player who is here.
  Effects with(Time now, PlayerId id, const auto& change);
  void begin(Player& player, NewWalk next);
  [[nodiscard]] std::vector<PlayerId> blocked_by(const Player& player) const;

  Stage stage_;
  Spots spots_{stage_};
  Seats seats_{stage_, spots_};
  Doors doors_{stage_};
  Sight sight_{stage_};
  Chat chat_{stage_, sight_};
  Walking walking_;
  Heat heat_;
};

}  // namespace plaza::world

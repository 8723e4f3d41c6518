#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "protocol/traits.hpp"
#include "world/arrivals.hpp"
#include "world/calls.hpp"
#include "world/chat.hpp"
#include "world/contacts.hpp"
#include "world/crossings.hpp"
#include "world/game.hpp"
#include "world/heat.hpp"
#include "world/landing.hpp"

namespace plaza::world {

struct Newcomer {
  PlayerId id{};
  Identity identity;
  WayIn way;
  /// How many tiles they ask to see; nothing for the whole room.
  std::optional<int> sight;
  Heard heard;
  std::optional<Journey> journey;
  /// For one who has only taken the stairs.
  GameState game;
  /// See Player.
  Time doors_open_at;
};

/// Where a player stands.
struct Footing {
  Tile tile;
  std::optional<Destination> door;
  bool frozen = false;
};

/// The rules of one room. Each change takes the time, which must not run backwards, first does
/// what was due by then, and returns all the consequences.
///
/// A change for a player who isn't here does nothing, as they may have left while it was on its
/// way.
class Room final : Walking::Listener, Cast {
 public:
  /// Characters' ids lie above this, and so above all people's.
  static constexpr std::int64_t character_ids = std::int64_t{1} << 40;
  /// What back ends want to be told.
  enum class Watch { nothing, walks, contacts };

  Room(std::shared_ptr<const Plan> plan, nav::Snapshot snapshot, const Heat::Sparse& heat = {},
       PlayerId last_character = PlayerId{character_ids});
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  /// Before enter() in a solid room: keeps a tile for them, or sets `held` to false if none is
  /// free.
  [[nodiscard]] Effects hold_tile(Time now, const Newcomer& newcomer, bool& held);
  /// For one who won't enter after all.
  void release_tile(PlayerId id);
  /// Tells the others. The newcomer needs welcome().
  [[nodiscard]] Effects enter(Time now, Newcomer newcomer);
  /// The player has a new socket, which needs welcome().
  [[nodiscard]] Effects resume(Time now, PlayerId id, std::optional<int> sight);
  /// Any journey that they are on is put into `journey`.
  [[nodiscard]] Effects leave(Time now, PlayerId id, protocol::LeaveReason reason,
                              std::optional<Journey>* journey = nullptr);

  [[nodiscard]] Effects request(Time now, PlayerId id, RequestId re,
                                const protocol::RoomRequest& request);
  [[nodiscard]] Effects searched(Time now, PlayerId id, std::uint64_t ticket, nav::Result result);
  [[nodiscard]] Effects routed(Time now, PlayerId id, std::uint64_t ticket, const Result<Leg>& leg);
  /// Tells the player, who stays on the door.
  [[nodiscard]] Effects refuse_door(Time now, PlayerId id, const Error& error);
  /// Tells everyone, unless only whom the player blocks has changed.
  [[nodiscard]] Effects identify(Time now, PlayerId id, Identity identity);
  [[nodiscard]] Effects change_profile(Time now, PlayerId id, RequestId re, Identity identity);
  [[nodiscard]] Effects change_blocks(Time now, PlayerId id, RequestId re, Identity identity);
  [[nodiscard]] Effects change_voice(Time now, PlayerId id, RequestId re, bool takes_calls);
  /// After the welcome that follows resume().
  [[nodiscard]] Effects repeat_call(Time now, PlayerId id);
  [[nodiscard]] Effects whisper_to(Time now, PlayerId id, Remark whisper);

  /// `snapshot` differs from the last one in these tiles only.
  [[nodiscard]] Effects edit(Time now, nav::Snapshot snapshot,
                             std::vector<protocol::EditedTile> tiles);
  /// The room has another map or other rules, on which old tiles lie further by `shift`. Everyone
  /// needs welcome(), before the effects. Call advance() first, to keep older effects apart.
  [[nodiscard]] Effects rebuild(std::shared_ptr<const Plan> plan, nav::Snapshot snapshot,
                                Tile shift);
  /// The same map and speed, with other rules or places.
  [[nodiscard]] Effects use_plan(Time now, std::shared_ptr<const Plan> plan);
  void use_chat_rules(ChatRules rules) { chat_.use_rules(std::move(rules)); }
  /// The same grid, with other tables.
  void use_tables(nav::Snapshot snapshot) { state_.snapshot = std::move(snapshot); }
  /// Drops all that a player has said, and tells everyone to.
  [[nodiscard]] Effects forget(Time now, PlayerId speaker);
  /// Takes up these lines in place of the chat's history.
  void recall(std::vector<Remark> history) { chat_.recall(std::move(history)); }

  /// A back end's request. Only its answer has this id.
  [[nodiscard]] Effects command(Time now, RequestId re, const protocol::RoomRequest& request);
  [[nodiscard]] Effects watch(Time now, Watch watch);
  [[nodiscard]] Effects abandon_game(Time now);
  /// The player couldn't be put into another room.
  [[nodiscard]] Effects refuse_transfer(Time now, PlayerId id, const Error& error);
  /// So many stroll about, from when the next person comes into the empty room.
  void use_bots(std::size_t count) { townsfolk_.use_bots(count); }

  /// Gives back the memory of effects that have been carried out.
  void recycle(Effects done);

  [[nodiscard]] Effects advance(Time now);
  /// When advance() next has something to do.
  [[nodiscard]] std::optional<Time> next_deadline() const { return state_.timers.next(); }

  /// All of a welcome that the rules know.
  [[nodiscard]] protocol::Welcome welcome(PlayerId id, bool with_whispers = false) const;
  [[nodiscard]] protocol::Welcome welcome_for_back_end() const;
  [[nodiscard]] const std::unordered_map<PlayerId, Player>& players() const {
    return state_.players;
  }
  [[nodiscard]] std::optional<Footing> footing_of(PlayerId id, Time now) const;
  [[nodiscard]] Heat heat(Time now) const;

 private:
  void catch_up(Time now);
  [[nodiscard]] Player player_of(const Newcomer& newcomer) const;
  /// Catches up, and changes a player who is here.
  Effects with(Time now, PlayerId id, const auto& change) {
    catch_up(now);
    if (const auto found = state_.players.find(id); found != state_.players.end())
      change(found->second);
    return std::exchange(state_.effects, {});
  }
  Player& admit(Player entering, Tile tile, std::optional<int> sight, RequestId re);
  Player* add_character(std::string name, std::string look, std::optional<Tile> at,
                        RequestId re) override;
  void dismiss(Player& player, protocol::LeaveReason reason, RequestId re) override;
  void act(Player& player, RequestId re, const protocol::RoomRequest& request) override;
  void review_clearance(Player& player, Clearance before) override;
  void set_identity(Player& player, Identity identity);
  void begin(Player& player, NewWalk next) override;
  void walk_failed(const Player& player, bool was_asked) override {
    journeys_.walk_failed(player, was_asked);
  }
  /// Takes up the gates, the capacities and the seats of a new plan.
  void follow_plan();

  RoomState state_;
  Spots spots_{state_};
  Seats seats_{state_, spots_};
  Arrivals arrivals_{state_};
  Sight sight_{state_};
  Chat chat_{state_, sight_};
  Walking walking_{state_, spots_, seats_, *this};
  Journeys journeys_{state_, walking_};
  Crossings crossings_{state_};
  Contacts contacts_{state_};
  Calls calls_{state_};
  Townsfolk townsfolk_{state_, *this, journeys_};
  Game game_{state_, *this, spots_, walking_, journeys_, townsfolk_};
  Heat heat_;
  PlayerId last_character_;
  std::unordered_map<PlayerId, Landing> held_tiles_;
};

}  // namespace plaza::world

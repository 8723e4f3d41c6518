#pragma once

#include <set>
#include <stop_token>

#include "identity/principal.hpp"
#include "rooms/map_folder.hpp"
#include "rooms/room_actor.hpp"
#include "rooms/site.hpp"
#include "rooms/templates.hpp"

namespace plaza::rooms {

/// One life of a room. While it is being opened it is in no catalogue, so nobody can find it.
struct Room {
  enum class Life {
    open,
    /// It has been removed, and its players are being taken out. Its id may be another room's.
    draining,
    gone,
  };

  SummaryPtr summary;
  /// Both are null unless it is running, which it always is while it has players or holds.
  DefinitionPtr definition;
  std::shared_ptr<RoomActor> actor;
  /// Its own together with the site's, while it is running.
  world::ChatRules chat;
  Life life = Life::open;
  /// On this node, with those who may still resume.
  std::size_t players = 0;
  std::size_t holds = 0;
  std::size_t back_ends = 0;
  /// Its back end can say that it doesn't.
  bool takes_newcomers = true;
  Time last_wanted;
  /// Its last back end may come back until then.
  Time kept_until;
  /// When it was listed, or last known to have players on any node.
  Time last_occupied;
  /// A copy that is running keeps its template running.
  runtime::Guard template_hold;
  /// For an overflow, what its template had when it was last loaded.
  std::optional<StoredState> follows;
  /// Set while its search tables are being built.
  std::optional<std::stop_source> preparing;

  /// Where its map is, unless it is an upload.
  MapFolder::Change files;
  /// Unless they are sound, the map that is running can't be loaded again. With its files gone, the
  /// room closes once it is empty.
  enum class Files { sound, broken, gone } state_of_files = Files::sound;
  /// What the store had when its summary was made, if that is known.
  std::optional<store::RoomHead> listed_by;
  /// Whether its map has been loaded, and its warnings logged.
  bool was_read = false;
  /// The revision of its map whose doors have been followed.
  std::string doors_checked_for;
  /// Of its map; empty until a cluster asks.
  std::string digest;
  world::Heat::Sparse earlier_heat;

  [[nodiscard]] const RoomRef& ref() const { return summary->ref; }
  /// For an overflow that has given up something of its own.
  void follow_anew() {
    if (follows) follows.emplace();
  }
  [[nodiscard]] bool is_running() const { return actor != nullptr; }
  [[nodiscard]] bool is_full() const { return players >= summary->capacity || !takes_newcomers; }
  /// Whether it could be unloaded.
  [[nodiscard]] bool is_idle() const {
    return is_running() && life == Life::open && players == 0 && holds == 0 && !preparing &&
           state_of_files == Files::sound;
  }
};
using RoomPtr = std::shared_ptr<Room>;

/// The rooms that there are, and the life of each. Lives on the control strand.
class Catalogue {
 public:
  /// By key.
  using Rooms = std::map<std::string, RoomPtr, std::less<>>;
  using Summaries = std::shared_ptr<const std::vector<SummaryPtr>>;

  Catalogue(const runtime::Strand& control, const settings::Settings& settings,
            const identity::TokenService& tokens, store::Storage& storage, Site& site);

  void listen(RoomListener& listener) { services_.listener = &listener; }
  void on_route_request(std::function<void(const RoomRef&, world::RouteRequest)> find_route) {
    services_.find_route = std::move(find_route);
  }
  /// It is told the key of each room that comes or goes, or whose ways or lock may have changed.
  void on_change(std::function<void(const std::string&)> changed) {
    watchers_.push_back(std::move(changed));
  }
  void keep_for_a_resume(Room& room) const;
  void on_report(decltype(ActorServices::report) report) { services_.report = std::move(report); }

  /// Null if there is none.
  [[nodiscard]] RoomPtr find(std::string_view id) const;
  [[nodiscard]] RoomPtr find(const RoomRef& ref) const;
  [[nodiscard]] Result<RoomPtr> get(std::string_view id) const;
  [[nodiscard]] const Rooms& all() const { return rooms_; }
  [[nodiscard]] const Rooms& running() const { return running_; }
  /// In the order of their keys, for use on any thread.
  [[nodiscard]] Summaries summaries() const;
  /// The id of the room for someone who names none.
  [[nodiscard]] std::string default_for(const identity::Principal& who) const;

  [[nodiscard]] const ShippedTemplates& shipped() const { return shipped_; }
  /// A room, or else a shipped template.
  [[nodiscard]] Result<SummaryPtr> template_named(std::string_view id) const;
  // Of the room or the shipped template with this key. Null if there is none.
  [[nodiscard]] SummaryPtr original(const std::string& key) const;
  /// Also null unless it is running.
  [[nodiscard]] DefinitionPtr model(const std::string& key) const;
  [[nodiscard]] std::vector<RoomPtr> copies_of(const std::string& key) const;
  [[nodiscard]] std::size_t copies() const { return copies_.size(); }

  /// The room, if they may enter it now. A session keeps its person's place in a full room.
  [[nodiscard]] Result<RoomPtr> way_into(std::string_view id, const identity::Principal& who) const;
  /// Keeps the room loaded, once it is.
  [[nodiscard]] runtime::Guard hold(const RoomPtr& room) const;
  void take_place(const RoomPtr& room);
  void leave_place(Room& room);
  [[nodiscard]] std::size_t players() const { return players_; }
  [[nodiscard]] bool is_overloaded() const;

  /// Drops a player's lines from every room, for good. False if that was done before.
  bool forget(PlayerId player);
  [[nodiscard]] bool is_forgotten(PlayerId player) const { return forgotten_.contains(player); }

  /// Changes to a room are made one after another, each on the definition of the one before.
  [[nodiscard]] Async<runtime::Guard> take_turn(std::string key) {
    return turns_.lock(std::move(key));
  }

  // In the room's turn only.

  /// Adds the room, or replaces its summary. One of another incarnation is retired.
  RoomPtr list(SummaryPtr summary);
  /// Likewise, and starts it, or rebuilds the one that is running.
  RoomPtr install(RoomDefinition definition);
  /// Returns once the room has told everyone.
  [[nodiscard]] Async<> apply_edit(RoomPtr room, EditedRoom& edited);
  /// Replaces the chat's history.
  void recall(const Room& room, const std::vector<store::ChatLine>& lines) const;
  /// Does nothing unless it is idle.
  [[nodiscard]] Async<> unload(RoomPtr room);
  void retire(const std::string& key);

  /// Makes the grids of edits.
  [[nodiscard]] runtime::Worker& grid_worker() { return grids_; }
  /// Closes every room, and reports where everyone is.
  [[nodiscard]] Async<> stop();

 private:
  /// Builds the room's missing search tables in the background, if anyone is there to need them.
  void prepare(const RoomPtr& room);
  Async<> build_tables(RoomPtr room);
  void tell_of_change(const std::string& key) const;
  RoomPtr enlist(SummaryPtr summary);
  /// Gives a copy its template's lock, and passes its own on to its copies.
  void link(Room& room);
  void close_if_drained(Room& room);
  void renew_chat_rules(Room& room) const;
  void follow_site(bool shows);

  const settings::Settings& settings_;
  const Site& site_;
  SearchPool searches_;
  runtime::Worker grids_;
  runtime::Worker tables_;
  ActorServices services_;
  Rooms rooms_;
  Rooms running_;
  const ShippedTemplates shipped_ = read_templates(settings_);
  /// The key of each copy's template, and its own.
  std::set<std::pair<std::string, std::string>> copies_;
  std::vector<std::function<void(const std::string&)>> watchers_;
  /// Null after a change.
  mutable Summaries summaries_;
  runtime::KeyedMutex turns_;
  std::set<PlayerId> forgotten_;
  std::size_t players_ = 0;
  bool stopped_ = false;
};

}  // namespace plaza::rooms

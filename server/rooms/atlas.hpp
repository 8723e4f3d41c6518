#pragma once

#include <unordered_map>

#include "identity/principal.hpp"
#include "plaza/nav/search.hpp"
#include "rooms/room_definition.hpp"

namespace plaza::rooms {

/// Rooms go by their keys.
struct RouteQuery {
  identity::Principal who;
  std::string from_room;
  Tile from;
  std::string to_room;
  /// Without one, wherever a door leads into that room.
  std::optional<Tile> to;
  bool to_is_tiled = false;
  bool nearest = false;
  bool through_doors = true;
  std::vector<std::string> avoid;
  /// Doors that the first leg can't end on.
  std::vector<Tile> shut_doors;
  /// Otherwise each leg has only its last tile.
  bool with_paths = false;
};

struct Route {
  struct Leg {
    std::string room;
    std::vector<Tile> path;

    static void fields(auto& self, auto&& field) {
      field("room", self.room);
      field("path", self.path);
    }
  };

  double cost = 0;
  std::vector<Leg> legs;
};

/// Finds the cheapest way across rooms: Dijkstra's search over the tiles where doors lead, priced
/// by each room's own searches. It keeps those prices, for each set of gates, until it is told to
/// forget the room. Calls block, so make them from one worker.
class Atlas {
 public:
  struct Attempt {
    /// Means nothing until it is done.
    Result<Route> route;
    /// Those that must be added first.
    std::vector<std::string> missing;
    /// It has stopped to give others a turn, and the next attempt gets further.
    bool paused = false;

    [[nodiscard]] bool is_done() const { return missing.empty() && !paused; }
  };

  /// What lasts from one attempt of a query to its next.
  struct Progress {
    /// By the chart's number, the two ends, and whether the nearest will do.
    std::map<std::tuple<std::uint64_t, int, int, int, int, bool>, nav::Result> walks;
    /// How often a room that it was pricing has changed. Each time its turns get longer, so that it
    /// finishes between a builder's edits.
    int setbacks = 0;
  };

  /// `rooms` is in the order of their keys.
  [[nodiscard]] Attempt find(const RouteQuery& query, Progress& progress,
                             std::span<const SummaryPtr> rooms, const settings::Auth& auth);
  void add(const RoomDefinition& room);
  void forget(const std::string& key);
  /// Starts over if it has grown too large.
  void trim();

 private:
  class Expedition;
  struct Arrival;

  /// The cheapest way to one destination's doors.
  struct Crossing {
    Tile door;
    double cost = 0;
    std::pair<const world::Destination, Arrival>* to = nullptr;
    /// Empty until it is wanted.
    std::vector<Tile> path;
  };

  /// A node of the search. All crossings to it point at it, so that following one looks nothing up.
  struct Arrival {
    /// The expedition that `cost` is of.
    std::uint64_t expedition = 0;
    double cost = 0;
    /// That of the last traveller here, for whom the rest holds. Empty if there was none.
    std::string outlook;
    Tile landing;
    std::span<Crossing> onward;
  };

  /// What it takes to search a room that may not be running.
  struct Chart {
    std::uint64_t number = 0;
    std::shared_ptr<const world::Plan> plan;
    nav::Snapshot snapshot;
    Tile origin;
    /// By which gates are closed, and the row and column where they begin.
    std::map<std::tuple<std::string, int, int>, std::vector<Crossing>> crossings;
    /// Roughly, at a byte a tile.
    std::size_t bytes = 0;
  };

  std::unordered_map<std::string, Chart> charts_;
  /// By destinations that have their room's key.
  std::map<world::Destination, Arrival> arrivals_;
  std::uint64_t expeditions_ = 0;
  std::uint64_t charted_ = 0;
  std::size_t bytes_ = 0;
  nav::Search search_;
};

}  // namespace plaza::rooms

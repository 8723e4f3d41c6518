#pragma once

#include <chrono>
#include <cstddef>
#include <variant>
#include <vector>

#include "plaza/nav/observer.hpp"
#include "plaza/nav/search.hpp"

namespace plaza::lab {

/// A visit opens a tile or lowers its g; a bare tile is closed.
using Event = std::variant<nav::Visit, nav::Tile>;

/// One run of A*.
struct Phase {
  nav::Stage stage = nav::Stage::steps;
  std::vector<Event> events;
};

/// What a search did, in order, and how long it takes when nobody watches.
struct Trace {
  using Micros = std::chrono::duration<double, std::micro>;

  nav::Result result;
  std::vector<Phase> phases;
  /// Whether events are missing from the end. All else is whole.
  bool truncated = false;
  std::vector<nav::Tile> coarse_path;
  std::vector<nav::Cluster> corridor;
  Micros prepare_time{};
  Micros search_time{};
};

/// Builds the snapshot's tables, records the search, and then times it without the observer.
[[nodiscard]] Trace trace_search(const nav::Snapshot& snapshot, const nav::Query& query,
                                 std::size_t most_events);

}  // namespace plaza::lab

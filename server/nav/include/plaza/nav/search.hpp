#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <stop_token>
#include <vector>

#include "plaza/nav/snapshot.hpp"

namespace plaza::nav {

class Observer;

struct Query {
  Tile from;
  Tile to;
  /// A blocked or cut-off goal becomes the reachable tile closest to it in a straight line: the
  /// cheapest to reach among equally close ones.
  bool nearest = false;
  Terrain terrain = Terrain::cheapest;
  /// The most expansions to spend.
  std::size_t budget = std::numeric_limits<std::size_t>::max();
  std::stop_token cancel;
};

enum class Status { found, no_path, out_of_bounds, blocked_start, over_budget, cancelled };

struct Result {
  Status status = Status::no_path;
  /// Every tile from start to goal; empty unless found.
  std::vector<Tile> path;
  /// By the true factors, whatever the terrain policy.
  double cost = 0;
  std::size_t expanded = 0;
  std::size_t peak_open = 0;
};

/// Finds cheapest paths. Holds only scratch memory, so keep one a thread: once that has grown
/// to fit its queries, it allocates only the result.
class Search {
 public:
  Search();
  Search(Search&&) noexcept;
  Search& operator=(Search&&) noexcept;
  ~Search();

  [[nodiscard]] Result find(const Snapshot& snapshot, const Query& query);
  /// The same search with the same result, told step by step.
  [[nodiscard]] Result find(const Snapshot& snapshot, const Query& query, Observer& observer);
  /// With the default method and no tables.
  [[nodiscard]] Result find(const Grid& grid, const Query& query);

  /// Takes all the scratch memory for this snapshot now. Otherwise the system hands it over page
  /// by page, as searches first touch it.
  void reserve(const Snapshot& snapshot);

 private:
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace plaza::nav

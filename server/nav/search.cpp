#include "plaza/nav/search.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "astar.hpp"
#include "cluster_space.hpp"
#include "corridor.hpp"
#include "jump_space.hpp"
#include "legs.hpp"
#include "step_space.hpp"
#include "tables.hpp"
#include "two_way_search.hpp"

namespace plaza::nav {

struct Search::Scratch {
  Labels labels;
  OpenList open;
  TwoWayScratch two_way;
  Legs legs;
  Legs best_legs;
  std::vector<Tile> goals;
  GoalLinks goal_links;
  ClusterEnd from;
  ClusterEnd to;
  std::vector<Tile> coarse_path;
  Corridor corridor;
};

namespace {

/// Ends at most this many clusters apart are searched exactly.
constexpr int near_clusters = 2;
constexpr int least_jump_range = 64;

double price_floor(const Grid& grid, const Query& query) {
  if (query.terrain != Terrain::stay) return 0;
  const double factor = grid.factor(query.from);
  return factor > 1 ? factor : 0;
}

/// Answers one query whose start is walkable.
template <class Scratch, class Watcher>
class QueryRunner {
 public:
  QueryRunner(Scratch& scratch, const Snapshot& snapshot, const Query& query, Watcher& watcher)
      : scratch_{scratch},
        snapshot_{snapshot},
        query_{query},
        watcher_{watcher},
        grid_{snapshot.grid().data()},
        heuristic_{snapshot.method().heuristic},
        pricing_{grid_, price_floor(snapshot.grid(), query)},
        budget_{query.budget, query.cancel} {}

  Result find() {
    const auto region = grid_.regions->of(grid_.layout.cell(query_.from));
    Result result;
    if (snapshot_.grid().region(query_.to) == region) {
      result.status = route_to(query_.to);
    } else if (query_.nearest) {
      grid_.regions->find_closest(query_.to, region, scratch_.goals);
      result.status = route_to_cheapest(scratch_.goals);
    }
    if (result.status == Status::found) {
      scratch_.legs.straighten(pricing_);
      result.path = scratch_.legs.tiles();
      result.cost = scratch_.legs.true_cost(grid_);
    }
    result.expanded = budget_.expanded;
    result.peak_open = budget_.peak_open;
    return result;
  }

 private:
  Status route_to_cheapest(std::vector<Tile>& goals) {
    const GeometricEstimate at_least{Heuristic::octile, pricing_.lowest(), query_.from};
    std::ranges::sort(goals, {}, [&](Tile goal) {
      return std::pair{at_least(goal), grid_.layout.cell(goal)};
    });
    Cost best = std::numeric_limits<Cost>::max();
    for (const Tile goal : goals) {
      if (at_least(goal) >= best) break;
      if (const Status status = route_to(goal); status != Status::found) return status;
      if (const Cost price = scratch_.legs.price(pricing_); price < best) {
        best = price;
        std::swap(scratch_.legs, scratch_.best_legs);
      }
    }
    std::swap(scratch_.legs, scratch_.best_legs);
    return Status::found;
  }

  /// Leaves the path to a reachable goal in `scratch_.legs`, by the best means at hand.
  Status route_to(Tile goal) {
    const Snapshot::Tables* const tables = snapshot_.tables();
    const Algorithm asked = snapshot_.method().algorithm;
    if (pricing_.uniform() && (asked == Algorithm::automatic || asked == Algorithm::jps)) {
      if (tables == nullptr || !tables->jumps) return by_jumps(goal, ScannedJumps{grid_}, nullptr);
      const auto& landmarks = tables->jump_landmarks;
      return by_jumps(goal, *tables->jumps, landmarks ? &*landmarks : nullptr);
    }
    if (tables != nullptr && tables->tile_landmarks) {
      if (asked == Algorithm::automatic) return from_both_ends(goal, *tables->tile_landmarks);
      return by_steps(goal,
                      TileLandmarks::Guide{*tables->tile_landmarks, grid_.layout.cell(query_.from),
                                           grid_.layout.cell(goal)});
    }
    // Gates know the true factors only. Between near tiles, going by them can be a large detour.
    if (tables != nullptr && tables->clusters && !pricing_.raises_any() &&
        steps_to(goal) > near_clusters * snapshot_.method().cluster_size) {
      return by_clusters(goal, *tables->clusters);
    }
    return by_steps(goal, Unguided{});
  }

  template <class Guide>
  Status by_steps(Tile goal, const Guide& guide) {
    StepSpace space{pricing_, heuristic_, query_.from, goal, guide};
    const Status status = run(space);
    if (status == Status::found) space.trace(scratch_.labels, scratch_.legs);
    return status;
  }

  Status from_both_ends(Tile goal, const TileLandmarks& landmarks) {
    const TwoWayEstimate estimate{pricing_, heuristic_, query_.from, goal, landmarks};
    TwoWaySearch search{pricing_, estimate, query_.from, goal, scratch_.two_way, watcher_};
    const Status status = search.run(budget_);
    if (status == Status::found) search.trace(scratch_.legs);
    return status;
  }

  /// Scans only near by at first, and starts over with a longer range if that proves too little.
  template <class Jumps>
  Status by_jumps(Tile goal, const Jumps& jumps, const JumpLandmarks* landmarks) {
    for (int range = 2 * steps_to(goal) + least_jump_range;; range *= 4) {
      const JumpQuery query{pricing_, heuristic_, query_.from, goal, range, landmarks};
      JumpSpace space{jumps, query, scratch_.goal_links};
      const Status status = run(space);
      if (status == Status::found && scratch_.labels[space.goal()].g <= space.horizon()) {
        space.trace(scratch_.labels, scratch_.legs);
        return status;
      }
      if (status == Status::over_budget || status == Status::cancelled) return status;
      if (range >= longest_side) throw std::logic_error("no jumps join two tiles of one region");
    }
  }

  Status by_clusters(Tile goal, const ClusterGraph& graph) {
    const auto link = [&](ClusterEnd& end, Tile tile, ClusterGraph::Toward toward) {
      end.tile = tile;
      end.links.clear();
      graph.link(grid_, tile, toward, scratch_.labels, scratch_.open, end.links);
    };
    link(scratch_.from, query_.from, ClusterGraph::Toward::gates);
    link(scratch_.to, goal, ClusterGraph::Toward::tile);
    ClusterSpace space{graph, scratch_.from, scratch_.to, {heuristic_, pricing_.lowest(), goal}};
    if (const Status status = run(space); status != Status::found) return status;

    space.trace(scratch_.labels, scratch_.coarse_path);
    scratch_.corridor.lay(grid_.layout, graph.clusters(), scratch_.coarse_path);
    if constexpr (is_observer<Watcher>) {
      watcher_.found_coarse_path(scratch_.coarse_path, scratch_.corridor.members());
    }
    return by_steps(goal, scratch_.corridor);
  }

  template <class Space>
  Status run(Space& space) {
    return astar(space, scratch_.labels, scratch_.open, budget_, watcher_);
  }

  [[nodiscard]] int steps_to(Tile goal) const {
    return std::max(std::abs(goal.x - query_.from.x), std::abs(goal.y - query_.from.y));
  }

  Scratch& scratch_;
  const Snapshot& snapshot_;
  const Query& query_;
  Watcher& watcher_;
  const Grid::Data& grid_;
  Heuristic heuristic_;
  Pricing pricing_;
  SearchBudget budget_;
};

template <class Scratch, class Watcher>
Result answer(Scratch& scratch, const Snapshot& snapshot, const Query& query, Watcher& watcher) {
  const Grid& grid = snapshot.grid();
  if (!grid.contains(query.from) || !grid.contains(query.to)) return {Status::out_of_bounds};
  if (!grid.walkable(query.from)) return {Status::blocked_start};
  return QueryRunner{scratch, snapshot, query, watcher}.find();
}

}  // namespace

Search::Search() : scratch_{std::make_unique<Scratch>()} {}
Search::Search(Search&&) noexcept = default;
Search& Search::operator=(Search&&) noexcept = default;
Search::~Search() = default;

Result Search::find(const Snapshot& snapshot, const Query& query) {
  NullObserver nobody;
  return answer(*scratch_, snapshot, query, nobody);
}

Result Search::find(const Snapshot& snapshot, const Query& query, Observer& observer) {
  return answer(*scratch_, snapshot, query, observer);
}

Result Search::find(const Grid& grid, const Query& query) { return find(Snapshot{grid}, query); }

void Search::reserve(const Snapshot& snapshot) {
  const std::size_t most_nodes = snapshot.grid().data().layout.cell_count() + 2;
  scratch_->labels.reserve(most_nodes);
  if (snapshot.algorithm() == Algorithm::landmarks) scratch_->two_way.labels.reserve(most_nodes);
  scratch_->goal_links.reset(most_nodes);
}

}  // namespace plaza::nav

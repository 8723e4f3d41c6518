#include "plaza/nav/search.hpp"

#include <algorithm>
#include <limits>

#include "astar.hpp"
#include "legs.hpp"
#include "step_space.hpp"

namespace plaza::nav {

struct Search::Scratch {
  Labels labels;
  OpenList open;
  Legs legs;
  Legs best_legs;
  std::vector<Tile> goals;
};

namespace {

double price_floor(const Grid& grid, const Query& query) {
  if (query.terrain != Terrain::stay) return 0;
  const double factor = grid.factor(query.from);
  return factor > 1 ? factor : 0;
}

/// Answers one query whose start is walkable.
template <class Scratch, class Watcher>
class Finder {
 public:
  Finder(Scratch& scratch, const Snapshot& snapshot, const Query& query, Watcher& watcher)
      : scratch_{scratch},
        snapshot_{snapshot},
        query_{query},
        watcher_{watcher},
        grid_{snapshot.grid().data()},
        heuristic_{snapshot.method().heuristic},
        pricing_{grid_, price_floor(snapshot.grid(), query)},
        effort_{query.budget, query.cancel} {}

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
    result.expanded = effort_.expanded;
    result.peak_open = effort_.peak_open;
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

  /// Leaves the path to a reachable goal in `scratch_.legs`.
  Status route_to(Tile goal) { return by_steps(goal, Unguided{}); }

  template <class Guide>
  Status by_steps(Tile goal, const Guide& guide) {
    StepSpace space{pricing_, heuristic_, query_.from, goal, guide};
    const Status status = astar(space, scratch_.labels, scratch_.open, effort_, watcher_);
    if (status != Status::found) return status;
    scratch_.legs.reset(goal);
    for (Node node = space.goal(); node != space.start(); node = scratch_.labels[node].parent) {
      scratch_.legs.prepend({scratch_.labels[node].arrival, 1});
    }
    return status;
  }

  Scratch& scratch_;
  const Snapshot& snapshot_;
  const Query& query_;
  Watcher& watcher_;
  const Grid::Data& grid_;
  Heuristic heuristic_;
  Pricing pricing_;
  Effort effort_;
};

template <class Scratch, class Watcher>
Result answer(Scratch& scratch, const Snapshot& snapshot, const Query& query, Watcher& watcher) {
  const Grid& grid = snapshot.grid();
  if (!grid.contains(query.from) || !grid.contains(query.to)) return {Status::out_of_bounds};
  if (!grid.walkable(query.from)) return {Status::blocked_start};
  return Finder{scratch, snapshot, query, watcher}.find();
}

}  // namespace

Search::Search() : scratch_{std::make_unique<Scratch>()} {}
Search::Search(Search&&) noexcept = default;
Search& Search::operator=(Search&&) noexcept = default;
Search::~Search() = default;

Result Search::find(const Snapshot& snapshot, const Query& query) {
  Unobserved nobody;
  return answer(*scratch_, snapshot, query, nobody);
}

Result Search::find(const Snapshot& snapshot, const Query& query, Observer& observer) {
  return answer(*scratch_, snapshot, query, observer);
}

Result Search::find(const Grid& grid, const Query& query) { return find(Snapshot{grid}, query); }

void Search::reserve(const Snapshot& snapshot) {
  scratch_->labels.reserve(snapshot.grid().data().layout.cell_count());
}

}  // namespace plaza::nav

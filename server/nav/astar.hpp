#pragma once

#include <array>

#include "front.hpp"

namespace plaza::nav {

/// On Status::found, the parents in `labels` lead from goal to start.
template <class Space, class Watcher, class Open>
[[gnu::flatten]] Status astar(Space& space, Labels& labels, Open& open, Effort& effort,
                              Watcher& watcher) {
  labels.begin_run(space.node_count());
  if constexpr (is_observer<Watcher>) watcher.began(Space::stage);
  Front front{space, labels, open, watcher};
  while (front.open_count() > 0) {
    if (const auto refusal = effort.spend(front.open_count())) return *refusal;
    const Node node = front.pop().node;
    front.close(node);
    if (node == space.goal()) return Status::found;
    front.expand(node);
  }
  return Status::no_path;
}

/// Spreads from start and goal in turn, until no way can be cheaper than the best at which the two
/// have met. The ends must be joined, and at each tile the halves' estimates must sum to
/// `space.estimate_sum()`.
template <class Space, class Watcher>
[[gnu::flatten]] Status astar_both_ways(Space& space, Labels& labels, std::array<OpenList, 2>& open,
                                        Effort& effort, Watcher& watcher) {
  labels.begin_run(space.node_count());
  if constexpr (is_observer<Watcher>) watcher.began(Space::stage);
  std::array halves{space.forwards(), space.backwards()};
  std::array fronts{Front{halves[0], labels, open[0], watcher},
                    Front{halves[1], labels, open[1], watcher}};
  std::array best{fronts[0].pop(), fronts[1].pop()};
  for (std::size_t side = 0;
       best[0].f + best[1].f - space.estimate_sum() < space.cheapest_meeting(); side ^= 1) {
    if (const auto refusal = effort.spend(fronts[0].open_count() + fronts[1].open_count())) {
      return *refusal;
    }
    fronts[side].close(best[side].node);
    fronts[side].expand(best[side].node);
    if (fronts[side].open_count() == 0) break;
    best[side] = fronts[side].pop();
    // Memory has the other front's turn to answer in.
    space.prefetch_around(best[side].node);
  }
  return Status::found;
}

}  // namespace plaza::nav

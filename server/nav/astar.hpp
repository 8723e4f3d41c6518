#pragma once

#include <array>

#include "frontier.hpp"

namespace plaza::nav {

/// On Status::found, the parents in `labels` lead from goal to start.
template <class Space, class Watcher, class Open>
[[gnu::flatten]] Status astar(Space& space, Labels& labels, Open& open, SearchBudget& budget,
                              Watcher& watcher) {
  labels.begin_run(space.node_count());
  if constexpr (is_observer<Watcher>) watcher.began(Space::stage);
  Frontier frontier{space, labels, open, watcher};
  while (frontier.open_count() > 0) {
    if (const auto refusal = budget.spend(frontier.open_count())) return *refusal;
    const Node node = frontier.pop().node;
    frontier.close(node);
    if (node == space.goal()) return Status::found;
    frontier.expand(node);
  }
  return Status::no_path;
}

/// Spreads from start and goal in turn, until no way can be cheaper than the best at which the two
/// have met. The ends must be joined, and at each tile the halves' estimates must sum to
/// `space.estimate_sum()`.
template <class Space, class Watcher>
[[gnu::flatten]] Status astar_both_ways(Space& space, Labels& labels, std::array<OpenList, 2>& open,
                                        SearchBudget& budget, Watcher& watcher) {
  labels.begin_run(space.node_count());
  if constexpr (is_observer<Watcher>) watcher.began(Space::stage);
  std::array halves{space.forwards(), space.backwards()};
  std::array frontiers{Frontier{halves[0], labels, open[0], watcher},
                       Frontier{halves[1], labels, open[1], watcher}};
  std::array best{frontiers[0].pop(), frontiers[1].pop()};
  for (std::size_t side = 0;
       best[0].f + best[1].f - space.estimate_sum() < space.cheapest_meeting(); side ^= 1) {
    if (const auto refusal = budget.spend(frontiers[0].open_count() + frontiers[1].open_count())) {
      return *refusal;
    }
    frontiers[side].close(best[side].node);
    frontiers[side].expand(best[side].node);
    if (frontiers[side].open_count() == 0) break;
    best[side] = frontiers[side].pop();
    // The prefetch completes during the other frontier's turn.
    space.prefetch_around(best[side].node);
  }
  return Status::found;
}

}  // namespace plaza::nav

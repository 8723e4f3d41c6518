#pragma once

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

}  // namespace plaza::nav

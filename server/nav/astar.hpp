#pragma once

#include <algorithm>
#include <cstddef>
#include <stop_token>
#include <type_traits>

#include "labels.hpp"
#include "open_list.hpp"
#include "plaza/nav/observer.hpp"
#include "plaza/nav/search.hpp"

namespace plaza::nav {

/// The limits of one query, and what all its runs of A* have spent.
struct Effort {
  std::size_t budget;
  const std::stop_token& cancel;
  std::size_t expanded = 0;
  std::size_t peak_open = 0;
};

/// Stands in for an Observer, and leaves no trace in the compiled loop.
struct Unobserved {};

template <class Watcher>
inline constexpr bool is_observer = !std::is_same_v<Watcher, Unobserved>;

/// The one search loop. On Status::found, the parents in `labels` lead from goal to start.
///
/// A Space is a graph with a heuristic. It has:
/// - `stage`, `node_count()`, `start()`, `goal()` and `estimate_at_start()`;
/// - `expand(node, arrival, reach)`, which calls `reach(next, cost, arrival, estimate)` for each
///   successor. `estimate` is a function, since most successors turn out not to need it;
/// - `tile(node)` and `in_tiles(cost)`, for observers;
/// - optionally `horizon()`, the highest f worth opening.
template <class Space, class Watcher, class Open>
Status astar(Space& space, Labels& labels, Open& open, Effort& effort, Watcher& watcher) {
  const std::uint32_t run = labels.begin_run(space.node_count());
  Label* const label_of = labels.data();
  const Node goal = space.goal();
  std::size_t open_count = 0;

  const auto enqueue = [&](Node node, Node parent, unsigned arrival, Cost g, Cost h) {
    const bool is_new = label_of[node].run != run;
    label_of[node] = {g, run, parent, arrival, false};
    open.push(node, g + h, h);
    open_count += is_new;
    if constexpr (is_observer<Watcher>) {
      const Visit visit{space.tile(node), space.tile(parent), space.in_tiles(g), space.in_tiles(h)};
      is_new ? watcher.opened(visit) : watcher.updated(visit);
    }
  };

  if constexpr (is_observer<Watcher>) watcher.began(Space::stage);
  open.clear();
  enqueue(space.start(), space.start(), from_nowhere, 0, space.estimate_at_start());

  constexpr std::size_t expansions_between_cancel_checks = 256;
  while (open_count > 0) {
    const Node node = open.pop();
    Label& label = label_of[node];
    if (label.closed) continue;  // An entry that a cheaper one overtook.

    effort.peak_open = std::max(effort.peak_open, open_count);
    if (effort.expanded == effort.budget) return Status::over_budget;
    if (effort.expanded % expansions_between_cancel_checks == 0 && effort.cancel.stop_requested()) {
      return Status::cancelled;
    }
    ++effort.expanded;
    --open_count;
    label.closed = true;
    if constexpr (is_observer<Watcher>) watcher.closed(space.tile(node));
    if (node == goal) return Status::found;

    const Cost g = label.g;
    space.expand(node, label.arrival, [&](Node next, Cost cost, unsigned arrival, auto estimate) {
      const Label& known = label_of[next];
      if (known.run == run && (known.g <= g + cost || known.closed)) return;
      const Cost h = estimate();
      if constexpr (requires { space.horizon(); }) {
        if (g + cost + h > space.horizon()) return;
      }
      enqueue(next, node, arrival, g + cost, h);
    });
  }
  return Status::no_path;
}

}  // namespace plaza::nav

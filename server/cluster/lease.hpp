#pragma once

#include <array>

#include "cluster/chore.hpp"
#include "cluster/custody.hpp"
#include "cluster/map_check.hpp"
#include "cluster/news.hpp"
#include "cluster/registry.hpp"

namespace plaza::cluster {

/// This node's place in the cluster, on which all its claims hang. It is renewed five times in
/// its length. The node gives nothing up merely because it can't renew: only when the database or
/// another node says that the lease is gone. It then enters again, as a new node.
class Lease {
 public:
  /// `proof` shows that a node has the same secret as the others. Throws std::runtime_error.
  Lease(const Context& context, Ownership& ownership, Custody& custody, News& news,
        std::string proof);

  /// Enters the cluster, and from then on keeps the lease.
  [[nodiscard]] Async<Outcome<>> start(Address address);
  /// Frees all that the node has, for others to take at once.
  [[nodiscard]] Async<> stop();
  /// Whether it is lost, or has run out while the node hears from nobody who could say so.
  [[nodiscard]] bool is_in_doubt() const;

 private:
  [[nodiscard]] Async<Outcome<>> enter();
  [[nodiscard]] Async<Outcome<>> renew();
  void see(const Registry::View& view, const std::vector<NodeId>& known_before);
  void lose();
  void set_gauges() const;

  [[nodiscard]] Chore chore(Async<> (Lease::*task)());
  Async<> keep_lease();
  Async<> keep_links();
  Async<> keep_house();
  Async<> check_maps();

  const Context& context_;
  Ownership& ownership_;
  Custody& custody_;
  News& news_;
  MapCheck map_check_{context_};
  const std::string proof_;
  const Millis length_;
  Address address_;
  /// Used on `worker_` only.
  Registry registry_;
  host::Turns registry_turns_;
  host::Worker worker_;
  Chore renewal_ = chore(&Lease::keep_lease);
  std::array<Chore, 3> chores_{chore(&Lease::keep_links), chore(&Lease::keep_house),
                               chore(&Lease::check_maps)};

  Time renewed_;
  /// Since when it has renewed without a break; nothing while it can't.
  std::optional<Time> in_touch_since_;
  /// Those that weren't at their address since the last renewal.
  std::set<NodeId> missing_;
  NodeId oldest_{};
  std::int64_t revision_ = 0;
};

}  // namespace plaza::cluster

#pragma once

#include "cluster/ownership.hpp"

namespace plaza::cluster {

/// Keeps up with what all nodes must know. Sanctions, settings and uploads are read from the
/// database: at once where the node that changed them can say so, and else at the next renewal.
class News {
 public:
  News(const Context& context, Ownership& ownership);

  [[nodiscard]] std::int64_t revision() const { return revision_; }
  [[nodiscard]] Async<> catch_up();
  /// Has all other nodes catch up.
  [[nodiscard]] Async<> spread();

  /// Fills in each room's players on other nodes.
  [[nodiscard]] Async<> count_players();

 private:
  [[nodiscard]] Async<Outcome<>> read_sanctions();
  [[nodiscard]] Census::Reply own_players() const;

  const Context& context_;
  Ownership& ownership_;
  std::int64_t revision_;
  host::Turns catching_up_;
  host::Turns counting_;
  std::uint64_t counts_begun_ = 0;
};

}  // namespace plaza::cluster

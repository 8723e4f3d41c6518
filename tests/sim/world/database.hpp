#pragma once

#include <set>

#include "cluster/membership/registry.hpp"
#include "cluster/ownership/claims.hpp"
#include "sim/world/scheduler.hpp"
#include "store/sql/connection.hpp"

namespace plaza::sim {

/// The real store's SQL on a SQLite in memory, which outlasts the servers and fails on demand.
class Database {
 public:
  enum class Health {
    working,
    slow,
    /// Writes fail.
    full,
    down,
    /// Some commits happen, but their caller is told of a failure.
    losing_replies,
  };

  /// A server's way to the database.
  struct Line {
    bool cut = false;
  };

  Database(Scheduler& scheduler, Random& random);

  [[nodiscard]] std::unique_ptr<store::sql::Connection> connect(const Line& line);
  /// No fault touches this one.
  [[nodiscard]] store::sql::Connection& direct() { return *sqlite_; }

  Health health = Health::working;
  /// The next transaction takes this much longer.
  Millis stall_once{};
  /// As the table of nodes has them.
  std::set<NodeId> members;
  /// Those whose process is known to have ended.
  std::set<NodeId> disconnected;

 private:
  class FaultyConnection;

  Scheduler& scheduler_;
  Random& random_;
  std::unique_ptr<store::sql::Connection> sqlite_;
};

}  // namespace plaza::sim

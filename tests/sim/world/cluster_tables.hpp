#pragma once

#include "sim/world/database.hpp"

namespace plaza::sim {

/// One node's leases and claims, by the rules that PostgresRegistry and PostgresClaims follow. A
/// transaction is one step here, so no locks are needed.
class ClusterTables final : public cluster::Registry, public cluster::Claims {
 public:
  ClusterTables(Database& database, const Database::Line& line, const Scheduler& clock,
                Millis lease);

  /// See SqlStore::Fence.
  void fence(std::string_view room);
  /// The last that it entered as, whether or not it was told so.
  [[nodiscard]] NodeId entered_as() const { return entered_as_; }
  /// The last that it wrote as.
  [[nodiscard]] NodeId node() const { return node_; }

  store::StoreResult<NodeId> enter(const cluster::Address& address, std::string_view proof,
                                   Time resume_by) override;
  store::StoreResult<View> renew(NodeId node, std::size_t players, const Expulsions& expel,
                                 Time resume_by) override;
  store::StoreResult<> leave(NodeId node, Time resume_by) override;

  void write_as(NodeId node) override { node_ = node; }
  store::StoreResult<std::vector<cluster::Holding>> claim(
      std::span<const cluster::Claim> claims) override;
  store::StoreResult<> release(std::span<const cluster::Subject> subjects) override;
  std::int64_t first_revision() const override { return first_revision_; }
  store::StoreResult<std::vector<cluster::Change>> changes_since(std::int64_t revision) override;

 private:
  [[nodiscard]] cluster::Holding holding_of(const cluster::Subject& subject);
  [[nodiscard]] std::int64_t revision();
  void remove(NodeId node, Time resume_by);
  void limit_sessions(Time end);

  Database& database_;
  const Scheduler& clock_;
  const Millis lease_;
  const std::unique_ptr<store::sql::Connection> connection_;
  store::sql::Connection& db_ = database_.direct();
  const std::int64_t first_revision_ = revision();
  NodeId node_{};
  NodeId entered_as_{};
};

}  // namespace plaza::sim

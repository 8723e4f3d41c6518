#pragma once

#include <atomic>

#include "cluster/ownership/claims.hpp"
#include "store/sql/connection.hpp"

namespace plaza::cluster {

/// It shares the store's connection, so the fence is checked in each write's own transaction.
class PostgresClaims final : public Claims {
 public:
  /// Opens the database. Throws std::runtime_error.
  explicit PostgresClaims(const std::string& url);

  /// Call it once. The store must last as long as this is used.
  [[nodiscard]] std::unique_ptr<store::Store> take_store() { return std::move(store_); }
  [[nodiscard]] const std::string& connection_name() const { return connection_name_; }
  /// A random key that the cluster's nodes share.
  [[nodiscard]] const std::string& salt() const { return salt_; }

  void write_as(NodeId node) override { node_ = node; }
  store::StoreResult<std::vector<Holding>> claim(std::span<const Claim> claims) override;
  store::StoreResult<> release(std::span<const Subject> subjects) override;
  std::int64_t first_revision() const override { return first_revision_; }
  store::StoreResult<std::vector<Change>> changes_since(std::int64_t revision) override;

 private:
  static constexpr NodeId starting{-1};

  /// Throws unless this node has its lease. It can't lose it before the transaction ends.
  NodeId fence();
  void fence_room(std::string_view key);
  [[nodiscard]] std::map<Subject, Holding> holdings_of(std::span<const Claim> claims);

  store::sql::Connection* db_;
  std::unique_ptr<store::Store> store_;
  std::string connection_name_;
  std::int64_t first_revision_ = 0;
  std::string salt_;
  std::atomic<NodeId> node_ = starting;
  std::map<std::string, std::int64_t, std::less<>> room_epochs_;
};

}  // namespace plaza::cluster

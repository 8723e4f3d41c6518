#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>

#include "cluster/member.hpp"
#include "store/sql/connection.hpp"
#include "store/store.hpp"

namespace plaza::cluster {

/// Which node has each room and each person, in the database, and the fence that keeps a node
/// from storing what it doesn't have. It shares the store's connection, so call it on the store's
/// thread: a claim then follows all that was saved before it.
class Claims {
 public:
  /// Opens the database. Throws std::runtime_error.
  explicit Claims(const std::string& url);

  /// Call it once. The store must last as long as this is used.
  [[nodiscard]] std::unique_ptr<store::Store> take_store() { return std::move(store_); }
  [[nodiscard]] const std::string& connection_name() const { return connection_name_; }
  /// What changes_since() counted up to before anything was read from the store.
  [[nodiscard]] std::int64_t first_revision() const { return first_revision_; }
  /// A random key that the cluster's nodes share.
  [[nodiscard]] const std::string& salt() const { return salt_; }

  /// From now on, writes succeed only while this node has its lease. Safe from any thread.
  void write_as(NodeId node) { node_ = node; }

  struct Ownership {
    NodeId owner{};
    std::int64_t epoch = 0;
  };
  /// With `claim`, a room that no other node has becomes this one's, in a new epoch.
  [[nodiscard]] store::Outcome<Ownership> room(const std::string& id, bool claim);
  [[nodiscard]] store::Outcome<> release_room(const std::string& id);

  struct Holding {
    /// None for a person who may resume anywhere.
    NodeId node{};
    /// Zero for one who has no player.
    protocol::PlayerId player{};
    /// Differs with each claim.
    std::int64_t turn = 0;
  };
  /// For each of them, in their order.
  using Holdings = std::vector<Holding>;
  [[nodiscard]] store::Outcome<Holdings> people(const std::vector<std::string>& ids);

  /// On a person whom no other node has, or whom one gave up in the turn `surrendered`.
  struct Claim {
    std::string person;
    /// Without one, they get a new one.
    std::optional<protocol::PlayerId> player;
    std::int64_t surrendered = 0;
  };
  /// Returns who has them afterwards.
  [[nodiscard]] store::Outcome<Holdings> claim_people(const std::vector<Claim>& claims);
  [[nodiscard]] store::Outcome<> release_people(std::vector<std::string> ids);

  struct Change {
    /// Whose settings or upload have changed. Empty for the sanctions.
    std::string room;
    std::int64_t revision = 0;
  };
  /// The oldest first.
  [[nodiscard]] store::Outcome<std::vector<Change>> changes_since(std::int64_t revision);

 private:
  /// Throws unless this node has its lease. It can't lose it before the transaction ends.
  NodeId fence();
  void fence_room(std::string_view id);

  store::sql::Connection* db_;
  std::unique_ptr<store::Store> store_;
  std::string connection_name_;
  std::int64_t first_revision_ = 0;
  std::string salt_;
  /// Until it first enters the cluster, a node only makes keys and clears old rows.
  static constexpr NodeId starting{-1};
  std::atomic<NodeId> node_ = starting;
  std::map<std::string, std::int64_t, std::less<>> epochs_;
};

}  // namespace plaza::cluster

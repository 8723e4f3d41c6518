#pragma once

#include <memory>
#include <optional>

#include "cluster/member.hpp"
#include "store/postgres/connection.hpp"
#include "store/store.hpp"

namespace plaza::cluster {

/// The nodes and their leases, in the database. It has a connection of its own, so that no upload
/// holds up a renewal. Calls block.
class Registry {
 public:
  struct View {
    /// The oldest first. A node that isn't among them has lost its lease.
    std::vector<Member> members;
    /// Rises with each change that Claims::changes_since() tells of.
    std::int64_t revision = 0;
  };

  /// `writer` names the connection that the node stores through. Throws std::runtime_error.
  Registry(const std::string& url, std::string writer, protocol::Millis lease,
           protocol::Millis resume);

  /// Refuses a node whose `proof` of the secret isn't that of the running ones.
  [[nodiscard]] store::Outcome<NodeId> enter(const Address& address, std::string_view proof);
  /// With `may_expel`, it also frees all that nodes with an expired lease have held.
  [[nodiscard]] store::Outcome<View> renew(NodeId node, std::size_t players, bool may_expel);
  [[nodiscard]] store::Outcome<> leave(NodeId node);

 private:
  void expel_expired();
  void remove(NodeId node);

  store::postgres::Connection db_;
  std::string writer_;
  std::int64_t lease_ms_;
  std::int64_t resume_ms_;
};

}  // namespace plaza::cluster

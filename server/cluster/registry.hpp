#pragma once

#include <set>
#include <vector>

#include "cluster/member.hpp"
#include "settings/settings.hpp"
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
    /// How soon a lease ends unless it is renewed. Negative if one has.
    protocol::Millis first_lapse{};
  };

  /// The players that a node has.
  struct Crowd {
    std::size_t players = 0;
    protocol::PlayerId highest{};
  };

  /// Whose rooms and people a renewal frees.
  struct Expulsions {
    /// Those whose lease has ended.
    bool lapsed = false;
    /// These, which aren't at their address, if their connections to the database have ended too.
    std::set<NodeId> missing;
  };

  /// `writer` names the connection that the node stores through. Throws std::runtime_error.
  Registry(const settings::Settings& settings, std::string writer);

  /// Refuses a node whose `proof` of the secret isn't that of all nodes that haven't left.
  [[nodiscard]] store::Outcome<NodeId> enter(const Address& address, std::string_view proof);
  [[nodiscard]] store::Outcome<View> renew(NodeId node, const Crowd& crowd,
                                           const Expulsions& expel);
  [[nodiscard]] store::Outcome<> leave(NodeId node);

 private:
  void check_secret(std::string_view proof);
  void expel_all_lapsed();
  void expel_if_lapsed(NodeId node);
  void expel_if_disconnected(NodeId node);
  void expel_if(NodeId node, const std::string& condition);
  void remove(NodeId node);

  const protocol::Millis lease_;
  const protocol::Millis resume_;
  const bool replace_secret_;
  const std::string writer_;
  store::postgres::Connection db_;
};

}  // namespace plaza::cluster

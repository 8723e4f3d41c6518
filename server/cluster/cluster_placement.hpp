#pragma once

#include "cluster/membership/lease.hpp"
#include "cluster/ownership/change_sync.hpp"
#include "cluster/ownership/map_check.hpp"
#include "cluster/ownership/ownership.hpp"
#include "cluster/relay/gateway.hpp"
#include "cluster/relay/remote_clients.hpp"

namespace plaza::cluster {

/// The database and the network, as a node reaches them.
struct Backend {
  Registry& registry;
  /// The fence of the node's store.
  Claims& claims;
  Dial dial;
  /// Asked once the node listens.
  std::function<Address()> address;
  /// Makes even a poor cluster.secret unguessable without the database.
  std::string salt;
};

/// The form of Placement in which each person and each room is owned by one of several nodes. A
/// call is answered here if this node owns its subject or can claim it, and is forwarded otherwise.
class ClusterPlacement final : public placement::Placement, Lease::Holder {
 public:
  ClusterPlacement(runtime::Strand control, const settings::Settings& settings,
                   store::Storage& storage, placement::Node& node, Backend backend);

  /// Serves a node that has dialled. Runs on the channel's strand.
  [[nodiscard]] Async<> accept(std::shared_ptr<Channel> channel) {
    return mesh_.accept(std::move(channel));
  }

  Async<bool> attach(SocketId socket, const RouteMaker& make_route) override;
  NodeId self() const override { return mesh_.self(); }
  bool owns(const Subject& subject) const override { return ownership_.owns(subject); }
  bool release(const std::string& person) override;
  Async<Result<>> hand_over(NodeId node, placement::Arrive& arrive) override;
  Async<> catch_up() override { std::ignore = co_await changes_.catch_up(); }
  Async<> spread_changes() override { return changes_.spread(); }
  Async<Result<>> start() override;
  Result<> readiness() const override;
  Async<> stop() override;

 private:
  Async<Result<placement::Reply>> route(placement::Call& call) override;
  Async<bool> broadcast(placement::Call call, Taker take) override;
  bool is_serving() const override { return Placement::is_serving() && self() != NodeId::none; }

  std::size_t players() const override { return node_.players(); }
  void entered(NodeId self) override { backend_.claims.write_as(self); }
  Async<> give_up_all() override;

  /// `is_own` is false for a call that another node has forwarded.
  [[nodiscard]] Async<Attempt> try_here(Forward& forward, bool is_own);
  [[nodiscard]] Async<Attempt> try_at(NodeId node, Forward& forward);
  /// Finds the node that is to answer, and claims the subject if that is this one. None if unknown.
  [[nodiscard]] Async<Result<NodeId>> settle_owner(const Forward& forward, bool is_own);
  /// Whether a node answers now. Ask before any call that can't be taken back, since a frozen node
  /// would keep the caller waiting for a whole lease, and act on it when it wakes.
  [[nodiscard]] Async<bool> is_awake(NodeId node);
  /// Its lease can't have ended unnoticed.
  [[nodiscard]] bool surely_owns(const Subject& subject) const {
    return owns(subject) && lease_.age() < lease_.length();
  }
  /// None unless this one is loaded, and another less so.
  [[nodiscard]] NodeId lighter_node() const;

  [[nodiscard]] runtime::PeriodicTask periodically(Async<> (ClusterPlacement::*work)());
  Async<> keep_links();
  Async<> keep_house();
  Async<> reread_bans_if_nodes_changed();
  Async<> check_maps();

  runtime::Strand control_;
  const settings::Settings& settings_;
  store::Storage& storage_;
  placement::Node& node_;
  const Backend backend_;
  const std::string key_;
  Mesh mesh_;
  Lease lease_;
  Ownership ownership_{control_, storage_, backend_.claims, mesh_};
  ChangeSync changes_{storage_, backend_.claims, mesh_, node_,
                      [this](auto& room) { return surely_owns(Subject::room(room)); }};
  MapCheck map_check_{mesh_, node_};
  Gateway gateway_{mesh_, sockets()};
  RemoteClients remote_clients_{mesh_};
  /// The nodes that there were when the bans on addresses were last read.
  std::vector<NodeId> nodes_at_last_read_;
  std::array<runtime::PeriodicTask, 3> periodic_{periodically(&ClusterPlacement::keep_links),
                                                 periodically(&ClusterPlacement::keep_house),
                                                 periodically(&ClusterPlacement::check_maps)};
};

}  // namespace plaza::cluster

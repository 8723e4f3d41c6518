#pragma once

#include "cluster/membership/registry.hpp"
#include "cluster/rpc/mesh.hpp"
#include "runtime/periodic_task.hpp"

namespace plaza::cluster {

/// This node's place in the cluster, on which all its claims hang. It is renewed five times in
/// its length. The node gives nothing up merely because it can't renew: only when the database or
/// another node says that the lease is gone. It then enters again, as a new node. Lives on the
/// control strand.
class Lease {
 public:
  class Holder {
   public:
    virtual ~Holder() = default;
    [[nodiscard]] virtual std::size_t players() const = 0;
    virtual void entered(NodeId self) = 0;
    /// The node enters again only once this has ended.
    [[nodiscard]] virtual Async<> give_up_all() = 0;
  };

  /// `proof` shows that a node has the same secret as the others.
  Lease(runtime::Strand control, const settings::Settings& settings, Registry& registry, Mesh& mesh,
        Holder& holder, std::string proof);

  /// Enters the cluster, and from then on keeps the lease.
  [[nodiscard]] Async<Result<>> start(Address address);
  /// Frees all that the node has, for others to take at once.
  [[nodiscard]] Async<> stop();

  [[nodiscard]] Millis length() const { return length_; }
  /// From one renewal to the next.
  [[nodiscard]] Millis interval() const { return length_ / 5; }
  [[nodiscard]] Millis age() const { return control_.now() - renewed_; }
  /// Whether the last try to renew it succeeded.
  [[nodiscard]] bool is_in_touch() const { return in_touch_since_.has_value(); }
  /// Whether it is lost, or has run out while the node hears from nobody who could say so.
  [[nodiscard]] bool is_in_doubt() const;
  /// As of the last renewal.
  [[nodiscard]] const Registry::View& view() const { return view_; }

 private:
  [[nodiscard]] Time resume_by() const { return control_.now() + resume_; }
  [[nodiscard]] Async<Result<>> enter();
  [[nodiscard]] Async<Result<>> renew();
  void lose();
  Async<> give_up(runtime::Guard until_done);
  Async<> keep();

  runtime::Strand control_;
  const Millis length_;
  const Millis resume_;
  /// Used on `worker_` only.
  Registry& registry_;
  Mesh& mesh_;
  Holder& holder_;
  const std::string proof_;
  Address address_;

  runtime::AsyncMutex renewing_;
  runtime::WaitGroup giving_up_;
  runtime::PeriodicTask renewal_{control_, interval(), [this] { return keep(); }};
  Registry::View view_;
  /// When the last renewal that succeeded began.
  Time renewed_;
  /// Since when it has renewed without a break; nothing while it can't.
  std::optional<Time> in_touch_since_;
  /// Those that weren't at their address since the last renewal.
  std::set<NodeId> missing_;
  bool stopped_ = false;
  runtime::Worker worker_{control_.runtime()};
};

}  // namespace plaza::cluster

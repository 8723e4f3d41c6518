#pragma once

#include "cluster/ownership/claims.hpp"
#include "cluster/rpc/mesh.hpp"
#include "store/storage.hpp"

namespace plaza::cluster {

/// Keeps this node's copies of rooms and of bans on addresses up to date, by reading from the
/// database what has changed: at once where the node that changed it can say so, and else after
/// the next renewal. Lives on the control strand.
class ChangeSync {
 public:
  /// Whether a room is this node's beyond doubt, so that others can have changed only who owns it.
  using IsOwn = std::function<bool(const std::string& room)>;

  ChangeSync(store::Storage& storage, Claims& claims, Mesh& mesh, placement::Node& node,
             IsOwn is_own);

  [[nodiscard]] std::int64_t revision() const { return revision_; }
  [[nodiscard]] Async<Nothing> catch_up() { return catch_up_(); }
  /// Has all other nodes catch up.
  [[nodiscard]] Async<> spread();

 private:
  [[nodiscard]] Async<Nothing> read_changes();

  store::Storage& storage_;
  Claims& claims_;
  Mesh& mesh_;
  placement::Node& node_;
  const IsOwn is_own_;
  std::int64_t revision_ = claims_.first_revision();
  runtime::SharedCall<Nothing> catch_up_{[this] { return read_changes(); }};
};

}  // namespace plaza::cluster

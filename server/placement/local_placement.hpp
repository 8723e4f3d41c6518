#pragma once

#include "placement/placement.hpp"
#include "store/storage.hpp"

namespace plaza::placement {

/// One machine, which owns every person and every room.
class LocalPlacement final : public Placement {
 public:
  LocalPlacement(runtime::Strand control, const settings::Settings& settings,
                 store::Storage& storage)
      : control_{std::move(control)}, settings_{settings}, storage_{storage} {}

  NodeId self() const override { return NodeId{1}; }
  bool owns(const Subject& /*subject*/) const override { return true; }
  Async<Result<>> hand_over(NodeId node, Arrive& arrive) override;
  Async<> catch_up() override { co_return; }
  Async<> spread_changes() override { co_return; }
  Async<Result<>> start() override;
  Async<> stop() override { co_return; }

 private:
  Async<Result<Reply>> route(Call& call) override;
  Async<bool> broadcast(Call call, Taker take) override;

  runtime::Strand control_;
  const settings::Settings& settings_;
  store::Storage& storage_;
  /// Calls wait for start(), which would cut short a session that began before it.
  runtime::WaitGroup starting_;
  runtime::Guard not_started_ = starting_.enter();
};

}  // namespace plaza::placement

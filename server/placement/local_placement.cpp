#include "placement/local_placement.hpp"

#include <stdexcept>

namespace plaza::placement {

Async<Result<>> LocalPlacement::hand_over(NodeId /*node*/, Arrive& /*arrive*/) {
  throw std::logic_error{"One machine has no other node to hand anyone to."};
}

Async<Result<>> LocalPlacement::start() {
  const auto until_done = std::move(not_started_);
  // Whoever was connected when the server ended has lost their socket now.
  const auto end = control_.now() + to_millis(settings_.resume);
  co_return co_await storage_.call([&](store::Store& store) { return store.limit_sessions(end); });
}

Async<Result<Reply>> LocalPlacement::route(Call& call) {
  co_await starting_.wait();
  const auto turn = co_await begin(call);
  if (!turn) co_return stopping();
  co_return co_await answer(call);
}

Async<bool> LocalPlacement::broadcast(Call call, Taker take) {
  auto reply = co_await answer(call);
  if (reply) take(*reply);
  co_return reply.has_value();
}

}  // namespace plaza::placement

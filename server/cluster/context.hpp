#pragma once

#include "cluster/calls.hpp"
#include "cluster/claims.hpp"
#include "host/host.hpp"

namespace plaza::cluster {

using host::ErrorCode;
using host::Outcome;
using host::refused;

/// What all parts of a node lean on. They live on the lobby's strand.
struct Context {
  host::Host& host;
  host::Services& services;
  Claims& claims;
  Mesh& mesh;

  /// Whether the node has a lease, as far as it knows, and means to keep it.
  [[nodiscard]] bool serving() const { return mesh.self() != NodeId::none && !services.stopping; }

  /// Makes a call on the claims, on the store's thread.
  template <class Call, class Value = typename std::invoke_result_t<Call, Claims&>::value_type>
  [[nodiscard]] Async<Outcome<Value>> ask_claims(Call call) const {
    co_return co_await services.storage.call([&](store::Store&) { return call(claims); });
  }

  /// Whether a node answers now. Ask before any call that can't be taken back, since a frozen
  /// node would keep the caller waiting for a whole lease, and act on it when it wakes.
  [[nodiscard]] Async<bool> is_awake(NodeId node) const;

  /// Turns the hashes of room passwords into the ids of their rooms, and back.
  [[nodiscard]] std::vector<std::string> export_keys(const std::vector<std::string>& hashes) const;
  [[nodiscard]] std::vector<std::string> import_keys(const std::vector<std::string>& rooms) const;

  /// Tries something here, then at each node that an attempt points to, and starts again while the
  /// room is between owners, for as long as `patience`. `insist` is set at a node that was
  /// pointed to.
  using Attempter = std::function<Async<Attempt>(NodeId node, bool insist)>;
  [[nodiscard]] Async<Outcome<>> pursue(Attempter attempt, Millis patience) const;
};

/// With a last attempt, less than a client waits before it takes its socket for dead.
inline constexpr Millis longest_pursuit{4000};

[[nodiscard]] inline Attempt try_again() { return {.again = true}; }
[[nodiscard]] inline Attempt attempt_of(const Outcome<>& outcome) {
  return outcome ? Attempt{} : Attempt{outcome.error()};
}

}  // namespace plaza::cluster

#pragma once

#include "host/async.hpp"
#include "protocol/requests.hpp"

namespace plaza::host {

struct Caller;

/// Where sockets hand in their requests, on the lobby's strand.
class Desk {
 public:
  virtual ~Desk() = default;

  /// Whether a request may have to wait, as for the store or for a password to be checked. Safe
  /// from any thread.
  [[nodiscard]] virtual bool must_wait(const protocol::Request& request) const = 0;
  /// Takes a request that needs no waiting.
  virtual void take(Caller& caller, protocol::Request request) = 0;
  /// Takes any other request, and returns when the next one can follow.
  [[nodiscard]] virtual Async<> serve(Caller& caller, protocol::Request request) = 0;
  /// The caller's socket has ended, with a goodbye or without.
  virtual void hang_up(Caller& caller, bool goodbye) = 0;
};

}  // namespace plaza::host

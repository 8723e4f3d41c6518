#pragma once

#include "cluster/lease.hpp"
#include "net/http.hpp"

namespace plaza::cluster {

/// Has a call about a room answered by its owner, and one about a person by the node that they
/// are on. The node that a call comes to lets it in and reads its body first, so a stranger's
/// gets no further.
class HttpRelay {
 public:
  HttpRelay(const Context& context, Ownership& ownership, Custody& custody, News& news,
            const Lease& lease, net::Handler routes);

  /// A net::Handler.
  [[nodiscard]] Async<net::Response> answer(net::Request& request);

 private:
  [[nodiscard]] Async<net::Response> detour(net::Request& request);
  [[nodiscard]] Async<> relay(HttpCall& asked, net::Response& response);
  [[nodiscard]] Async<Attempt> try_at(NodeId node, const HttpCall& asked, HttpAnswer& answered);
  [[nodiscard]] Async<HttpAnswer> answer_here(const HttpCall& asked);
  /// Makes sure that this is the node to answer, and that it stays so while `hold` lasts.
  [[nodiscard]] Async<std::optional<Attempt>> take_charge(const HttpCall& asked,
                                                          Ownership::Hold& hold);
  [[nodiscard]] Async<> check_ready(bool& ready) const;

  const Context& context_;
  Ownership& ownership_;
  Custody& custody_;
  News& news_;
  const Lease& lease_;
  net::Handler routes_;
};

}  // namespace plaza::cluster

#include "api/route.hpp"

namespace plaza::api {
namespace {

constexpr std::string_view plain_text = "text/plain; charset=utf-8";

// It is answered on the control strand, so it fails when that is stuck.
Answer health(Call& /*call*/) { co_return net::respond(200, std::string{plain_text}, "ok\n"); }

Answer readiness(Call& call) {
  if (const auto ready = call.services.placement.readiness(); !ready) co_return refused(ready);
  co_return net::respond(200, std::string{plain_text}, "ready\n");
}

Answer metrics(Call& /*call*/) {
  co_return net::respond(200, "text/plain; version=0.0.4; charset=utf-8",
                         telemetry::metrics_text());
}

Answer me(Call& call) {
  co_return json_text(json_object([&](auto& field) {
    field("role", call.principal.role);
    field("name", call.principal.name);
  }));
}

}  // namespace

std::span<const Route> status_routes() {
  static constexpr std::array routes{
      Route{"GET", "/healthz", Need::nothing, At::node, health},
      Route{"GET", "/readyz", Need::nothing, At::node, readiness},
      Route{"GET", "/metrics", Need::nothing, At::connection, metrics},
      Route{"GET", "/api/me", Need::visitor, At::node, me},
  };
  return routes;
}

}  // namespace plaza::api

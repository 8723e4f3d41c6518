#include "api/route.hpp"

namespace plaza::api {
namespace {

constexpr std::string_view plain_text = "text/plain; charset=utf-8";

// It is answered on the lobby's strand, so it fails when that is stuck.
Answer health(Call& /*call*/) { co_return net::respond(200, std::string{plain_text}, "ok\n"); }

Answer readiness(Call& call) {
  if (call.host.services().stopping)
    co_return refused(ErrorCode::unavailable, "The server is stopping.");
  co_return net::respond(200, std::string{plain_text}, "ready\n");
}

Answer metrics(Call& /*call*/) {
  co_return net::respond(200, "text/plain; version=0.0.4; charset=utf-8",
                         telemetry::metrics_text());
}

Answer me(Call& call) {
  co_return json_text(json_object([&](auto& field) {
    field("role", call.visitor.role);
    field("name", call.visitor.name);
  }));
}

}  // namespace

std::span<const Route> status_routes() {
  static constexpr std::array routes{
      Route{"GET", "/healthz", Need::nothing, health},
      Route{"GET", "/readyz", Need::nothing, readiness},
      Route{"GET", "/metrics", Need::nothing, metrics},
      Route{"GET", "/api/me", Need::token, me},
  };
  return routes;
}

}  // namespace plaza::api

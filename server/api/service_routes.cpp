// Service tokens, with which back ends sign in.

#include <fmt/format.h>

#include "api/bodies.hpp"
#include "api/route.hpp"

namespace plaza::api {
namespace {

Answer list_services(Call& call) {
  const auto services =
      co_await call.services.storage.call([](store::Store& store) { return store.services(); });
  if (!services) co_return refused(services);
  co_return json_text(json_objects(*services, [&](auto& field, const store::Service& service) {
    auto ids = service.rooms;
    for (auto& id : ids) {
      if (const auto room = call.services.catalogue.original(id)) id = room->id;
    }
    field("name", service.name);
    field("rooms", ids);
    field("made", service.made);
  }));
}

Answer add_service(Call& call) {
  auto& services = call.services;
  const auto wanted = read_service(call.request.body);
  if (!wanted) co_return refused(wanted);
  const auto token = services.tokens.new_service_token(wanted->name);
  store::Service service{wanted->name, services.tokens.digest(token), {}, services.control.now()};
  for (const auto& id : wanted->rooms) {
    const auto room = services.catalogue.template_named(id);
    if (!room) co_return refused(room);
    service.rooms.push_back((*room)->ref.key);
  }
  const auto detail = fmt::format("{} for {}", service.name, fmt::join(wanted->rooms, ", "));
  const auto act = services.audit.entry(call.principal, "service", "", "", detail);
  const auto added = co_await services.storage.call(
      [&](store::Store& store) { return store.add_service(service, act); });
  if (!added) co_return refused(added);
  if (!*added)
    co_return refused(ErrorCode::exists, "There is a token of that name. Revoke it first.");
  social::log_act(act);
  const auto json = json_object([&](auto& field) {
    field("name", service.name);
    field("token", token);
  });
  co_return json_text(json, 201);
}

Answer revoke_service(Call& call) {
  auto& services = call.services;
  const auto& name = call.names[0];
  if (protocol::check_slug(name)) co_return not_found("There is no such token.");
  const auto act = services.audit.entry(call.principal, "service", "", "", name + " revoked");
  const auto removed = co_await services.storage.call(
      [&](store::Store& store) { return store.remove_service(name, act); });
  // Also after a failure, which may have been stored all the same.
  placement::ReviewBackEnds review{name};
  co_await services.placement.call_all(review);
  if (!removed) co_return refused(removed);
  if (!*removed) co_return not_found("There is no such token.");
  social::log_act(act);
  co_return HttpResponse{204};
}

}  // namespace

std::span<const Route> service_routes() {
  static constexpr std::array routes{
      Route{"GET", "/api/services", Need::admin, At::node, list_services},
      Route{"POST", "/api/services", Need::admin, At::node, add_service, Body::small},
      Route{"DELETE", "/api/services/{}", Need::admin, At::node, revoke_service},
  };
  return routes;
}

}  // namespace plaza::api

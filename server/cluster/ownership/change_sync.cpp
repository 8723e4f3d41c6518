#include "cluster/ownership/change_sync.hpp"

#include "telemetry/log.hpp"

namespace plaza::cluster {

ChangeSync::ChangeSync(store::Storage& storage, Claims& claims, Mesh& mesh, placement::Node& node,
                       IsOwn is_own)
    : storage_{storage}, claims_{claims}, mesh_{mesh}, node_{node}, is_own_{std::move(is_own)} {
  mesh.handle<CatchUp>([this](NodeId, CatchUp&) { return catch_up(); });
}

Async<> ChangeSync::spread() {
  const CatchUp message;
  co_await mesh_.call_each(mesh_.peers(), message);
}

Async<Nothing> ChangeSync::read_changes() {
  const auto changes = co_await storage_.call(
      [this, since = revision_](store::Store&) { return claims_.changes_since(since); });
  if (!changes) co_return Nothing{};
  for (const auto& change : *changes) {
    if (!change.room.empty() && is_own_(change.room)) {
      revision_ = change.revision;
      continue;
    }
    auto reading = change.room.empty() ? node_.reload_site() : node_.reload_room(change.room);
    const auto read = co_await std::move(reading);
    if (!read && read.error().code == ErrorCode::unavailable) break;
    if (!read) {
      telemetry::log(telemetry::Level::warning, "another node's change not taken up",
                     {{"room", change.room}, {"cause", read.error().message}});
    }
    revision_ = change.revision;
  }
  co_return Nothing{};
}

}  // namespace plaza::cluster

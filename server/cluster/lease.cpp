#include "cluster/lease.hpp"

#include "telemetry/log.hpp"

namespace plaza::cluster {
namespace {

using telemetry::Level;
using telemetry::log;

constexpr int renewals_in_a_lease = 5;

}  // namespace

Lease::Lease(const Context& context, Ownership& ownership, Custody& custody, News& news,
             std::string proof)
    : context_{context},
      ownership_{ownership},
      custody_{custody},
      news_{news},
      proof_{std::move(proof)},
      length_{host::to_millis(context.services.settings.cluster.lease)},
      registry_{context.services.settings, context.claims.connection_name()} {
  context.mesh.on_expelled = [this] { lose(); };
  context.mesh.on_missing = [this](NodeId node) {
    missing_.insert(node);
    renewal_.hurry(host::now());
  };
  handle<Ping>(context.mesh, [](NodeId, Ping&) { return Nothing{}; });
}

Async<Outcome<>> Lease::start(Address address) {
  address_ = std::move(address);
  auto started = co_await enter();
  if (started) started = co_await renew();
  if (!started) co_return started;
  co_await news_.catch_up();
  const Ping ping;
  co_await tell_all(context_.mesh, ping);

  renewal_.start();
  for (auto& each : chores_) each.start();
  co_return started;
}

Async<> Lease::stop() {
  renewal_.stop();
  for (auto& each : chores_) each.stop();
  const auto turn = co_await registry_turns_.take();
  const auto self = context_.mesh.self();
  ownership_.lose_all();
  if (self != NodeId::none) {
    const auto left = co_await host::ask(worker_, [&] { return registry_.leave(self); });
    if (!left) log(Level::warning, "rooms not handed over", {{"cause", left.error().message}});
  }
  context_.mesh.leave();
}

bool Lease::is_in_doubt() const {
  const auto& mesh = context_.mesh;
  if (mesh.self() == NodeId::none) return true;
  // With one other node, it is as likely that that one has died beside the database.
  return host::now() > renewed_ + length_ && mesh.links() == 0 && mesh.peers().size() > 1;
}

Chore Lease::chore(Async<> (Lease::*task)()) {
  return {context_.services.lobby, length_ / renewals_in_a_lease, std::bind_front(task, this)};
}

Async<Outcome<>> Lease::enter() {
  // What it couldn't store under its last lease is out of date.
  co_await context_.services.storage.discard();
  const auto self = co_await host::ask(worker_, [&] { return registry_.enter(address_, proof_); });
  if (!self) co_return refused(ErrorCode::unavailable, self.error().message);
  context_.claims.write_as(*self);
  context_.mesh.enter(*self, address_);
  log(Level::info, "cluster entered",
      {{"node", number_of(*self)}, {"host", address_.host}, {"port", address_.port}});
  co_return Outcome<>{};
}

Async<Outcome<>> Lease::renew() {
  const auto self = context_.mesh.self();
  const auto known = context_.mesh.peers();
  Registry::Crowd crowd{context_.host.roster().all().size()};
  for (const auto& [id, presence] : context_.host.roster().all()) {
    crowd.highest = std::max(crowd.highest, id);
  }
  // What kept this node from the database may have kept the others from it too. So it expels
  // nobody until they have had a whole lease's time to renew.
  const bool unbroken = in_touch_since_ && host::now() < renewed_ + length_ / 2;
  Registry::Expulsions expel;
  expel.lapsed = unbroken && host::now() >= *in_touch_since_ + length_;
  expel.missing.swap(missing_);
  const auto view =
      co_await host::ask(worker_, [&] { return registry_.renew(self, crowd, expel); });
  if (!view) co_return refused(ErrorCode::unavailable, view.error().message);

  if (!unbroken || host::now() >= renewed_ + length_ / 2) in_touch_since_ = host::now();
  renewed_ = host::now();
  renewal_.hurry(std::max(renewed_ + view->first_lapse, *in_touch_since_ + length_));
  if (self == context_.mesh.self()) see(*view, known);
  co_return Outcome<>{};
}

void Lease::see(const Registry::View& view, const std::vector<NodeId>& known_before) {
  const auto has_lease = [&](NodeId node) {
    return std::ranges::count(view.members, node, &Member::id) > 0;
  };
  if (!has_lease(context_.mesh.self())) return lose();
  // One that was met since may be newer than the view.
  for (const auto node : known_before) {
    if (!has_lease(node)) context_.mesh.bury(node);
  }
  for (const auto& member : view.members) context_.mesh.meet(member.id, member.address);
  ownership_.see_members(view.members);
  oldest_ = view.members.front().id;
  revision_ = view.revision;
}

void Lease::lose() {
  if (!context_.serving()) return;
  log(Level::warning, "lease lost, so its players resume elsewhere",
      {{"node", number_of(context_.mesh.self())},
       {"players", context_.host.roster().all().size()}});
  ownership_.lose_all();
  custody_.lose_all();
  context_.mesh.leave();
}

void Lease::set_gauges() const {
  using telemetry::Gauge;
  const auto age = std::chrono::floor<std::chrono::seconds>(host::now() - renewed_);
  telemetry::set(Gauge::lease_age, age.count());
  telemetry::set(Gauge::linked_nodes, context_.mesh.links());
  telemetry::set(Gauge::owned_rooms, ownership_.owned());
}

Async<> Lease::keep_lease() {
  const auto turn = co_await registry_turns_.take();
  if (context_.services.stopping) co_return;
  const bool was_in_touch = in_touch_since_.has_value();
  Outcome<> kept;
  if (context_.serving()) kept = co_await renew();
  if (kept && !context_.serving() && !context_.services.stopping) {
    kept = co_await enter();
    if (kept) kept = co_await renew();
  }
  if (!kept) in_touch_since_.reset();
  if (!kept && was_in_touch) {
    log(Level::error, "lease not renewed", {{"cause", kept.error().message}});
  } else if (kept && !was_in_touch) {
    log(Level::info, "lease renewed again");
  }
}

Async<> Lease::keep_links() {
  context_.mesh.drop_silent_links();
  set_gauges();
  const Ping ping;
  co_await call_all(
      context_.mesh, ping, [](Nothing) { return false; }, length_ / renewals_in_a_lease);
}

Async<> Lease::keep_house() {
  if (!in_touch_since_ || !context_.serving()) co_return;
  if (revision_ > news_.revision()) co_await news_.catch_up();
  co_await context_.services.storage.finish();
  co_await custody_.release_absent();
  co_await ownership_.release_idle(host::now() - length_);
}

Async<> Lease::check_maps() {
  if (context_.mesh.channel_to(oldest_)) co_await map_check_.compare_with(oldest_);
}

}  // namespace plaza::cluster

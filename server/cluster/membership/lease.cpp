#include "cluster/membership/lease.hpp"

#include "telemetry/log.hpp"

namespace plaza::cluster {

using telemetry::Level;
using telemetry::log;

Lease::Lease(runtime::Strand control, const settings::Settings& settings, Registry& registry,
             Mesh& mesh, Holder& holder, std::string proof)
    : control_{std::move(control)},
      length_{to_millis(settings.cluster.lease)},
      resume_{to_millis(settings.resume)},
      registry_{registry},
      mesh_{mesh},
      holder_{holder},
      proof_{std::move(proof)} {
  mesh.on_expelled = [this] { lose(); };
  mesh.on_missing = [this](NodeId node) {
    missing_.insert(node);
    renewal_.hurry(control_.now());
  };
}

Async<Result<>> Lease::start(Address address) {
  address_ = std::move(address);
  auto started = co_await enter();
  if (started) started = co_await renew();
  if (started) renewal_.start();
  co_return started;
}

Async<> Lease::stop() {
  stopped_ = true;
  renewal_.stop();
  const auto turn = co_await renewing_.lock();
  const auto self = mesh_.self();
  if (self != NodeId::none) {
    const auto left =
        co_await runtime::ask(worker_, [&] { return registry_.leave(self, resume_by()); });
    if (!left) log(Level::warning, "rooms not handed over", {{"cause", left.error().message}});
  }
  mesh_.leave();
}

bool Lease::is_in_doubt() const {
  if (mesh_.self() == NodeId::none) return true;
  // With one other node, it is as likely that that one has died beside the database.
  return age() > length_ && mesh_.links() == 0 && mesh_.peers().size() > 1;
}

Async<Result<>> Lease::enter() {
  co_await giving_up_.wait();
  const auto self = co_await runtime::ask(
      worker_, [&] { return registry_.enter(address_, proof_, resume_by()); });
  if (!self) co_return refused(ErrorCode::unavailable, self.error().message);
  holder_.entered(*self);
  mesh_.enter(*self, address_);
  log(Level::info, "cluster entered",
      {{"node", number_of(*self)}, {"host", address_.host}, {"port", address_.port}});
  co_return Result<>{};
}

Async<Result<>> Lease::renew() {
  const auto self = mesh_.self();
  const auto known = mesh_.peers();
  const auto players = holder_.players();
  const auto began = control_.now();
  // What kept this node from the database may have kept the others from it too. So it expels
  // nobody until they have had a whole lease's time to renew.
  const bool unbroken = in_touch_since_ && age() < length_ / 2;
  Registry::Expulsions expel;
  expel.lapsed = unbroken && began >= *in_touch_since_ + length_;
  expel.missing.swap(missing_);
  auto view = co_await runtime::ask(
      worker_, [&] { return registry_.renew(self, players, expel, resume_by()); });
  if (!view) co_return refused(ErrorCode::unavailable, view.error().message);

  if (!unbroken || age() >= length_ / 2) in_touch_since_ = control_.now();
  renewed_ = began;
  renewal_.hurry(std::max(control_.now() + view->first_lapse, *in_touch_since_ + length_));
  if (self != mesh_.self()) co_return Result<>{};
  view_ = std::move(*view);
  if (std::ranges::count(view_.members, self, &Member::id) == 0) {
    lose();
  } else {
    mesh_.see(view_.members, known);
  }
  co_return Result<>{};
}

void Lease::lose() {
  if (mesh_.self() == NodeId::none || stopped_) return;
  log(Level::warning, "lease lost, so its players resume elsewhere",
      {{"node", number_of(mesh_.self())}, {"players", holder_.players()}});
  mesh_.leave();
  control_.spawn(give_up(giving_up_.enter()));
}

Async<> Lease::give_up(runtime::Guard until_done) {
  const auto giving_up = std::move(until_done);
  co_await holder_.give_up_all();
}

Async<> Lease::keep() {
  const auto turn = co_await renewing_.lock();
  if (stopped_) co_return;
  const bool was_in_touch = is_in_touch();
  Result<> kept;
  if (mesh_.self() != NodeId::none) kept = co_await renew();
  if (kept && mesh_.self() == NodeId::none && !stopped_) {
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

}  // namespace plaza::cluster

#include "cluster/cluster_placement.hpp"

#include "identity/secrets.hpp"

namespace plaza::cluster {
namespace {

using placement::Scope;

constexpr Millis longest_ping{1000};
/// With a last attempt, less than a client waits before it takes its socket for dead.
constexpr Millis longest_pursuit{3000};
constexpr Millis pursuit_pause{150};
/// From here to a less loaded node, to the owner, and to the next owner.
constexpr int most_hops = 3;

Attempt attempt_of(Result<placement::Reply> result) {
  if (result) return {std::move(*result)};
  return {.error = std::move(result.error())};
}

Error cut_short() {
  return {.code = ErrorCode::unavailable,
          .message = "That was cut short, and may or may not have been done.",
          .uncertain = true};
}

auto out_of_reach() {
  return refused(ErrorCode::unavailable, "The node in charge can't be reached. Try again soon.");
}

}  // namespace

ClusterPlacement::ClusterPlacement(runtime::Strand control, const settings::Settings& settings,
                                   store::Storage& storage, placement::Node& node, Backend backend)
    : control_{std::move(control)},
      settings_{settings},
      storage_{storage},
      node_{node},
      backend_{std::move(backend)},
      key_{identity::hmac_sha256(backend_.salt, settings.cluster.secret)},
      mesh_{control_, backend_.dial, key_, to_millis(settings.cluster.lease)},
      lease_{control_, settings, backend_.registry,
             mesh_,    *this,    identity::hmac_sha256(key_, "member")} {
  mesh_.handle<Forward>([this](NodeId, Forward& forward) { return try_here(forward, false); });
  mesh_.on_client_packet = [this](NodeId from, const Packet& packet) {
    const bool for_gateway = packet.header.kind < Packet::Kind::request;
    for_gateway ? gateway_.receive(from, packet) : remote_clients_.receive(from, packet);
  };
  mesh_.on_lost = [this](NodeId peer) {
    gateway_.lose(peer);
    remote_clients_.lose(peer);
  };
}

// Getting a call to its owner.

Async<Result<placement::Reply>> ClusterPlacement::route(placement::Call& call) {
  const auto subject = subject_of(call);
  // A guess may lead to a node that has lost its lease unawares, and so knows of no revocation.
  const bool may_guess = scope_of(call) != Scope::person_view && !owns(subject);
  auto node = may_guess ? ownership_.guess(subject) : NodeId::none;
  Forward forward{std::move(call)};
  const auto deadline = control_.now() + longest_pursuit;

  for (int hops = 0; is_serving() && control_.now() < deadline;) {
    const bool here = node == NodeId::none || node == self();
    const bool guessed = !here && !forward.insist;
    auto trying = here ? try_here(forward, true) : try_at(node, forward);
    auto attempt = co_await std::move(trying);
    if (attempt.reply) co_return std::move(*attempt.reply);
    if (attempt.error) co_return tl::make_unexpected(std::move(*attempt.error));

    if (!here) ownership_.note_owner(subject, NodeId::none);
    node = ++hops > most_hops ? NodeId::none : attempt.elsewhere;
    forward.insist = node != NodeId::none;
    if (forward.insist || guessed) continue;
    hops = 0;
    co_await runtime::pause(control_, pursuit_pause);
  }
  co_return Placement::is_serving() ? out_of_reach() : placement::stopping();
}

Async<Attempt> ClusterPlacement::try_at(NodeId node, Forward& forward) {
  const bool awake = co_await is_awake(node);
  if (!awake) co_return Attempt{};
  auto attempt = co_await mesh_.call(node, forward);
  if (attempt) co_return std::move(*attempt);
  const auto* route = std::get_if<placement::RoomRoute>(&forward.call);
  const bool may_repeat = scope_of(forward.call) == Scope::person_view ||
                          std::holds_alternative<placement::Admit>(forward.call) ||
                          (route != nullptr && route->request.method == "GET");
  co_return may_repeat ? Attempt{} : Attempt{.error = cut_short()};
}

Async<Attempt> ClusterPlacement::try_here(Forward& forward, bool is_own) {
  const auto scope = scope_of(forward.call);
  const auto subject = subject_of(forward.call);
  const auto turn = co_await begin(forward.call);
  if (!turn) co_return Attempt{};

  runtime::Guard hold;
  if (scope != Scope::node) {
    const auto owner = co_await settle_owner(forward, is_own);
    if (!owner) co_return Attempt{.error = owner.error()};
    if (*owner != self() || !is_serving()) co_return Attempt{.elsewhere = *owner};
    if (scope == Scope::room) hold = ownership_.hold(subject);
  }
  co_return attempt_of(co_await answer(forward.call));
}

Async<Result<NodeId>> ClusterPlacement::settle_owner(const Forward& forward, bool is_own) {
  const auto subject = subject_of(forward.call);
  if (scope_of(forward.call) == Scope::person_view) {
    if (!is_own || surely_owns(subject)) co_return self();
    const auto owner = co_await ownership_.look_up(subject);
    if (owner == NodeId::none) co_return self();
    co_return owner;
  }
  // One who is owned here can't be handed over to here, so that offer is an old one.
  if (owns(subject)) co_return forward.handed_epoch ? NodeId::none : self();
  if (!is_own && !forward.insist) co_return NodeId::none;

  const bool is_room = subject.kind == Subject::Kind::room;
  if (const auto lighter = is_room && !forward.insist ? lighter_node() : NodeId::none;
      lighter != NodeId::none) {
    const auto owner = co_await ownership_.look_up(subject);
    if (owner == NodeId::none) co_return lighter;
    if (owner != self()) co_return owner;
  }
  const Claim claim{subject, true, forward.handed_epoch};
  const auto take_up = [&]() -> Async<Result<>> {
    if (!is_room) co_return Result<>{};
    co_return co_await node_.reload_room(subject.id);
  };
  co_return co_await ownership_.claim(claim, take_up);
}

Async<bool> ClusterPlacement::is_awake(NodeId node) {
  const std::vector nodes{node};
  const Ping ping;
  co_return co_await mesh_.call_each(nodes, ping, {}, longest_ping);
}

NodeId ClusterPlacement::lighter_node() const {
  auto fewest = node_.players();
  NodeId lightest{};
  if (fewest < settings_.cluster.busy_players) return lightest;
  const auto& members = lease_.view().members;
  for (const auto peer : mesh_.peers()) {
    const auto member = std::ranges::find(members, peer, &Member::id);
    const auto load = member == members.end() ? 0 : member->players;
    if (load >= fewest || !mesh_.channel_to(peer)) continue;
    fewest = load;
    lightest = peer;
  }
  return lightest;
}

Async<bool> ClusterPlacement::broadcast(placement::Call call, Taker take) {
  const Forward forward{call};
  auto own = co_await answer(call);
  if (own && take(*own)) co_return true;
  bool enough = false;
  bool missed = self() == NodeId::none;
  const bool all = co_await mesh_.call_each(mesh_.peers(), forward, [&](Attempt& attempt) {
    missed |= !attempt.reply;
    return enough = attempt.reply && take(*attempt.reply);
  });
  co_return enough || (all && !missed);
}

// People and their sockets.

Async<bool> ClusterPlacement::attach(SocketId socket, const RouteMaker& make_route) {
  if (socket.gateway == self()) return Placement::attach(socket, make_route);
  return remote_clients_.attach(socket, make_route);
}

bool ClusterPlacement::release(const std::string& person) {
  if (!Placement::release(person)) return false;
  ownership_.release(Subject::person(person));
  return true;
}

Async<Result<>> ClusterPlacement::hand_over(NodeId node, placement::Arrive& arrive) {
  const auto subject = Subject::person(arrive.subject);
  const auto epoch = ownership_.disown(subject);
  // The old room's last events must reach the client before the next room's welcome.
  auto& stay = arrive.stay;
  if (stay && stay->connected && stay->socket.gateway != self()) {
    const Ping barrier;
    const auto reached = co_await mesh_.call(stay->socket.gateway, barrier);
    stay->connected = reached.has_value();
  }

  const Forward forward{std::move(arrive), true, epoch};
  const auto attempt = co_await mesh_.call(node, forward);
  ownership_.release(subject);
  if (!attempt) co_return tl::make_unexpected(cut_short());
  if (attempt->error) co_return tl::make_unexpected(*attempt->error);
  if (!attempt->reply) co_return out_of_reach();
  ownership_.note_owner(subject, node);
  co_return Result<>{};
}

// The node's life.

Async<Result<>> ClusterPlacement::start() {
  const auto started = co_await lease_.start(backend_.address());
  if (!started) co_return started;
  co_await catch_up();
  const Ping ping;
  co_await mesh_.call_each(mesh_.peers(), ping);
  for (auto& each : periodic_) each.start();
  co_return started;
}

Result<> ClusterPlacement::readiness() const {
  return Placement::readiness().and_then([this]() -> Result<> {
    if (!lease_.is_in_doubt()) return {};
    return refused(ErrorCode::unavailable, "The server has no lease.");
  });
}

Async<> ClusterPlacement::stop() {
  for (auto& each : periodic_) each.stop();
  return lease_.stop();
}

Async<> ClusterPlacement::give_up_all() {
  co_await calls_ended();
  node_.abandon_people();
  ownership_.lose_all();
  // What it couldn't store under the lost lease is out of date.
  co_await storage_.discard();
}

runtime::PeriodicTask ClusterPlacement::periodically(Async<> (ClusterPlacement::*work)()) {
  return {control_, lease_.interval(), std::bind_front(work, this)};
}

Async<> ClusterPlacement::keep_links() {
  using telemetry::Gauge;
  mesh_.drop_silent_links();
  telemetry::set(Gauge::lease_age, std::chrono::floor<std::chrono::seconds>(lease_.age()).count());
  telemetry::set(Gauge::linked_nodes, mesh_.links());
  telemetry::set(Gauge::owned_rooms, ownership_.owned_rooms());
  const Ping ping;
  co_await mesh_.call_each(mesh_.peers(), ping, {}, lease_.interval());
}

Async<> ClusterPlacement::keep_house() {
  if (!lease_.is_in_touch() || !is_serving()) co_return;
  if (lease_.view().revision > changes_.revision()) co_await catch_up();
  co_await reread_bans_if_nodes_changed();
  // A room's next owner must find its chat in the store.
  const auto idle_since = control_.now() - lease_.length();
  const auto stored = co_await storage_.flush();
  if (stored) ownership_.release_idle_rooms(idle_since, node_);
  co_await ownership_.release_unneeded();
}

/// A node that has gone may have told the others of a ban, or of its lifting, that it never stored.
Async<> ClusterPlacement::reread_bans_if_nodes_changed() {
  std::vector<NodeId> nodes;
  std::ranges::transform(lease_.view().members, std::back_inserter(nodes), &Member::id);
  if (nodes == nodes_at_last_read_) co_return;
  const auto read = co_await node_.reload_site();
  if (read) nodes_at_last_read_ = std::move(nodes);
}

Async<> ClusterPlacement::check_maps() {
  const auto& members = lease_.view().members;
  const auto oldest = members.empty() ? NodeId::none : members.front().id;
  if (mesh_.channel_to(oldest)) co_await map_check_.compare_with(oldest);
}

}  // namespace plaza::cluster

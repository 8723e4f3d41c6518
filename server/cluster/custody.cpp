#include "cluster/custody.hpp"

#include "cluster/stand_ins.hpp"

namespace plaza::cluster {
namespace {

using protocol::CloseCode;
using protocol::LeaveReason;
using Holdings = std::vector<Claims::Holding>;

Async<Outcome<Holdings>> look_up_all(const Context& context,
                                     const std::vector<std::string>& people) {
  co_return co_await context.ask_claims([&](Claims& claims) { return claims.people(people); });
}

Async<Outcome<Holdings>> claim_all(const Context& context,
                                   const std::vector<Claims::Claim>& wanted) {
  co_return co_await context.ask_claims(
      [&](Claims& claims) { return claims.claim_people(wanted); });
}

Async<Outcome<std::vector<Nothing>>> store_all(const Context& context,
                                               std::vector<store::Person> people) {
  std::ranges::sort(people, {}, &store::Person::id);
  const auto saved = co_await context.services.storage.call(
      [&](store::Store& store) { return store.save_people(people); });
  if (!saved) co_return refused(saved);
  co_return std::vector<Nothing>(people.size());
}

}  // namespace

Custody::Custody(const Context& context, Gateway& gateway)
    : context_{context},
      gateway_{gateway},
      look_ups_{[&context](const auto& people) { return look_up_all(context, people); }},
      claims_{[&context](const auto& wanted) { return claim_all(context, wanted); }},
      newcomers_{[&context](const auto& people) { return store_all(context, people); }} {
  handle<Surrender>(context.mesh, [this](NodeId, Surrender& asked) { return surrender(asked); });
}

Async<Custody::Lock> Custody::lock(std::string person) {
  auto& turns = people_[person];
  if (!turns) turns = std::make_shared<host::Turns>();
  Lock held{turns};
  held.turn = co_await held.turns->take();
  co_return held;
}

Async<Outcome<Claims::Holding>> Custody::look_up(std::string person) {
  return look_ups_.ask(std::move(person));
}

Async<Outcome<>> Custody::store_newcomer(store::Person person) {
  const auto stored = co_await newcomers_.ask(std::move(person));
  if (!stored) co_return refused(stored);
  co_return Outcome<>{};
}

Async<tl::expected<Custody::Taken, Attempt>> Custody::take(std::string person,
                                                           std::optional<PlayerId> player,
                                                           bool keep_socket) {
  const auto self = context_.mesh.self();
  if (const auto handed = handed_over_.extract(person); handed && !player) player = handed.mapped();
  Claims::Claim claim{person, player};
  Taken taken;
  auto holding = co_await claims_.ask(claim);
  if (holding && holding->node != self) {
    const bool awake = co_await context_.is_awake(holding->node);
    if (!awake) co_return tl::make_unexpected(try_again());
    const Surrender asked{person, keep_socket};
    auto given = co_await call(context_.mesh, holding->node, asked);
    if (!given) co_return tl::make_unexpected(try_again());
    taken.traveller = std::move(*given);
    // Without a traveller, a rival join may have been handed it a moment ago, and lose the claim.
    claim.player = taken.traveller ? taken.traveller->player : player.value_or(holding->player);
    claim.surrendered = holding->turn;
    holding = co_await claims_.ask(claim);
  }
  if (!holding) co_return tl::make_unexpected(Attempt{holding.error()});
  // A database that has lost commits can give out an id twice.
  if (holding->node != self || context_.host.roster().find(holding->player)) {
    co_return tl::make_unexpected(try_again());
  }
  taken.player = holding->player;
  co_return taken;
}

bool Custody::begin_journey(PlayerId player) { return journeys_.try_emplace(player).second; }

std::shared_ptr<host::Link> Custody::end_journey(PlayerId player) {
  return journeys_.extract(player).mapped();
}

Traveller Custody::traveller_of(const host::Presence& presence) const {
  Traveller traveller{
      presence.id,      presence.person, presence.passport, context_.export_keys(presence.keys),
      presence.address, presence.sight,  presence.chat,     presence.visits,
      presence.reports};
  if (const auto* own = gateway_.find(presence.link.get())) {
    traveller.socket = {context_.mesh.self(), own->number};
  } else if (presence.link) {
    traveller.socket = StandIns::id_of(*presence.link);
  }
  return traveller;
}

Async<std::optional<Traveller>> Custody::surrender(const Surrender& asked) {
  const auto locked = co_await lock(asked.person);
  std::optional<Traveller> traveller;
  if (const auto presence = context_.host.roster().find(asked.person)) {
    traveller = traveller_of(*presence);
    handed_over_[asked.person] = presence->id;
    const auto journey = journeys_.find(presence->id);
    if (asked.keep_socket && journey != journeys_.end()) {
      journey->second = std::exchange(presence->link, nullptr);
    } else {
      traveller->socket.reset();
    }
    const auto live = presence->room->live;
    context_.host.roster().give_up(presence, LeaveReason::door,
                                   asked.keep_socket ? CloseCode::restart : CloseCode::replaced);

    // This room's last events must reach the client before the next room's welcome.
    co_await host::until([&](const std::function<void()>& done) {
      presence->courier->send(live, [done](host::LiveRoom&) { done(); });
    });
    const Ping ping;
    if (traveller->socket) {
      std::ignore = co_await call(context_.mesh, traveller->socket->gateway, ping);
    }
  }
  // Or else a save from here could overwrite one from there.
  co_await context_.services.storage.finish();
  co_return traveller;
}

Async<> Custody::release_absent() {
  std::vector<std::string> absent;
  std::erase_if(people_, [&](const auto& entry) {
    if (entry.second.use_count() > 1 || context_.host.roster().find(entry.first)) return false;
    absent.push_back(entry.first);
    handed_over_.erase(entry.first);
    return true;
  });
  if (absent.empty()) co_return;
  // A claim that stays does no harm: this node gives the person to whoever asks.
  std::ignore =
      co_await context_.ask_claims([&](Claims& claims) { return claims.release_people(absent); });
}

void Custody::lose_all() {
  auto& roster = context_.host.roster();
  const auto everyone = roster.all();
  // The sockets go first, so that nobody sees the others leave.
  for (const auto& [id, presence] : everyone) {
    if (presence->link) presence->link->close(CloseCode::restart);
  }
  for (const auto& [id, presence] : everyone) {
    roster.give_up(presence, LeaveReason::left, CloseCode::restart);
  }
}

}  // namespace plaza::cluster

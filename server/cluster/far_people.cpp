#include "cluster/far_people.hpp"

namespace plaza::cluster {
namespace {

auto out_of_reach() {
  return refused(ErrorCode::unavailable, "That player can't be reached just now.");
}

/// For a player whom none of the nodes that answered has.
auto nowhere(const Mesh& mesh, std::size_t answers) {
  if (answers < mesh.peers().size()) return out_of_reach();
  return refused(ErrorCode::no_player, "That player isn't here any more.");
}

}  // namespace

Async<Outcome<Sighting>> locate(const Context& context, PlayerId player) {
  std::optional<Sighting> seen;
  std::size_t answers = 0;
  const Locate asked{player};
  co_await call_all(context.mesh, asked, [&](std::optional<Sighting> reply) {
    ++answers;
    seen = std::move(reply);
    return seen.has_value();
  });
  if (!seen) co_return nowhere(context.mesh, answers);
  seen->visitor.keys = context.import_keys(seen->visitor.keys);
  co_return std::move(*seen);
}

std::optional<PlayerId> addressee(const protocol::Request& request) {
  using namespace protocol;
  if (const auto* whisper = std::get_if<Whisper>(&request.body)) return whisper->player;
  if (const auto* block = std::get_if<Block>(&request.body)) return block->player;
  if (const auto* report = std::get_if<Report>(&request.body)) return report->player;
  if (const auto* moderate = std::get_if<Moderate>(&request.body)) return moderate->player;
  return std::nullopt;
}

FarPeople::FarPeople(const Context& context) : context_{context} {
  handle<Locate>(context.mesh, [this](NodeId, Locate& asked) -> std::optional<Sighting> {
    const auto presence = context_.host.roster().find(asked.player);
    if (!presence) return std::nullopt;
    Sighting seen{context_.mesh.self(), presence->visitor()};
    seen.visitor.keys = context_.export_keys(presence->keys);
    return seen;
  });
  handle<WhisperTo>(context.mesh, [this](NodeId, WhisperTo& to) { return hand_over(to.remark); });
  handle<Impose>(context.mesh, [this](NodeId, Impose& asked) { return impose(asked); });
}

Async<Outcome<>> FarPeople::serve(host::Presence& player, const protocol::Request& request) {
  const auto re = request.id;
  if (const auto* said = std::get_if<protocol::Whisper>(&request.body)) {
    co_return co_await whisper(player, re, *said);
  }
  const auto* act = std::get_if<protocol::Moderate>(&request.body);
  if (act != nullptr) {
    auto allowed = host::check_permission(player.visitor(), host::Permission::moderate);
    if (!allowed) co_return allowed;
  }
  const auto seen = co_await locate(context_, *addressee(request));
  if (!player.room) co_return refused(ErrorCode::superseded, "You have changed rooms.");
  if (!seen) co_return refused(seen);

  if (act != nullptr) {
    const Impose asked{player.visitor(), seen->visitor.person, act->measure};
    const auto reply = co_await call(context_.mesh, seen->node, asked);
    if (!reply) co_return out_of_reach();
    if (*reply) co_return tl::make_unexpected(**reply);
    player.tell({re, protocol::Done{}});
    co_return Outcome<>{};
  }
  const auto other = std::make_shared<host::Presence>();
  other->person = {seen->visitor.person, seen->visitor.name};
  auto& social = context_.host.social();
  if (const auto* block = std::get_if<protocol::Block>(&request.body)) {
    co_return social.block(player, re, *block, other);
  }
  co_return co_await social.report(player, re, std::get<protocol::Report>(request.body), other);
}

Async<Outcome<>> FarPeople::whisper(host::Presence& player, protocol::RequestId re,
                                    const protocol::Whisper& said) {
  const WhisperTo whisper{{player.person.id,
                           {player.id, player.person.name, said.text, protocol::Scope::whisper,
                            host::now(), said.player}}};
  bool heard = false;
  std::size_t answers = 0;
  co_await call_all(context_.mesh, whisper, [&](bool is_there) {
    ++answers;
    return heard = is_there;
  });
  if (!heard) co_return nowhere(context_.mesh, answers);
  player.tell({re, protocol::Said{whisper.remark.line}});
  co_return Outcome<>{};
}

bool FarPeople::hand_over(const world::Remark& remark) const {
  const auto listener = context_.host.roster().find(*remark.line.to);
  if (!listener) return false;
  listener->post([remark, to = listener->id](host::LiveRoom& live) {
    live.apply([&](world::Room& room, Time time) { return room.whisper_to(time, to, remark); });
  });
  return true;
}

Async<std::optional<protocol::Error>> FarPeople::impose(const Impose& asked) {
  const auto imposed =
      co_await context_.host.moderation().impose(asked.actor, asked.person, asked.measure);
  if (imposed) co_await context_.services.cluster->spread_news();
  co_return attempt_of(imposed).error;
}

}  // namespace plaza::cluster

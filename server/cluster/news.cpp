#include "cluster/news.hpp"

#include "telemetry/log.hpp"

namespace plaza::cluster {
namespace {

constexpr Millis longest_count{1000};

Async<Nothing> then_reply(Async<> work) {
  co_await std::move(work);
  co_return Nothing{};
}

}  // namespace

News::News(const Context& context, Ownership& ownership)
    : context_{context}, ownership_{ownership}, revision_{context.claims.first_revision()} {
  auto& moderation = context.host.moderation();
  handle<CatchUp>(context.mesh, [this](NodeId, CatchUp&) { return then_reply(catch_up()); });
  handle<Census>(context.mesh, [this](NodeId, Census&) { return own_players(); });
  handle<Forget>(context.mesh, [&moderation](NodeId, Forget& asked) {
    return then_reply(moderation.forget_lines(asked.person));
  });
  handle<Announce>(context.mesh, [&moderation](NodeId, Announce& asked) {
    moderation.proclaim(asked.text, asked.room);
    return Nothing{};
  });
}

Async<> News::spread() {
  const CatchUp message;
  co_await tell_all(context_.mesh, message);
}

Async<Outcome<>> News::read_sanctions() {
  const auto sanctions = co_await context_.services.storage.call(
      [](store::Store& store) { return store.sanctions(); });
  if (!sanctions) co_return refused(sanctions);
  context_.host.moderation().replace_sanctions(*sanctions);
  co_return Outcome<>{};
}

Async<> News::catch_up() {
  const auto turn = co_await catching_up_.take();
  const auto changes = co_await context_.ask_claims(
      [since = revision_](Claims& claims) { return claims.changes_since(since); });
  if (!changes) co_return;
  for (const auto& change : *changes) {
    auto reading = change.room.empty() ? read_sanctions() : ownership_.refresh(change.room);
    const auto read = co_await std::move(reading);
    if (!read && read.error().code == ErrorCode::unavailable) break;
    if (!read) {
      telemetry::log(telemetry::Level::warning, "another node's change not taken up",
                     {{"room", change.room}, {"cause", read.error().message}});
    }
    revision_ = change.revision;
  }
}

Census::Reply News::own_players() const {
  Census::Reply counts;
  for (const auto& [id, room] : context_.host.rooms().all()) {
    if (room->players > 0) counts.emplace_back(id, room->players);
  }
  return counts;
}

Async<> News::count_players() {
  // All who ask during one count share the next.
  const auto begun_before = counts_begun_;
  const auto turn = co_await counting_.take();
  if (counts_begun_ > begun_before) co_return;
  ++counts_begun_;

  std::map<std::string, std::size_t> players;
  const auto add = [&players](const Census::Reply& counts) {
    for (const auto& [room, count] : counts) players[room] += count;
    return false;
  };
  const Census census;
  co_await call_all(context_.mesh, census, add, longest_count);
  for (const auto& [id, room] : context_.host.rooms().all()) room->players_elsewhere = players[id];
}

}  // namespace plaza::cluster

#include "sockets/dispatcher.hpp"

#include "people/authority.hpp"

namespace plaza::sockets {
namespace {

/// For a request that the player's room answers.
Async<Result<>> without_reply(Async<Result<placement::Asker>> call) {
  const auto asker = co_await std::move(call);
  co_return asker.map([](const auto&) {});
}

}  // namespace

template <class Request>
Async<Result<placement::Asker>> Dispatcher::ask_owner(const ClientContext& client, Re re,
                                                      Request request) {
  placement::FromPlayer<Request> call{client.person, client.id, re, std::move(request)};
  co_return co_await placement_.call(call);
}

Async<Result<bool>> Dispatcher::join_as(ClientContext& client, placement::Join call) {
  call.subject = call.token ? call.token->person : call.resume->person;
  call.socket = {placement_.self(), client.socket->number};
  const auto person = call.subject;
  const auto id = call.socket;
  Result<placement::JoinOutcome> outcome;
  constexpr int most_tries = 16;
  for (int tries = 0; tries < most_tries; ++tries, call.is_new = false) {
    auto attempt = call;
    outcome = co_await placement_.call(attempt);
    if (outcome || outcome.error().rule != placement::overflow_rule) break;
  }
  if (!outcome) co_return refused(outcome);
  if (*outcome == placement::JoinOutcome::outrun) client.socket->sink->close(CloseCode::replaced);
  if (*outcome == placement::JoinOutcome::welcomed) {
    client.person = person;
    client.id = id;
  }
  co_return *outcome != placement::JoinOutcome::expired;
}

Async<Result<>> Dispatcher::handle(ClientContext& client, Re re, CheckedJoin& join) {
  placement::Join call{
      .address = client.address, .came = join.came, .re = re, .encoding = client.encoding};
  call.request = std::move(join.request);
  if (join.token && *join.token) call.token = **join.token;
  if (join.resume && (!call.token || call.token->person == join.resume->person)) {
    call.resume = join.resume;
  }
  if (call.token || call.resume) {
    const auto joined = co_await join_as(client, call);
    if (!joined || *joined) co_return joined.map([](bool) {});
  }
  if (join.token) co_return refused(*join.token);
  if (call.request.resume && !call.request.name) co_return people::session_expired();

  constexpr auto new_guests = identity::AddressLimit::new_guests;
  if (!addresses_.take(new_guests, client.address.text, join.came)) {
    co_return refused(ErrorCode::rate_limited,
                      "Too many new guests have come from your address today.");
  }
  call.resume.reset();
  call.token.emplace().person = identity::new_guest();
  call.is_new = true;
  const auto joined = co_await join_as(client, call);
  if (!joined) addresses_.give_back(new_guests, client.address.text);
  co_return joined.map([](bool) {});
}

Async<Result<>> Dispatcher::handle(ClientContext& client, Re re, protocol::Visit& visit) {
  return without_reply(ask_owner(client, re, std::move(visit)));
}

Async<Result<>> Dispatcher::handle(ClientContext& client, Re re, protocol::Profile& profile) {
  return without_reply(ask_owner(client, re, std::move(profile)));
}

Async<Result<>> Dispatcher::handle(ClientContext& client, Re re, protocol::Looking& looking) {
  return without_reply(ask_owner(client, re, looking));
}

Async<Result<>> Dispatcher::handle(ClientContext& client, Re re, protocol::Voice& voice) {
  return without_reply(ask_owner(client, re, voice));
}

Async<Result<>> Dispatcher::control(ClientContext& client, Re re, const protocol::Control& request,
                                    const identity::Credentials& token) {
  const identity::Actor actor{token, client.address};
  placement::Control call{
      "", actor, {placement_.self(), client.socket->number}, re, request.contacts == true};
  if (request.room) {
    // So that nothing is claimed for a stranger, or for an id that names nothing.
    const auto who = co_await back_ends_.identify(actor);
    if (!who) co_return refused(who);
    if (!catalogue_.find(*request.room)) co_await placement_.catch_up();
    const auto room = catalogue_.get(*request.room);
    if (!room) co_return refused(room);
    call.subject = (*room)->ref().key;
  }
  auto taking = request.room ? placement_.call(call) : back_ends_.watch_rooms(call);
  const auto taken = co_await std::move(taking);
  if (!taken) co_return taken;
  client.back_end = actor;
  client.controls_a_room = request.room.has_value();
  co_return taken;
}

Async<Result<>> Dispatcher::handle(ClientContext& client, Re re, protocol::Keep& keep) {
  auto kept = co_await back_ends_.keep(client.back_end.value(), keep);
  if (!kept) co_return refused(kept);
  rooms::send_event(*client.socket->sink, {re, std::move(*kept)});
  co_return Result<>{};
}

// An errand takes the sender's turn only to be allowed, and waits for all else outside it.

Async<Result<>> Dispatcher::handle(ClientContext& client, Re re, protocol::Block& block) {
  const auto asker = co_await ask_owner(client, re, block);
  if (!asker) co_return refused(asker);
  co_return co_await conversation_.block(*asker, client.id, re, block);
}

Async<Result<>> Dispatcher::handle(ClientContext& client, Re re, protocol::Report& report) {
  const auto reporter = co_await ask_owner(client, re, report);
  if (!reporter) co_return refused(reporter);
  const auto made = co_await conversation_.report(*reporter, report);
  if (made) rooms::send_event(*client.socket->sink, {re, protocol::Done{}});
  co_return made;
}

Async<Result<>> Dispatcher::handle(ClientContext& client, Re re, protocol::Whisper& whisper) {
  const auto speaker = co_await ask_owner(client, re, whisper);
  if (!speaker) co_return refused(speaker);
  const auto line = co_await conversation_.whisper(*speaker, whisper);
  if (!line) co_return refused(line);
  rooms::send_event(*client.socket->sink, {re, protocol::Said{*line}});
  co_return Result<>{};
}

Async<Result<>> Dispatcher::handle(ClientContext& client, Re re, protocol::Moderate& act) {
  const auto moderator = co_await ask_owner(client, re, act);
  if (!moderator) co_return refused(moderator);
  const auto target = co_await conversation_.identify(moderator->player, act.player);
  if (!target) co_return refused(target);
  placement::Impose call{target->person, moderator->actor, act.measure};
  const auto stored = co_await placement_.call(call);
  if (!stored) co_return refused(stored.error().code, stored.error().message);
  protocol::Done done;
  if (!*stored) done.stored = false;
  rooms::send_event(*client.socket->sink, {re, done});
  co_return Result<>{};
}

}  // namespace plaza::sockets

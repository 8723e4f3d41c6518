#include "social/conversation.hpp"

namespace plaza::social {
namespace {

using placement::Acquaintance;
using rooms::command::Identify;

/// So that nobody can leave their neighbours without any.
constexpr std::size_t free_blocks = 20;

auto not_here() { return refused(ErrorCode::no_player, "That player isn't here any more."); }

Async<Result<>> check_whisper(people::Person& speaker, protocol::RequestId /*re*/,
                              protocol::Whisper& whisper) {
  co_return speaker.stay->room->chat.check_whisper(speaker.role(), whisper.text);
}

}  // namespace

Conversation::Conversation(const settings::Voice& voice, store::Storage& storage,
                           placement::Placement& placement, people::People& people,
                           identity::AddressLimits& addresses)
    : voice_{voice},
      storage_{storage},
      placement_{placement},
      people_{people},
      addresses_{addresses} {
  people.handle_request<protocol::Whisper>(check_whisper);
  people.handle<placement::Whisper>(hear);
  people.handle_request<protocol::Profile>(
      [this](Person& person, Re re, auto& request) { return change_profile(person, re, request); });
  people.handle_request<protocol::Voice>(
      [this](Person& person, Re re, auto& request) { return switch_voice(person, re, request); });
  people.handle_request<protocol::Block>(
      [this](Person& person, Re, auto& block) { return count_block(person, block); });
  people.handle<placement::ApplyBlock>(apply_block);
  people.handle_request<protocol::Report>();
  people.handle<placement::GetEvidence>(give_evidence);
}

Async<Result<Acquaintance>> Conversation::locate(PlayerId asker, PlayerId other) {
  if (other == asker) co_return refused(ErrorCode::no_player, "That player is you.");
  std::optional<Acquaintance> found;
  placement::FindPlayer call{other};
  const bool certain = co_await placement_.call_all(call, [&found](auto& reply) {
    found = std::move(reply);
    return found.has_value();
  });
  if (found) co_return std::move(*found);
  if (certain) co_return not_here();
  co_return refused(ErrorCode::unavailable, "That player can't be reached just now.");
}

Async<Result<Acquaintance>> Conversation::identify(PlayerId asker, PlayerId other) {
  auto found = co_await locate(asker, other);
  if (found || other == asker) co_return found;
  const auto account = co_await storage_.account_of(other);
  if (!account) co_return refused(account);
  if (!*account) co_return refused(ErrorCode::no_player, "No person has that id.");
  co_return Acquaintance{(*account)->id, (*account)->profile.name};
}

Async<Result<protocol::Line>> Conversation::whisper(const placement::Asker& speaker,
                                                    const protocol::Whisper& whisper) {
  const auto listener = co_await locate(speaker.player, whisper.player);
  if (!listener) co_return refused(listener);
  const protocol::Line line{speaker.player,           speaker.name,  whisper.text,
                            protocol::Scope::whisper, people_.now(), whisper.player};
  placement::Whisper call{listener->person, {speaker.person(), line}, speaker.role};
  auto heard = co_await placement_.call(call);
  if (!heard) {
    heard.error().uncertain = false;
    co_return refused(heard);
  }
  co_return line;
}

Async<Result<>> Conversation::hear(Person& listener, placement::Whisper& call) {
  if (!listener.stay || listener.player() != call.remark.line.to) co_return not_here();
  if (!listener.stay->connected) {
    co_return refused(ErrorCode::no_player, "That player's connection has dropped.");
  }
  const auto allowed = listener.stay->room->chat.check_whisper(call.role, call.remark.line.text);
  if (!allowed) co_return allowed;
  listener.tell_room(rooms::command::Whisper{listener.player(), std::move(call.remark)});
  co_return Result<>{};
}

Async<Result<>> Conversation::change_profile(Person& person, Re re, protocol::Profile& profile) {
  const auto& known = person.record.account.profile;
  store::Profile wanted{profile.name.value_or(known.name), profile.look.value_or(known.look)};
  if (person.voucher().gives_name && wanted.name != known.name) {
    co_return refused(ErrorCode::forbidden, "Your name comes from the site that signed you in.");
  }
  const auto decent = person.stay->room->chat.check_words(wanted.name);
  if (!decent && wanted.name != known.name) co_return decent;
  people_.set_profile(person, person.player(), std::move(wanted));
  person.tell_room(Identify{person.player(), person.identity(), Identify::Cause::profile, re});
  co_return Result<>{};
}

Async<Result<>> Conversation::switch_voice(Person& person, Re re, protocol::Voice& voice) const {
  if (voice.on && !voice_.offer()) {
    co_return tl::make_unexpected(Error{
        .code = ErrorCode::forbidden, .message = "This server has no calls.", .rule = "voice"});
  }
  const auto free = person.check_free(store::SanctionKind::mute, person.role(), people_.now());
  if (voice.on && !free) co_return free;
  person.stay->takes_calls = voice.on;
  person.tell_room(Identify{person.player(), person.identity(), Identify::Cause::voice, re});
  co_return Result<>{};
}

Async<Result<>> Conversation::block(const placement::Asker& asker, SocketId socket, Re re,
                                    const protocol::Block& block) {
  const auto other = co_await identify(asker.player, block.player);
  if (!other) co_return refused(other);
  const auto known = co_await storage_.flush_person(asker.person());
  if (!known) co_return known;
  const store::BlockChange change{asker.person(), other->person, block.blocked};
  const auto saved = co_await storage_.set_block(change);
  if (!saved) co_return refused(saved);
  placement::ApplyBlock call{asker.person(), other->person, block.blocked, socket, re};
  co_return co_await placement_.call(call);
}

Async<Result<>> Conversation::count_block(const Person& person, const protocol::Block& block) {
  if (!block.blocked || person.record.account.blocked.size() < free_blocks ||
      addresses_.take(identity::AddressLimit::further_blocks, person.stay->address.text,
                      people_.now())) {
    co_return Result<>{};
  }
  co_return refused(ErrorCode::rate_limited,
                    "Your address has blocked many people today. Try again later.");
}

Async<Result<>> Conversation::apply_block(Person& person, placement::ApplyBlock& call) {
  auto& blocked = person.record.account.blocked;
  std::erase(blocked, call.other);
  if (call.blocked) blocked.push_back(call.other);
  if (blocked.size() > store::most_blocks) blocked.erase(blocked.begin());
  const auto re = person.stay && person.stay->socket == call.socket ? call.re : Re{};
  person.tell_room(Identify{person.player(), person.identity(), Identify::Cause::blocks, re});
  co_return Result<>{};
}

Async<Result<placement::Evidence>> Conversation::give_evidence(Person& person,
                                                               placement::GetEvidence& call) {
  if (!person.stay) co_return refused(ErrorCode::not_joined, "You have left.");
  const auto room = person.stay->room;
  rooms::command::GetHeard question{person.player()};
  const auto heard = co_await room->actor->ask(question);
  co_return placement::Evidence{room->definition->id, heard.from(call.speaker)};
}

Async<Result<>> Conversation::report(const placement::Asker& reporter,
                                     const protocol::Report& report) {
  placement::GetEvidence call{reporter.person(), report.player};
  const auto evidence = co_await placement_.call(call);
  if (!evidence) co_return refused(evidence);
  const auto other = co_await identify(reporter.player, report.player);
  if (!other) co_return refused(other);
  const store::Report record{.at = people_.now(),
                             .room = evidence->room,
                             .reporter = reporter.person(),
                             .reporter_name = reporter.name,
                             .person = other->person,
                             .name = other->name,
                             .reason = report.reason,
                             .lines = evidence->lines};
  // Only one that moderators get to see counts, so nobody silences their neighbours unnoticed.
  constexpr auto limit = identity::AddressLimit::guests_reports;
  const auto& address = reporter.actor.address.text;
  const bool counts = identity::is_guest(reporter.person());
  if (counts && !addresses_.take(limit, address, people_.now())) {
    co_return refused(ErrorCode::rate_limited,
                      "Your address has made many reports today. Try again later.");
  }
  const auto taken = co_await storage_.save_report(record);
  if (counts && !taken.value_or(false)) addresses_.give_back(limit, address);
  if (!taken) co_return refused(taken);
  if (*taken) co_return Result<>{};
  co_return refused(ErrorCode::rate_limited, "Too many reports are waiting for a moderator.");
}

}  // namespace plaza::social

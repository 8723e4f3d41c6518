#include "host/host.hpp"

#include <stdexcept>

namespace plaza::host {
namespace {

constexpr std::chrono::minutes tidy_interval{1};

template <class T>
T or_throw(store::Outcome<T> outcome) {
  if (!outcome) throw std::runtime_error{outcome.error().message};
  return std::move(*outcome);
}

auth::JwtVerifier member_verifier(const settings::Auth& auth) {
  auto verifier = auth::JwtVerifier::create(
      {auth.jwt_secret, auth.jwt_public_keys, auth.jwt_issuer, auth.jwt_audience});
  if (!verifier) throw std::runtime_error{verifier.error()};
  return std::move(*verifier);
}

}  // namespace

void refuse(const Caller& caller, protocol::RequestId re, protocol::Error error) {
  const protocol::Event event{re, std::move(error)};
  if (caller.playing()) {
    caller.presence->tell(event);
  } else {
    send_event(*caller.link, event);
  }
}

/// What is read from the store before it gets a thread of its own.
struct Host::Remembered {
  explicit Remembered(store::Store& store)
      : signing_key{or_throw(store.secret("signing", auth::random_secret()))},
        highest_player{or_throw(store.highest_player())},
        sanctions{or_throw(store.sanctions())} {}

  std::string signing_key;
  PlayerId highest_player;
  std::vector<store::Sanction> sanctions;
};

Host::Host(Loop& loop, const settings::Settings& settings, std::unique_ptr<store::Store> store)
    : Host{loop, settings, store, Remembered{*store}} {}

Host::Host(Loop& loop, const settings::Settings& settings, std::unique_ptr<store::Store>& store,
           const Remembered& remembered)
    : services_{settings, loop, Storage{std::move(store)}, SearchPool{settings.search_threads}},
      reports_{
          [this](const auto& room, const auto& door) { admission_.pass_door(room, door); },
          [this](const auto& room, const auto& moved) { roster_.note_positions(room, moved); }},
      passports_{settings.auth.admin_token, member_verifier(settings.auth), remembered.signing_key},
      roster_{services_, rooms_, passports_, remembered.highest_player},
      moderation_{services_, rooms_, roster_, remembered.sanctions} {}

Async<Outcome<>> Host::start() {
  co_await tidy();
  co_return co_await sources_.start();
}

Async<> Host::tidy() {
  using std::chrono::duration;
  const auto& settings = services_.settings;
  const auto time = now();
  const auto chat_before =
      time - to_millis(duration<double, std::ratio<3600>>{settings.keep_chat_hours});
  const auto guests_before =
      time - to_millis(duration<double, std::ratio<86400>>{settings.keep_guest_days});
  services_.addresses.tidy();
  std::ignore = co_await services_.storage.call(
      [&](store::Store& store) { return store.forget(time, chat_before, guests_before); });
  if (services_.stopping) co_return;
  tidy_timer_.set(time + tidy_interval, [this] { services_.lobby.spawn(tidy()); });
}

Async<> Host::stop() {
  services_.stopping = true;
  tidy_timer_.cancel();
  sources_.stop();
  co_await roster_.stop();
  co_await services_.storage.finish();
}

Desk& Host::desk() {
  if (services_.cluster != nullptr) return *services_.cluster;
  return *this;
}

bool Host::must_wait(const protocol::Request& request) const {
  using namespace protocol;
  return std::holds_alternative<Join>(request.body) ||
         std::holds_alternative<Visit>(request.body) ||
         std::holds_alternative<Report>(request.body) ||
         std::holds_alternative<Moderate>(request.body);
}

Outcome<> Host::check(Caller& caller, const protocol::Request& request) const {
  if (services_.stopping) return refused(ErrorCode::unavailable, "The server is stopping.");
  if (std::holds_alternative<protocol::Join>(request.body)) {
    if (!caller.presence) return {};
    return refused(ErrorCode::already_joined, "You have joined already. To change rooms, visit.");
  }
  if (!caller.playing()) return refused(ErrorCode::not_joined, "Join a room first.");
  return social_.check_voice(*caller.presence, request.body);
}

void Host::take(Caller& caller, protocol::Request request) {
  const auto re = request.id;
  if (!caller.playing() && std::holds_alternative<protocol::Ping>(request.body)) {
    return send_event(*caller.link, {re, protocol::Pong{now()}});
  }
  const auto taken = check(caller, request).and_then([&]() -> Outcome<> {
    auto& player = *caller.presence;
    if (const auto* whisper = std::get_if<protocol::Whisper>(&request.body)) {
      return social_.whisper(player, re, *whisper);
    }
    if (const auto* profile = std::get_if<protocol::Profile>(&request.body)) {
      return social_.change_profile(player, re, *profile);
    }
    if (const auto* block = std::get_if<protocol::Block>(&request.body)) {
      return social_.block(player, re, *block);
    }
    player.post([id = player.id, request = std::move(request)](LiveRoom& live) {
      live.apply([&](world::Room& room, Time time) { return room.request(time, id, request); });
    });
    return {};
  });
  if (!taken) refuse(caller, re, taken.error());
}

Async<> Host::serve(Caller& caller, protocol::Request request) {
  const auto re = request.id;
  auto served = check(caller, request);
  if (!served) {
    // Nothing to wait for.
  } else if (const auto* join = std::get_if<protocol::Join>(&request.body)) {
    caller.join_came = now();
    served = co_await admission_.join(caller, re, *join);
  } else if (const auto* visit = std::get_if<protocol::Visit>(&request.body)) {
    served = co_await admission_.visit(caller, re, *visit);
  } else if (const auto* report = std::get_if<protocol::Report>(&request.body)) {
    served = co_await social_.report(*caller.presence, re, *report);
  } else {
    const auto& act = std::get<protocol::Moderate>(request.body);
    served = co_await social_.moderate(*caller.presence, re, act);
  }
  if (!served) refuse(caller, re, served.error());
}

void Host::hang_up(Caller& caller, bool goodbye) {
  if (!caller.playing() || services_.stopping) return;
  if (goodbye) {
    roster_.remove(caller.presence, protocol::LeaveReason::left);
  } else {
    roster_.disconnect(caller.presence);
  }
}

}  // namespace plaza::host

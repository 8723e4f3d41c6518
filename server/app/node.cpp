#include "app/node.hpp"

namespace plaza::app {
namespace {

std::string signing_key(store::Store& store) {
  auto key = store.secret("signing", identity::random_secret());
  if (!key) throw std::runtime_error{key.error().message};
  return std::move(*key);
}

}  // namespace

Node::Node(Environment environment)
    : settings_{environment.settings},
      control_{environment.runtime},
      signing_key_{signing_key(*environment.store)},
      tokens_{control_, settings_, signing_key_, addresses_, std::move(environment.fetch)},
      storage_{control_, std::move(environment.store)},
      placement_{environment.make_placement(control_, storage_, *this)},
      loader_{control_, settings_, storage_, catalogue_, environment.maps},
      editor_{control_, settings_, storage_, catalogue_, loader_, environment.hasher},
      watcher_{control_, settings_, storage_, catalogue_, loader_, environment.maps},
      admission_{control_, *placement_, catalogue_, addresses_, environment.hasher} {}

net::Handlers Node::handlers() {
  return {.http = std::bind_front(&api::Router::answer, &router_),
          .socket_path = "ws",
          .socket = [this](runtime::Strand strand, std::shared_ptr<ClientSink> sink,
                           ClientAddress address, Encoding encoding) {
            return std::make_unique<sockets::ClientSession>(
                sessions_, std::move(strand), std::move(sink), std::move(address), encoding);
          }};
}

Async<Result<>> Node::open() {
  co_await forget_old_data();
  auto opened = co_await site_.reload();
  if (opened) opened = co_await watcher_.start();
  if (opened) opened = co_await bans_.reload();
  if (opened) opened = co_await people_.start();
  co_return opened;
}

Async<Result<>> Node::start() {
  forgetting_.start();
  sign_ins_.start();
  attendance_.start();
  const auto started = co_await placement_->start();
  if (started) copying_.start();
  co_return started;
}

Async<Result<>> Node::stop() {
  forgetting_.stop();
  copying_.stop();
  admission_.stop();
  loader_.stop();
  storage_.begin_stopping();
  // One slow upload or a frozen node mustn't keep everyone's place from being stored.
  co_await runtime::wait_at_most(control_, std::chrono::seconds{3}, placement_->drain());
  co_await runtime::wait_at_most(control_, std::chrono::seconds{1}, watcher_.stop());
  sign_ins_.stop();
  attendance_.stop();
  people_.stop();
  stays_.stop();
  co_await catalogue_.stop();
  const auto stored = co_await storage_.finish();
  co_await placement_->stop();
  co_return stored;
}

Async<Result<>> Node::reload_room(std::string key) {
  const auto loaded = co_await watcher_.index().refresh(key);
  // An upload that doesn't load is no room, and can still be replaced.
  const bool is_broken = !loaded && loaded.error().code != ErrorCode::unavailable;
  co_return is_broken && !catalogue_.find(key) ? Result<>{} : loaded;
}

Async<Result<>> Node::reload_site() {
  auto read = co_await site_.reload();
  if (read) read = co_await back_ends_.review();
  if (read) read = co_await copying_.review_owners();
  if (!read) co_return read;
  co_return co_await moderation_.reload();
}

void Node::abandon_people() {
  back_ends_.abandon();
  stays_.abandon();
}

void Node::reload_keys() {
  tokens_.reload_keys();
  control_.post([this] { sign_ins_.end_lapsed_stays(); });
}

Async<std::optional<std::string>> Node::first_admin_token() {
  const auto mark = identity::random_secret();
  const auto kept =
      co_await storage_.call([&](store::Store& store) { return store.secret("started", mark); });
  if (kept != mark) co_return std::nullopt;
  co_return tokens_.new_one_time_token();
}

bool Node::is_in_use(const std::string& room) const {
  const auto found = catalogue_.find(room);
  return found && (found->players + found->back_ends > 0 || found->kept_until > control_.now());
}

Async<> Node::forget_old_data() {
  const auto now = control_.now();
  const auto chat_before = now - to_millis(settings_.keep_chat_hours * std::chrono::hours{1});
  const auto guests_before = now - to_millis(settings_.keep_guest_days * std::chrono::days{1});
  addresses_.tidy(now);
  std::ignore = co_await storage_.call(
      [&](store::Store& store) { return store.forget(now, chat_before, guests_before); });
  // The store may have made a change, and failed to say so.
  std::ignore = co_await moderation_.reload_erasures();
  const auto is_current = co_await site_.reload();
  if (is_current) co_await attendance_.forget_old_visits();
}

}  // namespace plaza::app

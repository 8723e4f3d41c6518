// Who the caller is, and signing in and out. The routes that set a cookie are all in /api itself.

#include "api/bodies.hpp"
#include "api/credentials.hpp"
#include "core/base64.hpp"
#include "telemetry/log.hpp"

namespace plaza::api {
namespace {

/// The longest that browsers keep one. It outlasts its sign-in, so that a page can tell a member
/// whose time is up from a newcomer.
constexpr std::chrono::days cookie_lifetime{400};
constexpr std::size_t longest_return = 500;

/// These routes may wait for a provider, so they don't queue behind their address's other reads.
template <Answer (*answer)(Call&)>
Answer on_control(Call& call) {
  return call.services.control.run(answer(call));
}

void describe_caller(auto& field, const identity::Principal& who) {
  field("role", who.role);
  field("name", who.name);
  field("name_given", who.name_given);
  field("look", who.look);
  field("tags", who.tags);
  field("findable", who.findable);
}

Answer show_caller(Call& call) {
  co_return json_text(json_object([&](auto& field) { describe_caller(field, call.principal); }));
}

Answer change_caller(Call& call) {
  const auto findable = read_findable(call.request.body);
  if (!findable) co_return refused(findable);
  placement::SetFindable change{call.principal.person, *findable};
  co_return in_force(co_await call.services.placement.call(change));
}

/// Gives the cookie's secret.
Async<Result<std::string>> sign_in(const Services& services, identity::Credentials credentials) {
  const auto secret = services.tokens.new_cookie_secret(credentials.person);
  placement::SignIn begin{credentials.person, credentials, services.tokens.digest(secret)};
  const auto begun = co_await services.placement.call(begin);
  if (!begun) co_return refused(begun);
  co_return secret;
}

Async<Result<store::Voucher>> sign_out(const Services& services, const Cookie& cookie) {
  const auto credentials = services.tokens.check_cookie(cookie.value());
  if (!credentials) co_return store::Voucher{};
  placement::SignOut end{credentials->person, credentials->voucher.sign_in};
  co_return co_await services.placement.call(end);
}

/// Sets the cookie anew each time, so that a guest's lasts.
Answer describe_session(Call& call, const Cookie& cookie, std::string secret) {
  auto& services = call.services;
  call.actor.credentials = services.tokens.check_cookie(secret);
  Result<identity::Principal> who =
      refused(ErrorCode::bad_token, "That cookie isn't this server's.");
  if (call.actor.credentials) who = co_await services.authority.identify(call.actor);
  if (!who) {
    auto response = response_of(refused(who));
    if (who.error().code == ErrorCode::bad_token) cookie.clear(response);
    co_return response;
  }
  auto response = json_text(json_object([&](auto& field) {
    field("kind", who->person.substr(0, who->person.find(':')));
    describe_caller(field, *who);
    field("token", services.tokens.pass_for(*call.actor.credentials));
    field("ends", who->signed_in_until);
  }));
  cookie.set(response, secret, cookie_lifetime);
  co_return response;
}

Answer show_session(Call& call) {
  const auto cookie = Cookie::session(call.request, call.services);
  if (cookie.value().empty()) co_return HttpResponse{204, {{"Cache-Control", "no-store"}}};
  co_return co_await describe_session(call, cookie, cookie.value());
}

Result<> count_as_join(Call& call) {
  if (call.services.addresses.take(identity::AddressLimit::joins, call.request.address.text,
                                   call.services.control.now())) {
    return {};
  }
  return refused(ErrorCode::rate_limited, "Too many sign-ins from your address. Try again soon.");
}

Answer begin_session(Call& call) {
  auto& services = call.services;
  if (const auto allowed = count_as_join(call); !allowed) co_return refused(allowed);
  Result<identity::Credentials> credentials;
  if (auto admin = services.tokens.redeem(token_in(call.request))) {
    credentials = std::move(*admin);
  } else {
    credentials = co_await credentials_in(call.request, services);
  }
  if (!credentials) co_return refused(credentials);
  // Otherwise one session could begin the next, and none would ever end.
  if (!credentials->is_token() || !call.request.from_own_page) {
    co_return refused(ErrorCode::forbidden,
                      "A session begins on this server's own pages, with a guest's token, a JWT or "
                      "the admin token.");
  }
  const auto secret = co_await sign_in(services, *credentials);
  if (!secret) co_return refused(secret);
  const auto cookie = Cookie::session(call.request, services);
  std::ignore = co_await sign_out(services, cookie);
  co_return co_await describe_session(call, cookie, *secret);
}

void ask_who_next_time(const Call& call, HttpResponse& response) {
  Cookie::ask_who(call.request, call.services).set(response, "1", cookie_lifetime);
}

Answer end_session(Call& call) {
  auto& services = call.services;
  const auto cookie = Cookie::session(call.request, services);
  const auto ended = co_await sign_out(services, cookie);
  if (!ended) co_return refused(ended);
  std::optional<std::string> page;
  const bool was_providers = services.tokens.is_providers(*ended);
  if (was_providers) page = co_await services.tokens.oidc()->sign_out_page();
  auto response = json_text(json_object([&](auto& field) { field("url", page); }));
  if (call.request.from_own_page) cookie.clear(response);
  if (was_providers) ask_who_next_time(call, response);
  co_return response;
}

HttpResponse redirect_to(std::string address) {
  return {303, {{"Location", std::move(address)}, {"Cache-Control", "no-store"}}};
}

/// Only one of our own pages, so that a link to our sign-in can't lead to another site.
std::string page_to_return_to(std::string_view wanted) {
  const auto page = wanted.substr(0, wanted.find_first_of("?#"));
  const auto is_odd = [](char c) { return c <= ' ' || c > '~'; };
  const bool fits = wanted.size() <= longest_return && std::ranges::none_of(wanted, is_odd);
  return std::string{page != "admin" && !page.empty() ? "" : fits ? wanted : page};
}

HttpResponse return_with_failure(Call& call, std::string page, std::string_view cause) {
  const auto query_end = std::min(page.find('#'), page.size());
  const std::string separator = page.find('?') < query_end ? "&" : "?";
  page.insert(query_end, separator + "sign_in_failed=" + std::string{cause});
  return redirect_to(call.services.settings.site.url + '/' + page);
}

/// The page words the cause. What more there is to say is for the host.
HttpResponse return_with_failure(Call& call, std::string page, const Error& error) {
  static const std::map<ErrorCode, std::string_view> causes{
      {ErrorCode::unavailable, "provider_down"}, {ErrorCode::bad_token, "expired"},
      {ErrorCode::forbidden, "domain"},          {ErrorCode::banned, "banned"},
      {ErrorCode::rate_limited, "busy"},         {ErrorCode::bad_message, "misconfigured"}};
  const bool is_for_host =
      error.code == ErrorCode::unavailable || error.code == ErrorCode::bad_message;
  telemetry::log(is_for_host ? telemetry::Level::warning : telemetry::Level::debug,
                 "sign-in failed", {{"cause", error.message}});
  auto response = return_with_failure(call, std::move(page), causes.at(error.code));
  if (error.code == ErrorCode::forbidden || error.code == ErrorCode::banned) {
    ask_who_next_time(call, response);
  }
  return response;
}

/// By its digest, which can end it but not open it.
void note_replaced_sign_in(const Call& call, HttpResponse& response) {
  const auto& services = call.services;
  const auto old = services.tokens.check_cookie(Cookie::session(call.request, services).value());
  if (!old || identity::is_guest(old->person)) return;
  Cookie::replaced(call.request, services)
      .set(response, to_base64url(old->voucher.sign_in + ' ' + old->person),
           identity::OidcClient::longest_attempt);
}

Async<> end_replaced_sign_in(const Call& call) {
  const auto named =
      from_base64url(Cookie::replaced(call.request, call.services).value()).value_or("");
  const auto gap = named.find(' ');
  if (gap == std::string::npos || !identity::check_person_id(named.substr(gap + 1))) co_return;
  placement::SignOut end{named.substr(gap + 1), named.substr(0, gap)};
  std::ignore = co_await call.services.placement.call(end);
}

Answer go_to_provider(Call& call) {
  auto* oidc = call.services.tokens.oidc();
  if (oidc == nullptr) co_return not_found("This server has no sign-in provider.");
  const auto page = page_to_return_to(call.request.query["to"]);
  if (!count_as_join(call)) co_return return_with_failure(call, page, "busy");

  // Tabs that sign in at the same time share one secret.
  const auto cookie = Cookie::attempt(call.request, call.services);
  const auto browser = cookie.value().empty() ? identity::random_secret() : cookie.value();
  const bool ask_who = !Cookie::ask_who(call.request, call.services).value().empty();
  const auto address = co_await oidc->begin(browser, page, ask_who);
  if (!address) co_return return_with_failure(call, page, address.error());
  auto response = redirect_to(*address);
  cookie.set(response, browser, identity::OidcClient::longest_attempt);
  note_replaced_sign_in(call, response);
  co_return response;
}

Answer come_back_from_provider(Call& call) {
  auto& services = call.services;
  auto& query = call.request.query;
  auto* oidc = services.tokens.oidc();
  if (oidc == nullptr) co_return not_found("This server has no sign-in provider.");
  const auto page = oidc->note_in(query["state"]);
  if (!page) co_return return_with_failure(call, "", "expired");
  if (!count_as_join(call)) co_return return_with_failure(call, *page, "busy");
  if (query["error"] == "access_denied") co_return return_with_failure(call, *page, "denied");
  if (query["code"].empty()) {
    // Anyone can send this, and it goes into the log.
    if (!services.addresses.take(identity::AddressLimit::wrong_tokens, call.request.address.text,
                                 services.control.now())) {
      co_return return_with_failure(call, *page, "misconfigured");
    }
    const Error error{ErrorCode::bad_message, "The provider says " +
                                                  protocol::quote(query["error"]) + ", " +
                                                  protocol::quote(query["error_description"])};
    co_return return_with_failure(call, *page, error);
  }

  const auto browser = Cookie::attempt(call.request, services).value();
  const auto claims =
      co_await oidc->finish(browser, query["state"], query["code"], call.request.address.text);
  if (!claims) co_return return_with_failure(call, *page, claims.error());
  const auto credentials = services.tokens.credentials_of(*claims);
  const auto secret = co_await sign_in(services, credentials);
  if (!secret) {
    auto error = secret.error();
    // Another issuer has that id, which is for the host to settle.
    if (error.code == ErrorCode::bad_token) error.code = ErrorCode::bad_message;
    const bool is_final = error.code == ErrorCode::banned || error.code == ErrorCode::bad_message;
    if (is_final) co_return return_with_failure(call, *page, error);
    co_return return_with_failure(call, *page, "busy");
  }
  co_await end_replaced_sign_in(call);
  auto response = redirect_to(services.settings.site.url + '/' + *page);
  Cookie::session(call.request, services).set(response, *secret, cookie_lifetime);
  Cookie::ask_who(call.request, services).clear(response);
  co_return response;
}

}  // namespace

std::span<const Route> session_routes() {
  static constexpr std::array routes{
      Route{"GET", "/api/me", Need::visitor, At::node, show_caller},
      Route{"PATCH", "/api/me", Need::visitor, At::node, change_caller, Body::small},
      Route{"GET", "/api/session", Need::nothing, At::connection, on_control<show_session>},
      Route{"POST", "/api/session", Need::nothing, At::node, begin_session},
      Route{"DELETE", "/api/session", Need::nothing, At::node, end_session},
      Route{"GET", "/api/sign-in", Need::nothing, At::connection, on_control<go_to_provider>},
      Route{"GET", "/api/callback", Need::nothing, At::connection,
            on_control<come_back_from_provider>},
  };
  return routes;
}

}  // namespace plaza::api

#include "people/authority.hpp"

namespace plaza::people {

tl::unexpected<Error> session_expired() {
  return refused(ErrorCode::bad_token, "That resume secret has expired.");
}

Authority::Authority(runtime::Strand control, store::Storage& storage,
                     placement::Placement& placement, People& people,
                     const identity::TokenService& tokens, const AddressBans& bans)
    : control_{std::move(control)},
      storage_{storage},
      placement_{placement},
      people_{people},
      tokens_{tokens},
      bans_{bans} {
  placement.handle<placement::Describe>([this](auto& call) { return describe(call); });
  people.handle<placement::Vouch>(
      [this](Person& person, auto& call) { return vouch(person, call); });
}

const store::SignIn* Authority::sign_in_of(const Person& person, const std::string& digest) const {
  for (const auto& sign_in : person.record.sign_ins) {
    if (sign_in.voucher.sign_in != digest) continue;
    const bool lasts = !sign_in.ends || control_.now() < *sign_in.ends;
    return lasts && tokens_.trusts(sign_in.voucher) ? &sign_in : nullptr;
  }
  return nullptr;
}

Result<identity::Credentials> Authority::completed(const Person& person,
                                                   const identity::Credentials& given) const {
  if (!holds(person, given.voucher)) {
    return refused(ErrorCode::bad_token, "You have been signed out. Sign in again.");
  }
  const auto* sign_in = sign_in_of(person, given.voucher.sign_in);
  if (sign_in == nullptr) return given;
  return identity::Credentials{
      .person = given.person, .voucher = sign_in->voucher, .name = sign_in->name};
}

bool Authority::holds(const Person& person, const store::Voucher& voucher) const {
  if (voucher.sign_in.empty()) return tokens_.trusts(voucher);
  return sign_in_of(person, voucher.sign_in) != nullptr;
}

bool Authority::session_holds(const Person& person) const {
  const auto& session = person.record.session;
  const bool has_lapsed = session && session->lapses && *session->lapses <= control_.now();
  return !has_lapsed && holds(person, person.voucher());
}

bool Authority::has_session(const Person& person) const {
  const auto& session = person.record.session;
  const bool connected = person.stay && person.stay->connected;
  return session && (connected || control_.now() < session->ends) && session_holds(person);
}

bool Authority::may_resume(const Person& person, const std::string& digest) const {
  return has_session(person) && person.record.session->digest == digest;
}

Result<Principal> Authority::principal_of(const Person& person,
                                          const store::Voucher& voucher) const {
  if (const auto own = tokens_.check_issuer(person.record.account, voucher); !own) {
    return refused(own);
  }
  Principal who{person.id(), person.record.account.profile.name, person.role_with(voucher)};
  const auto free = person.check_free(store::SanctionKind::ban, who.role, control_.now());
  if (!free) return refused(free);
  if (person.record.erased && identity::is_guest(person.id())) {
    return refused(ErrorCode::bad_token, "That guest has been erased. Join without the token.");
  }
  const auto may_speak = person.check_free(store::SanctionKind::mute, who.role, control_.now());
  if (!may_speak) who.mute = may_speak.error();
  who.tags = person.tags_with(voucher);
  who.look = person.record.account.profile.look;
  who.name_given = voucher.gives_name;
  who.findable = person.record.account.findable;
  if (const auto* sign_in = sign_in_of(person, voucher.sign_in))
    who.signed_in_until = sign_in->ends;
  if (person.stay) who.keys = person.stay->keys;
  if (person.stay) who.lent_tags = person.stay->lent_tags;
  // A session outlasts its node, and with it the right to the room that its person was in.
  if (person.stay || has_session(person)) who.inside = person.record.position.room;
  return who;
}

Async<Result<Principal>> Authority::describe(placement::Describe& call) {
  const auto& credentials = call.credentials;
  auto person = people_.find(call.subject);
  if (!person || !person->loaded || !placement_.owns(placement::Subject::person(call.subject))) {
    auto record = co_await storage_.person(call.subject);
    if (!record) co_return refused(record);
    person = std::make_shared<Person>();
    person->record = std::move(*record);
  }

  if (!credentials.session.empty()) {
    if (may_resume(*person, credentials.session))
      co_return principal_of(*person, person->voucher());
    const auto free = principal_of(*person, {});
    co_return free ? session_expired() : refused(free);
  }
  const auto known = completed(*person, credentials);
  if (!known) co_return refused(known);
  const auto& voucher = known->voucher;
  const auto& account = person->record.account;
  const bool is_unclaimed = account.player != PlayerId::none && account.issuer.empty();
  const bool is_news = identity::is_member(call.subject) && voucher.sign_in.empty() &&
                       (voucher.role != account.vouched_role || is_unclaimed);
  if (is_news && !person->record.erased) control_.spawn(remember_voucher(call.subject, voucher));
  auto who = principal_of(*person, voucher);
  if (who && voucher.gives_name) who->name = known->name;
  if (who && who->name.empty() && who->person == identity::admin_person) who->name = "Admin";
  co_return who;
}

void Authority::note_voucher(Person& person, const store::Voucher& voucher) const {
  if (!identity::is_member(person.id())) return;
  people_.set_vouched(person, voucher.role, tokens_.issuer_of(voucher));
}

Async<> Authority::remember_voucher(std::string person, store::Voucher voucher) {
  placement::Vouch call{std::move(person), std::move(voucher)};
  std::ignore = co_await placement_.call(call);
}

Async<Result<>> Authority::vouch(Person& person, placement::Vouch& call) {
  auto known = tokens_.check_issuer(person.record.account, call.voucher);
  if (known) known = co_await people_.ensure_account(person);
  if (known) note_voucher(person, call.voucher);
  co_return known;
}

Async<Result<Principal>> Authority::identify_service(const identity::Credentials& credentials) {
  const auto services =
      co_await storage_.read([](store::Store& store) { return store.services(); });
  if (!services) co_return refused(services);
  const auto found = std::ranges::find(*services, credentials.session, &store::Service::digest);
  if (found == services->end())
    co_return refused(ErrorCode::bad_token, "That service token has been revoked.");
  co_return Principal{.person = credentials.person,
                      .name = found->name,
                      .role = Role::builder,
                      .rooms = found->rooms};
}

Async<Result<Principal>> Authority::identify(const identity::Actor& actor) {
  const auto& credentials = actor.credentials;
  if (!credentials) co_return Principal{};
  // Nothing stored can take from the admin token, so it works while the store doesn't.
  if (credentials->person == identity::admin_person && credentials->is_token()) {
    co_return Principal{credentials->person, "Admin", Role::admin};
  }
  if (identity::is_service(credentials->person)) co_return co_await identify_service(*credentials);
  placement::Describe call{credentials->person, *credentials};
  auto who = co_await placement_.call(call);
  if (!who) co_return who;
  if (const auto free = bans_.check(*who, actor.address, control_.now()); !free) {
    co_return refused(free);
  }
  co_return who;
}

Async<Result<Principal>> Authority::authorize(const identity::Actor& actor, Role least) {
  auto who = co_await identify(actor);
  if (!who) co_return who;
  if (const auto allowed = identity::check_role(who->role, least); !allowed) {
    co_return refused(allowed);
  }
  co_return who;
}

}  // namespace plaza::people

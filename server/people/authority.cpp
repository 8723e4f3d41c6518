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

bool Authority::has_session(const Person& person) const {
  const auto& session = person.record.session;
  const bool connected = person.stay && person.stay->connected;
  return session && (connected || control_.now() < session->ends) &&
         tokens_.trusts(session->voucher);
}

bool Authority::may_resume(const Person& person, const std::string& digest) const {
  return has_session(person) && person.record.session->digest == digest;
}

Result<Principal> Authority::principal_of(const Person& person,
                                          const store::Voucher& voucher) const {
  Principal who{person.id(), person.record.account.profile.name, person.role_with(voucher)};
  const auto free = person.check_free(store::SanctionKind::ban, who.role, control_.now());
  if (!free) return refused(free);
  if (person.record.erased && identity::is_guest(person.id())) {
    return refused(ErrorCode::bad_token, "That guest has been erased. Join without the token.");
  }
  if (person.stay) who.keys = person.stay->keys;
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
  if (credentials.voucher.role != person->record.account.vouched_role && !person->record.erased) {
    control_.spawn(remember_role(call.subject, credentials.voucher.role));
  }
  auto who = principal_of(*person, credentials.voucher);
  if (who && credentials.voucher.gives_name) who->name = credentials.name;
  co_return who;
}

Async<> Authority::remember_role(std::string person, Role role) {
  placement::Vouch call{std::move(person), role};
  std::ignore = co_await placement_.call(call);
}

Async<Result<>> Authority::vouch(Person& person, placement::Vouch& call) {
  const auto made = co_await people_.ensure_account(person);
  if (made) people_.set_vouched_role(person, call.role);
  co_return made;
}

Async<Result<Principal>> Authority::identify(const identity::Actor& actor) {
  const auto& credentials = actor.credentials;
  if (!credentials) co_return Principal{};
  // Nothing stored can take from the admin token, so it works while the store doesn't.
  if (credentials->person == identity::admin_person && credentials->session.empty()) {
    co_return Principal{credentials->person, "Admin", Role::admin};
  }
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

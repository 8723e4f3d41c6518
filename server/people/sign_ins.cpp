#include "people/sign_ins.hpp"

namespace plaza::people {
namespace {

constexpr Millis lapse_interval{5000};
constexpr Millis sign_in_patience{1000};

/// What an issuer has taken away must not live on in another browser or program.
bool is_outdated(const store::Voucher& old, const store::Voucher& latest) {
  return old.key == latest.key &&
         (old.role > latest.role || !std::ranges::includes(latest.tags, old.tags));
}

}  // namespace

SignIns::SignIns(const runtime::Strand& control, const settings::Auth& auth,
                 store::Storage& storage, People& people, const Authority& authority, Stays& stays)
    : auth_{auth},
      storage_{storage},
      people_{people},
      authority_{authority},
      stays_{stays},
      watching_{control, lapse_interval, [this]() -> Async<> { co_return end_lapsed_stays(); }} {
  people.handle<placement::SignIn>(
      [this](Person& person, auto& call) { return begin(person, call); });
  people.handle<placement::SignOut>(
      [this](Person& person, auto& call) { return end(person, call); });
}

Async<Result<>> SignIns::begin(Person& person, placement::SignIn& call) {
  store::SignIn fresh{call.credentials.voucher, call.credentials.name};
  const auto who = authority_.principal_of(person, fresh.voucher);
  if (!who) co_return refused(who);
  const auto made = co_await people_.ensure_account(person);
  if (!made) co_return made;

  fresh.voucher.sign_in = call.digest;
  if (!identity::is_guest(person.id())) fresh.ends = people_.now() + to_millis(auth_.session);
  authority_.note_voucher(person, fresh.voucher);
  // A guest who doesn't join next must not be forgotten at once.
  person.record.account.seen = people_.now();

  auto session = person.record.session;
  if (session && is_outdated(session->voucher, fresh.voucher)) {
    session->lapses = people_.now();
    people_.set_session(person, std::move(session));
  }
  auto kept = still_good(person, fresh.voucher);
  if (kept.size() >= most_of_one_person) kept.erase(kept.begin());
  kept.push_back(std::move(fresh));
  co_await replace(person, std::move(kept));
  co_return Result<>{};
}

std::vector<store::SignIn> SignIns::still_good(const Person& person,
                                               const store::Voucher& latest) const {
  auto kept = person.record.sign_ins;
  std::erase_if(kept, [&](const store::SignIn& earlier) {
    return is_outdated(earlier.voucher, latest) || !authority_.holds(person, earlier.voucher);
  });
  return kept;
}

Async<> SignIns::end_outdated(Person& person, const store::Voucher& latest) {
  auto kept = still_good(person, latest);
  if (kept.size() < person.record.sign_ins.size()) co_await replace(person, std::move(kept));
}

Async<Result<store::Voucher>> SignIns::end(Person& person, placement::SignOut& call) {
  auto kept = person.record.sign_ins;
  const auto own =
      std::ranges::find(kept, call.digest, [](auto& each) { return each.voucher.sign_in; });
  if (own == kept.end()) co_return store::Voucher{};
  auto voucher = own->voucher;
  kept.erase(own);
  co_await replace(person, std::move(kept));
  co_return voucher;
}

Async<> SignIns::replace(Person& person, std::vector<store::SignIn> sign_ins) {
  people_.set_sign_ins(person, std::move(sign_ins));
  co_await end_if_lapsed(person);
  std::ignore = co_await storage_.flush_within(sign_in_patience);
}

Async<> SignIns::end_if_lapsed(Person& person) {
  if (authority_.session_holds(person)) co_return;
  // A program may well come back with a fresh token.
  const auto code = person.voucher().sign_in.empty() ? CloseCode::restart : CloseCode::signed_out;
  co_await stays_.end(person, protocol::LeaveReason::left, code);
}

void SignIns::end_lapsed_stays() {
  for (const auto& [id, person] : people_.all()) {
    if (!person->stay || authority_.session_holds(*person)) continue;
    people_.later(
        id, [this](Person& inside) { return end_if_lapsed(inside); }, runtime::Urgency::urgent);
  }
}

}  // namespace plaza::people

#include "people/joins.hpp"

namespace plaza::people {
namespace {

using placement::JoinOutcome;

/// A client that tires of waiting joins again on a new socket, which its old join must not close.
/// Joins that are nearer in time than this are taken as they come.
constexpr Millis least_lead{1000};
constexpr std::size_t longest_queue = 8;

}  // namespace

Joins::Joins(const settings::Settings& settings, const rooms::Site& site,
             const rooms::Catalogue& catalogue, People& people, const Authority& authority,
             const identity::TokenService& tokens, Stays& stays, SignIns& sign_ins, Travel& travel)
    : settings_{settings},
      site_{site},
      catalogue_{catalogue},
      people_{people},
      authority_{authority},
      tokens_{tokens},
      stays_{stays},
      sign_ins_{sign_ins},
      travel_{travel} {
  people.handle<placement::Join>([this](Person& person, auto& call) { return join(person, call); });
}

Async<Result<JoinOutcome>> Joins::join(Person& person, placement::Join& call) {
  // A join can take seconds, and outlasts its socket, so only this keeps their queue short.
  if (people_.waiting_for(person) > longest_queue)
    co_return refused(ErrorCode::rate_limited, "You are joining on many sockets at once.");
  const bool resumes = call.resume && authority_.may_resume(person, call.resume->session);
  if (call.token) {
    auto token = authority_.completed(person, *call.token);
    if (!token) co_return refused(token);
    call.token = std::move(*token);
  }
  if (!resumes && !call.token) {
    // An expired secret joins afresh, but not to be rid of a ban.
    const auto free = authority_.principal_of(person, {});
    if (!free) co_return refused(free);
    co_return JoinOutcome::expired;
  }
  const auto& stay = person.stay;
  if (stay && stay->connected && stay->join_came > call.came + least_lead) {
    co_return JoinOutcome::outrun;
  }

  placement::Entry entry{.arrival = call.request.arrival, .re = call.re};
  if (resumes && !stay)
    entry.keys = Stays::stored_keys(*person.record.session, *call.request.resume);
  auto& login = entry.login.emplace();
  login = {call.socket, call.address, call.request.sight, call.came};
  login.encoding = call.encoding;
  login.voucher = call.token ? call.token->voucher : person.voucher();
  // A secret stands for one voucher, so a token that says something else ends it.
  const bool same_session = resumes && login.voucher == person.voucher();
  login.secret = same_session ? *call.request.resume : tokens_.new_resume_secret(person.id());
  if (same_session) login.lapses = person.record.session->lapses;
  if (call.token && call.token->is_token() && identity::is_member(person.id())) {
    login.lapses = people_.now() + to_millis(settings_.auth.session);
    co_await sign_ins_.end_outdated(person, login.voucher);
  }

  const auto who = stays_.principal_for(person, entry);
  if (!who) co_return refused(who);
  if (const auto allowed = check_guest(*who, settings_.auth); !allowed) co_return refused(allowed);
  if (!stay && catalogue_.is_overloaded()) {
    co_return refused(ErrorCode::unavailable, "The server is too busy. Try again soon.");
  }
  login.profile = profile_for(person, call, *who, resumes);
  if (login.profile.name.empty()) co_return refused(ErrorCode::bad_message, "\"name\" is missing.");
  if (login.profile.name != person.record.account.profile.name && !login.voucher.gives_name) {
    const auto decent = site_.state()->chat_rules_with({}).check_words(login.profile.name);
    if (!decent) co_return refused(decent);
  }
  entry.room = room_for(person, call.request, *who, resumes);
  // A resume carries on as things were. The rest of its join is for the case that it has expired.
  if (resumes && catalogue_.find(who->inside)) entry.arrival = {};

  const auto gone = co_await travel_.go(person, entry);
  if (!gone) co_return refused(gone);
  co_return JoinOutcome::welcomed;
}

store::Profile Joins::profile_for(const Person& person, const placement::Join& call,
                                  const Principal& who, bool resumes) const {
  const auto& known = person.record.account.profile;
  auto profile = known;
  if (!resumes) {
    const store::Profile wanted{call.request.name.value_or(known.name),
                                call.request.look.value_or(known.look)};
    // A new name is shown to everyone, so it is held to the same rules as a `profile`.
    const auto may_change = [&] {
      constexpr protocol::RequestTraits chat{protocol::Handler::person, {identity::Limit::chat}};
      return person.check_free(store::SanctionKind::mute, who.role, people_.now()) &&
             person.standing->permit(chat, people_.now());
    };
    if (wanted != known && (known.name.empty() || may_change())) profile = wanted;
  }
  if (call.token && call.token->voucher.gives_name) profile.name = call.token->name;
  if (profile.name.empty() && person.id() == identity::admin_person) profile.name = "Admin";
  return profile;
}

std::string Joins::room_for(const Person& person, const protocol::Join& join, const Principal& who,
                            bool resumes) const {
  const auto inside = catalogue_.find(who.inside);
  if (join.room && !(resumes && inside)) return *join.room;
  const auto last = catalogue_.find(person.record.position.room);
  if (last && (inside || catalogue_.way_into(last->ref().key, who))) return last->summary->id;
  return catalogue_.default_for(who);
}

}  // namespace plaza::people

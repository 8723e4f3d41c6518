#include "rooms/admission.hpp"

namespace plaza::rooms {
namespace {

/// From one address, and also the most addresses. Each check takes tens of milliseconds.
constexpr std::size_t most_waiting_passwords = 500;
constexpr auto guesses = identity::AddressLimit::wrong_passwords;

/// A copy has its template's lock too.
std::vector<SummaryPtr> password_locks(SummaryPtr room) {
  std::vector<SummaryPtr> locks;
  for (; room; room = room->original) {
    if (room->access == settings::Access::password) locks.push_back(room);
  }
  return locks;
}

bool has_key(const identity::Principal& who, const RoomSummary& lock) {
  return std::ranges::count(who.keys, lock.password_key) > 0;
}

/// One on each line. The last takes the rest, so a lone password may have any character.
std::vector<std::string> passwords_in(std::string_view text, std::size_t most) {
  std::vector<std::string> passwords;
  for (auto end = text.find('\n'); end != text.npos && passwords.size() + 1 < most;
       end = text.find('\n')) {
    passwords.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  passwords.emplace_back(text);
  return passwords;
}

}  // namespace

Admission::Admission(const runtime::Strand& control, placement::Placement& placement,
                     const Catalogue& catalogue, identity::AddressLimits& addresses,
                     const identity::PasswordHasher& hasher)
    : control_{control},
      placement_{placement},
      catalogue_{catalogue},
      addresses_{addresses},
      hasher_{hasher} {
  placement.handle<placement::Admit>([this](auto& call) { return admit(call); });
}

bool Admission::opens(const std::string& password, const RoomSummary& lock) {
  auto hash = lock.password;
  if (!hash.empty() && !hasher_.is_hash(hash)) {
    auto& known = hashes_[lock.password];
    if (known.empty()) known = hasher_.hash(lock.password);
    hash = known;
  }
  return !hash.empty() && hasher_.matches(password, hash);
}

bool Admission::note_difference(const RoomSummary& one, const RoomSummary& other) {
  constexpr std::size_t most_kept = 10'000;
  if (known_to_differ_.size() >= most_kept) known_to_differ_.clear();
  return known_to_differ_.emplace(std::minmax(one.password_key, other.password_key)).second;
}

Result<Admission::Tried> Admission::try_password(const std::string& password, const Locks& locks,
                                                 const placement::Admit& call) {
  const auto& from = call.address;
  if (stopping_) return placement::stopping();
  // Guesses are counted here, one by one, so a crowd with the right password uses up none.
  if (!addresses_.take(guesses, from.text, control_.now())) {
    return refused(ErrorCode::rate_limited, "Too many passwords were tried. Wait a minute.");
  }
  Locks opened;
  Locks shut;
  for (const auto& lock : locks) (opens(password, *lock) ? opened : shut).push_back(lock);
  if (opened.empty()) return refused(ErrorCode::password, "That isn't the password.");
  // An owner chooses one lock's password, so the first time that it fails another is a guess too.
  const auto is_news = [&](const auto& lock) {
    return !has_key(call.principal, *lock) && note_difference(*opened.front(), *lock);
  };
  const bool is_a_guess = std::ranges::count_if(shut, is_news) > 0;
  if (!is_a_guess) addresses_.give_back(guesses, from.text);
  return Tried{std::move(opened), is_a_guess};
}

Async<Result<>> Admission::unlock(placement::Admit& call, SummaryPtr room,
                                  std::vector<std::string>& earned) {
  auto& who = call.principal;
  const auto is_held = [&who](const SummaryPtr& lock) { return has_key(who, *lock); };
  // With those that are held already, since a client may give their passwords again.
  auto locks = password_locks(std::move(room));
  const auto passwords = passwords_in(*call.password, locks.size());
  int counted = 0;
  for (const auto& password : passwords) {
    if (std::ranges::all_of(locks, is_held)) break;
    if (std::max(passwords_.waiting(), turns_.waiting(call.address.text)) >=
        most_waiting_passwords) {
      co_return refused(ErrorCode::rate_limited, "Many are at the door. Try again soon.");
    }
    const auto turn = co_await turns_.lock(call.address.text);
    const auto tried =
        co_await runtime::ask(passwords_, [&] { return try_password(password, locks, call); });
    if (!tried) co_return refused(tried);
    if (tried->is_a_guess) ++counted;
    for (const auto& lock : tried->opened) {
      if (!is_held(lock)) earned.push_back(who.keys.emplace_back(lock->password_key));
      std::erase(locks, lock);
    }
  }
  // Whoever knows them all has guessed at none.
  for (; counted > 0 && std::ranges::all_of(locks, is_held); --counted) {
    addresses_.give_back(guesses, call.address.text);
  }
  co_return Result<>{};
}

Async<bool> Admission::wait_for_back_end(RoomPtr room, const identity::Principal& who) {
  constexpr Millis patience{3000};
  constexpr Millis pause{10};
  bool needs_one = false;
  for (auto each = room->summary; each; each = each->original) needs_one |= each->controlled;
  if (!needs_one || who.inside == room->ref()) co_return true;
  for (const auto end = control_.now() + patience; room->back_ends == 0 && control_.now() < end;) {
    co_await runtime::pause(control_, pause);
  }
  co_return room->back_ends > 0;
}

Async<Result<placement::Pass>> Admission::admit(placement::Admit& call) {
  placement::Pass pass{placement_.self()};
  const auto& who = call.principal;
  const auto room = catalogue_.find(call.subject);
  Result<> right;
  if (room && call.password) right = co_await unlock(call, room->summary, pass.keys);
  auto way = catalogue_.way_into(call.subject, who);
  if (!way && way.error().code == ErrorCode::password && !pass.keys.empty()) {
    way.error().message = "That is right, but the room has another password too.";
    way.error().rule = "another_password";
  }
  if (!way && way.error().code == ErrorCode::room_full && !pass.keys.empty()) {
    pass.refusal = std::move(way.error());
    co_return pass;
  }
  // One who may enter anyway isn't held to a password that has since been changed.
  if (!way) co_return right ? refused(way) : refused(right);
  const bool is_run = co_await wait_for_back_end(*way, who);
  if (!is_run) {
    co_return tl::make_unexpected(
        Error{.code = ErrorCode::unavailable,
              .message = "That room's game isn't running just now. Try again soon.",
              .rule = back_end_rule});
  }
  co_return pass;
}

}  // namespace plaza::rooms

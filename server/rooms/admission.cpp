#include "rooms/admission.hpp"

namespace plaza::rooms {
namespace {

/// From one address, and also the most addresses. Each check takes tens of milliseconds.
constexpr std::size_t most_waiting_passwords = 500;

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

Result<> Admission::check_password(const placement::Admit& call, const RoomSummary& room) {
  constexpr auto guesses = identity::AddressLimit::wrong_passwords;
  if (stopping_) return placement::stopping();
  // Guesses are counted here, one by one, so a crowd with the right password uses up none.
  if (!addresses_.take(guesses, call.address.text, control_.now())) {
    return refused(ErrorCode::rate_limited, "Too many passwords were tried. Wait a minute.");
  }
  auto hash = room.password;
  if (!hash.empty() && !hasher_.is_hash(hash)) {
    auto& known = hashes_[room.password];
    if (known.empty()) known = hasher_.hash(room.password);
    hash = known;
  }
  if (hash.empty() || !hasher_.matches(*call.password, hash)) {
    return refused(ErrorCode::password, "That isn't the password.");
  }
  addresses_.give_back(guesses, call.address.text);
  return {};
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
  auto& who = call.principal;
  const auto room = catalogue_.find(call.subject);
  // A copy has its template's lock too, and the password may be that of either.
  Result<> right;
  for (auto lock = room && call.password ? room->summary : nullptr; lock; lock = lock->original) {
    if (lock->access != settings::Access::password ||
        std::ranges::count(who.keys, lock->password_key) > 0)
      continue;
    if (std::max(passwords_.waiting(), turns_.waiting(call.address.text)) >=
        most_waiting_passwords) {
      co_return refused(ErrorCode::rate_limited, "Many are at the door. Try again soon.");
    }
    const auto turn = co_await turns_.lock(call.address.text);
    const auto fits =
        co_await runtime::ask(passwords_, [&] { return check_password(call, *lock); });
    if (fits) pass.keys.push_back(who.keys.emplace_back(lock->password_key));
    if (!fits) right = fits;
  }
  const auto way = catalogue_.way_into(call.subject, who);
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

#include "rooms/admission.hpp"

namespace plaza::rooms {
namespace {

/// Each check takes tens of milliseconds.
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

Async<Result<placement::Pass>> Admission::admit(placement::Admit& call) {
  placement::Pass pass{placement_.self()};
  auto& who = call.principal;
  const auto room = catalogue_.find(call.subject);
  const auto lock = room ? room->summary : nullptr;
  if (lock && call.password && lock->access == settings::Access::password &&
      std::ranges::count(who.keys, lock->password_key) == 0) {
    if (passwords_.waiting() >= most_waiting_passwords) {
      co_return refused(ErrorCode::rate_limited, "Many are at the door. Try again soon.");
    }
    const auto right =
        co_await runtime::ask(passwords_, [&] { return check_password(call, *lock); });
    // One who may enter anyway isn't held to a password that has since been changed.
    if (!right && !catalogue_.way_into(call.subject, who)) co_return refused(right);
    if (right) pass.keys.push_back(who.keys.emplace_back(lock->password_key));
  }
  const auto way = catalogue_.way_into(call.subject, who);
  if (!way) co_return refused(way);
  co_return pass;
}

}  // namespace plaza::rooms

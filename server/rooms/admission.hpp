#pragma once

#include "identity/password.hpp"
#include "placement/placement.hpp"
#include "rooms/catalogue.hpp"

namespace plaza::rooms {

/// The `rule` of an error for a room whose game isn't running.
inline constexpr const char* back_end_rule = "controlled";

/// Answers, at a room's owner, whether someone may come in, and checks their password. It keeps no
/// place for them, so their owner asks the catalogue again when they enter.
class Admission {
 public:
  Admission(const runtime::Strand& control, placement::Placement& placement,
            const Catalogue& catalogue, identity::AddressLimits& addresses,
            const identity::PasswordHasher& hasher);

  /// Drops the passwords that are waiting to be checked.
  void stop() { stopping_ = true; }

 private:
  using Locks = std::vector<SummaryPtr>;
  struct Tried {
    Locks opened;
    bool is_a_guess = false;
  };

  [[nodiscard]] Async<Result<placement::Pass>> admit(placement::Admit& call);
  /// False if the room needs one, and none has come in time.
  [[nodiscard]] Async<bool> wait_for_back_end(RoomPtr room, const identity::Principal& who);
  /// Adds to the caller's keys, and to `earned`.
  [[nodiscard]] Async<Result<>> unlock(placement::Admit& call, SummaryPtr room,
                                       std::vector<std::string>& earned);
  // These are for the worker.
  /// Refuses one that opens none of the locks.
  [[nodiscard]] Result<Tried> try_password(const std::string& password, const Locks& locks,
                                           const placement::Admit& call);
  [[nodiscard]] bool opens(const std::string& password, const RoomSummary& lock);
  /// That two locks have different passwords. False if that was known.
  bool note_difference(const RoomSummary& one, const RoomSummary& other);

  runtime::Strand control_;
  placement::Placement& placement_;
  const Catalogue& catalogue_;
  identity::AddressLimits& addresses_;
  const identity::PasswordHasher& hasher_;
  std::atomic<bool> stopping_ = false;
  /// Of the passwords that settings and maps give in plain text. The worker's own.
  std::map<std::string, std::string> hashes_;
  /// Pairs of password keys. The worker's own.
  std::set<std::pair<std::string, std::string>> known_to_differ_;
  /// By address, so that a crowd at one keeps others waiting for one check.
  runtime::KeyedMutex turns_;
  runtime::Worker passwords_{control_.runtime()};
};

}  // namespace plaza::rooms

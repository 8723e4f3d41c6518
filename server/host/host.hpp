#pragma once

#include "host/admission.hpp"
#include "host/room_sources.hpp"
#include "host/social.hpp"

namespace plaza::host {

/// Puts together all that runs rooms. Apart from its construction and services(), use it on the
/// lobby's strand only.
class Host {
 public:
  /// Throws std::runtime_error where the store or a key is unusable. `settings` must outlive it.
  Host(Loop& loop, const settings::Settings& settings, std::unique_ptr<store::Store> store);

  /// Opens the rooms.
  [[nodiscard]] Async<Outcome<>> start();
  /// Lets nobody in any more, sends what is left, and stores where everyone is. Sockets stay open.
  [[nodiscard]] Async<> stop();

  /// Takes a request that needs no waiting: see must_wait().
  void take(Caller& caller, protocol::Request request);
  /// Takes any other request, and returns when the next one can follow.
  [[nodiscard]] Async<> serve(Caller& caller, protocol::Request request);
  /// The caller's socket has ended, with a goodbye or without.
  void hang_up(Caller& caller, bool goodbye);

  [[nodiscard]] Services& services() { return services_; }
  [[nodiscard]] Rooms& rooms() { return rooms_; }
  [[nodiscard]] RoomSources& sources() { return sources_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  [[nodiscard]] Moderation& moderation() { return moderation_; }
  [[nodiscard]] Admission& admission() { return admission_; }

 private:
  struct Remembered;
  Host(Loop& loop, const settings::Settings& settings, std::unique_ptr<store::Store>& store,
       const Remembered& remembered);

  [[nodiscard]] Outcome<> check(Caller& caller, const protocol::Request& request) const;
  Async<> tidy();

  Services services_;
  RoomReports reports_;
  Passports passports_;
  Rooms rooms_{services_, reports_};
  RoomSources sources_{services_, rooms_};
  Roster roster_;
  Moderation moderation_;
  Admission admission_{services_, rooms_, roster_, moderation_, passports_};
  Social social_{services_, roster_, moderation_};
  Timer tidy_timer_{services_.lobby};
};

/// Whether a request may have to wait for the store or for a password to be checked.
[[nodiscard]] bool must_wait(const protocol::Request& request);

}  // namespace plaza::host

#pragma once

#include "host/admission.hpp"
#include "host/room_sources.hpp"
#include "host/social.hpp"

namespace plaza::host {

/// Puts together all that runs rooms. Apart from its construction and services(), use it on the
/// lobby's strand only.
class Host final : public Desk {
 public:
  /// Throws std::runtime_error where the store or a key is unusable. `settings` must outlive it.
  Host(Loop& loop, const settings::Settings& settings, std::unique_ptr<store::Store> store);

  /// Opens the rooms.
  [[nodiscard]] Async<Outcome<>> start();
  /// Lets nobody in any more, sends what is left, and stores where everyone is. Sockets stay open.
  [[nodiscard]] Async<> stop();

  /// The cluster, or else the host itself. Safe from any thread.
  [[nodiscard]] Desk& desk();
  bool must_wait(const protocol::Request& request) const override;
  void take(Caller& caller, protocol::Request request) override;
  Async<> serve(Caller& caller, protocol::Request request) override;
  void hang_up(Caller& caller, bool goodbye) override;
  /// Whether the caller may make this request now.
  [[nodiscard]] Outcome<> check(Caller& caller, const protocol::Request& request) const;

  [[nodiscard]] Services& services() { return services_; }
  [[nodiscard]] Rooms& rooms() { return rooms_; }
  [[nodiscard]] RoomSources& sources() { return sources_; }
  [[nodiscard]] Roster& roster() { return roster_; }
  [[nodiscard]] Moderation& moderation() { return moderation_; }
  [[nodiscard]] Admission& admission() { return admission_; }
  [[nodiscard]] Social& social() { return social_; }
  [[nodiscard]] const Passports& passports() const { return passports_; }

 private:
  struct Remembered;
  Host(Loop& loop, const settings::Settings& settings, std::unique_ptr<store::Store>& store,
       const Remembered& remembered);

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

/// Answers a request with an error, in the room's order if the caller is in one.
void refuse(const Caller& caller, protocol::RequestId re, protocol::Error error);

}  // namespace plaza::host

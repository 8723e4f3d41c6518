#pragma once

#include "people/authority.hpp"
#include "rooms/room_editor.hpp"
#include "runtime/periodic_task.hpp"
#include "social/audit_log.hpp"

namespace plaza::social {

/// Makes rooms from templates, for those who may, and ends the temporary ones once they have been
/// empty for a while. Lives on the control strand.
class Copying {
 public:
  Copying(runtime::Strand control, const settings::Settings& settings, store::Storage& storage,
          placement::Placement& placement, const rooms::Catalogue& catalogue,
          rooms::RoomLoader& loader, rooms::RoomEditor& editor, people::Authority& authority,
          const AuditLog& audit);

  void start() { tidying_.start(); }
  void stop() { tidying_.stop(); }
  /// The store takes a room from an owner who is erased or forgotten.
  [[nodiscard]] Async<Result<>> review_owners();

 private:
  [[nodiscard]] Async<Result<>> make(placement::MakeCopy& call);
  /// Completes the request for one that somebody has asked for.
  [[nodiscard]] Async<Result<>> authorize(const placement::MakeCopy& call,
                                          rooms::CopyRequest& request);
  [[nodiscard]] Result<> check_limits(const placement::MakeCopy& call, bool is_visitors) const;
  [[nodiscard]] Async<Result<>> end_if_deserted(std::string key);
  [[nodiscard]] Result<> check_deserted(const rooms::Room& room) const;
  [[nodiscard]] Async<Result<>> review_rooms_of(std::string person);
  Async<> tidy();

  runtime::Strand control_;
  const settings::Settings& settings_;
  store::Storage& storage_;
  placement::Placement& placement_;
  const rooms::Catalogue& catalogue_;
  rooms::RoomLoader& loader_;
  rooms::RoomEditor& editor_;
  people::Authority& authority_;
  const AuditLog& audit_;
  runtime::PeriodicTask tidying_;
};

}  // namespace plaza::social

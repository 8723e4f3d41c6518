#pragma once

#include "identity/principal.hpp"
#include "store/storage.hpp"

namespace plaza::social {

/// Who did what to whom. Lives on the control strand.
class AuditLog {
 public:
  AuditLog(runtime::Strand control, store::Storage& storage)
      : control_{std::move(control)}, storage_{storage} {}

  /// The entry for an act on a person, or on a room, which has no name here.
  [[nodiscard]] store::AuditEntry entry(const identity::Principal& actor, std::string_view action,
                                        std::string target, std::string target_name = {},
                                        std::string detail = {}) const;
  /// For an act that has been done. The entry is stored soon, however long the store fails.
  /// What a visitor does in their own room is only logged, since entries are kept for good.
  void add(identity::Role actor, const store::AuditEntry& act);
  /// Waits a little for that, and for all else that is due. Says whether it is stored.
  [[nodiscard]] Async<bool> settle();

 private:
  runtime::Strand control_;
  store::Storage& storage_;
};

/// Puts an act that has been done into the server's log.
void log_act(const store::AuditEntry& act);

}  // namespace plaza::social

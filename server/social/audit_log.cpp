#include "social/audit_log.hpp"

#include "telemetry/log.hpp"

namespace plaza::social {
namespace {

constexpr Millis moderator_patience{2500};

}  // namespace

void log_act(const store::AuditEntry& act) {
  telemetry::log(telemetry::Level::info, "moderation",
                 {{"action", act.action}, {"actor", act.actor}, {"target", act.target}});
}

store::AuditEntry AuditLog::entry(const identity::Principal& actor, std::string_view action,
                                  std::string target, std::string target_name,
                                  std::string detail) const {
  return {.at = control_.now(),
          .actor = actor.person,
          .actor_name = actor.name,
          .action = std::string{action},
          .target = std::move(target),
          .target_name = std::move(target_name),
          .detail = std::move(detail)};
}

void AuditLog::add(identity::Role actor, const store::AuditEntry& act) {
  if (actor >= identity::Role::builder)
    storage_.defer([&](store::Batch& batch) { batch.acts.push_back(act); });
  log_act(act);
}

Async<bool> AuditLog::settle() { return storage_.flush_within(moderator_patience); }

}  // namespace plaza::social

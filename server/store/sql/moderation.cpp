// Sanctions, reports and the audit log.

#include "store/sql/sql_store.hpp"

namespace plaza::store::sql {
namespace {

constexpr auto sanction_columns = [](auto& sanction) {
  return std::tie(sanction.person, sanction.kind, sanction.name, sanction.reason, sanction.since,
                  sanction.until, sanction.address);
};

constexpr auto report_columns = [](auto& report) {
  return std::tie(report.at, report.room, report.reporter, report.reporter_name, report.person,
                  report.name, report.reason, report.resolved);
};

constexpr auto audit_columns = [](auto& act) {
  return std::tie(act.at, act.actor, act.actor_name, act.action, act.target, act.target_name,
                  act.detail);
};

template <class Record, auto columns>
std::vector<Record> select_page(Connection& db, const char* selection, Page page) {
  constexpr auto id_and_columns = [](Record& record) {
    return std::tuple_cat(std::tie(record.id), columns(record));
  };
  return select<Record, id_and_columns>(
      db, std::string{selection} + " WHERE id < $1 ORDER BY id DESC LIMIT $2",
      page.before.value_or(INT64_MAX), at_most(page.limit));
}

void log_act(Connection& db, const AuditEntry& act) {
  run(db,
      "INSERT INTO audit_log (at, actor, actor_name, action, target, target_name, detail)"
      " VALUES ($1, $2, $3, $4, $5, $6, $7)",
      audit_columns(act));
}

}  // namespace

Outcome<std::vector<Sanction>> SqlStore::sanctions() {
  return transact(Access::read, [&](Connection& db) {
    return select<Sanction, sanction_columns>(
        db,
        "SELECT person, kind, name, reason, since, until, address FROM sanctions"
        " ORDER BY since DESC, person, kind");
  });
}

Outcome<> SqlStore::save_sanction(const Sanction& sanction, const AuditEntry& act) {
  return transact(Access::write, [&](Connection& db) {
    run(db,
        "INSERT INTO sanctions (person, kind, name, reason, since, until, address)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (person, kind)"
        " DO UPDATE SET name = $3, reason = $4, since = $5, until = $6, address = $7",
        sanction_columns(sanction));
    log_act(db, act);
  });
}

Outcome<> SqlStore::lift_sanction(std::string_view person, SanctionKind kind,
                                  const AuditEntry& act) {
  return transact(Access::write, [&](Connection& db) {
    run(db, "DELETE FROM sanctions WHERE person = $1 AND kind = $2", person, kind);
    log_act(db, act);
  });
}

Outcome<std::vector<Report>> SqlStore::reports(Page page) {
  return transact(Access::read, [&](Connection& db) {
    auto found = select_page<Report, report_columns>(
        db,
        "SELECT id, at, room, reporter, reporter_name, person, name, reason, resolved FROM reports",
        page);
    for (auto& report : found) {
      report.lines = select<std::string>(
          db, "SELECT text FROM report_lines WHERE report = $1 ORDER BY position", report.id);
    }
    return found;
  });
}

Outcome<> SqlStore::save_report(const Report& report) {
  return transact(Access::write, [&](Connection& db) {
    const auto ids = select<std::int64_t>(
        db,
        "INSERT INTO reports (at, room, reporter, reporter_name, person, name, reason, resolved)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id",
        report_columns(report));
    for (int position = 0; const auto& line : report.lines) {
      run(db, "INSERT INTO report_lines (report, position, text) VALUES ($1, $2, $3)", ids.at(0),
          position++, line);
    }
  });
}

Outcome<bool> SqlStore::resolve_report(std::int64_t id) {
  return transact(Access::write, [&](Connection& db) {
    const auto resolved =
        select<std::int64_t>(db, "UPDATE reports SET resolved = 1 WHERE id = $1 RETURNING id", id);
    return !resolved.empty();
  });
}

Outcome<std::vector<AuditEntry>> SqlStore::audit_log(Page page) {
  return transact(Access::read, [&](Connection& db) {
    return select_page<AuditEntry, audit_columns>(
        db, "SELECT id, at, actor, actor_name, action, target, target_name, detail FROM audit_log",
        page);
  });
}

Outcome<> SqlStore::save_audit(const AuditEntry& act) {
  return transact(Access::write, [&](Connection& db) { log_act(db, act); });
}

}  // namespace plaza::store::sql

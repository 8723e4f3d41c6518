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

std::vector<Sanction> select_sanctions(Connection& db, const std::string& which,
                                       const auto&... arguments) {
  return select<Sanction, sanction_columns>(
      db,
      "SELECT person, kind, name, reason, since, until, address FROM sanctions " + which +
          " ORDER BY since DESC, person, kind",
      arguments...);
}

}  // namespace

void SqlStore::log_act(Connection& db, const AuditEntry& act) {
  run(db,
      "INSERT INTO audit_log (at, actor, actor_name, action, target, target_name, detail)"
      " VALUES ($1, $2, $3, $4, $5, $6, $7)",
      audit_columns(act));
}

StoreResult<std::vector<Sanction>> SqlStore::sanctions() {
  return transact(Access::read, [&](Connection& db) { return select_sanctions(db, ""); });
}

std::vector<Sanction> SqlStore::sanctions_of(Connection& db, const List& people) {
  return select_sanctions(db, "WHERE person IN " + people.marks(), people);
}

void SqlStore::save_sanctions(Connection& db, const Batch& batch) {
  for (const auto& [key, sanction] : batch.sanctions) {
    run(db, "DELETE FROM sanctions WHERE person = $1 AND kind = $2", key);
    if (!sanction) continue;
    run(db,
        "INSERT INTO sanctions (person, kind, name, reason, since, until, address)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)",
        sanction_columns(*sanction));
  }
}

StoreResult<std::vector<Report>> SqlStore::reports(Page page) {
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

StoreResult<bool> SqlStore::save_report(const Report& report) {
  return transact(Access::write, [&](Connection& db) {
    const auto [in_all, of_one] =
        select<std::pair<std::size_t, std::size_t>>(
            db,
            "SELECT count(*), count(*) FILTER (WHERE reporter = $1) FROM reports"
            " WHERE resolved = 0",
            report.reporter)
            .at(0);
    if (in_all >= most_open_reports || of_one >= most_open_reports_of_one) return false;
    const auto erased = select<int>(db,
                                    "SELECT 1 FROM erasures WHERE person IN ($1, $2)"
                                    " AND NOT EXISTS (SELECT 1 FROM people WHERE id = person)",
                                    report.reporter, report.person);
    if (!erased.empty()) return true;

    const auto ids = select<std::int64_t>(
        db,
        "INSERT INTO reports (at, room, reporter, reporter_name, person, name, reason, resolved)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id",
        report_columns(report));
    for (int position = 0; const auto& line : report.lines) {
      run(db, "INSERT INTO report_lines (report, position, text) VALUES ($1, $2, $3)", ids.at(0),
          position++, line);
    }
    return true;
  });
}

StoreResult<bool> SqlStore::resolve_report(std::int64_t id) {
  return transact(Access::write, [&](Connection& db) {
    const auto resolved =
        select<std::int64_t>(db, "UPDATE reports SET resolved = 1 WHERE id = $1 RETURNING id", id);
    return !resolved.empty();
  });
}

StoreResult<std::vector<AuditEntry>> SqlStore::audit_log(Page page) {
  return transact(Access::read, [&](Connection& db) {
    return select_page<AuditEntry, audit_columns>(
        db, "SELECT id, at, actor, actor_name, action, target, target_name, detail FROM audit_log",
        page);
  });
}

}  // namespace plaza::store::sql

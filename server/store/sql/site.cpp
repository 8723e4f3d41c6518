// What belongs to the whole site: its settings, its logo and the attendance.

#include "store/sql/sql_store.hpp"

namespace plaza::store::sql {
namespace {

constexpr auto visit_columns = [](auto& visit) {
  return std::tie(visit.id, visit.person, visit.name, visit.room, visit.entered, visit.left);
};

void set_site_setting(Connection& db, std::string_view key,
                      const std::optional<std::string>& text) {
  if (!text) return run(db, "DELETE FROM site_settings WHERE key = $1", key);
  run(db,
      "INSERT INTO site_settings (key, value) VALUES ($1, $2)"
      " ON CONFLICT (key) DO UPDATE SET value = $2",
      key, *text);
}

}  // namespace

StoreResult<TextByKey> SqlStore::site_settings() {
  return transact(Access::read, [&](Connection& db) {
    const auto pairs =
        select<std::pair<std::string, std::string>>(db, "SELECT key, value FROM site_settings");
    return TextByKey{pairs.begin(), pairs.end()};
  });
}

StoreResult<> SqlStore::change_site_settings(const SettingChanges& changes, const AuditEntry& act) {
  return transact(Access::write, [&](Connection& db) {
    for (const auto& [key, text] : changes) set_site_setting(db, key, text);
    log_act(db, act);
  });
}

StoreResult<> SqlStore::replace_logo(const std::optional<File>& logo, const AuditEntry& act) {
  return transact(Access::write, [&](Connection& db) {
    set_site_setting(db, logo_key, logo ? std::optional{logo->id} : std::nullopt);
    drop_files(db, "");
    if (logo) add_file(db, "", *logo, std::nullopt);
    log_act(db, act);
  });
}

void SqlStore::save_visit(Connection& db, PlayerId player, const Visit& visit) {
  // By the player too, so that an erased member's last visit isn't their new account's.
  run(db,
      "INSERT INTO visits (person, name, room, entered, until)"
      " SELECT id, $3, $4, $5, $6 FROM people WHERE id = $1 AND player = $2"
      " ON CONFLICT (person, entered, room) DO UPDATE SET name = $3, until = $6",
      visit.person, player, visit.name, visit.room, visit.entered, visit.left);
}

StoreResult<VisitsFound> SqlStore::visits(const VisitFilter& filter, Page page) {
  return transact(Access::read, [&](Connection& db) {
    const auto before = page.before.value_or(INT64_MAX);
    const auto last = select<std::int64_t>(
        db, "SELECT id FROM visits WHERE id < $1 ORDER BY id DESC LIMIT 1 OFFSET $2", before,
        at_most(page.limit - 1));
    VisitsFound found;
    if (!last.empty()) found.next = last.front();
    found.matches = select<Visit, visit_columns>(
        db,
        "SELECT id, person, name, room, entered, until FROM visits WHERE id < $1 AND id >= $2"
        " AND until >= $3 AND entered <= $4 AND $5 IN ('', room) ORDER BY id DESC",
        before, found.next.value_or(0), filter.from, filter.to, filter.room);
    return found;
  });
}

StoreResult<> SqlStore::forget_visits(Time ended_before) {
  return transact(Access::write, [&](Connection& db) {
    run(db, "DELETE FROM visits WHERE until < $1", ended_before);
  });
}

}  // namespace plaza::store::sql

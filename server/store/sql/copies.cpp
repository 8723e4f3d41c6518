// Rooms that were made from templates. Each is an upload with no map of its own.

#include "store/sql/sql_store.hpp"

namespace plaza::store::sql {
namespace {

constexpr auto copy_row_columns = [](auto& row) {
  auto& [room, copy] = row;
  return std::tie(room, copy.of, copy.kind, copy.owner, copy.home);
};

constexpr std::string_view select_copies = "SELECT room, template, kind, owner, home FROM uploads";

std::map<std::string, Copy> by_room(std::vector<std::pair<std::string, Copy>> rows) {
  return {std::move_iterator{rows.begin()}, std::move_iterator{rows.end()}};
}

std::size_t count_rooms_of(Connection& db, const std::string& owner) {
  // Locks out other nodes until this transaction ends. An owner needn't have a row of their own.
  run(db, "UPDATE counters SET value = value");
  return select<std::size_t>(db, "SELECT count(*) FROM uploads WHERE owner = $1", owner).at(0);
}

}  // namespace

std::map<std::string, Copy> SqlStore::copies_among(Connection& db, const List& rooms) {
  return by_room(select<std::pair<std::string, Copy>, copy_row_columns>(
      db, std::string{select_copies} + " WHERE template <> '' AND room IN " + rooms.marks(),
      rooms));
}

StoreResult<std::map<std::string, Copy>> SqlStore::copies() {
  return transact(Access::read, [&](Connection& db) {
    return by_room(select<std::pair<std::string, Copy>, copy_row_columns>(
        db, std::string{select_copies} + " WHERE template <> ''"));
  });
}

StoreResult<Copied> SqlStore::save_copy(const RoomRef& room, const Copy& copy,
                                        const TextByKey& settings,
                                        const std::optional<AuditEntry>& act,
                                        std::optional<std::size_t> most_of_its_owner) {
  return transact(Access::write, room.key, [&](Connection& db) {
    const auto in_use =
        select<int>(db, "SELECT 1 FROM uploads WHERE room = $1 OR template = $1 LIMIT 1", room.key);
    if (!in_use.empty() || has_data(db, room.key)) return Copied::key_is_taken;
    // A member may come back, but a guest can't.
    if (copy.owner.starts_with(guest_prefix) &&
        !select<int>(db, "SELECT 1 FROM erasures WHERE person = $1", copy.owner).empty())
      return Copied::owner_is_erased;
    if (most_of_its_owner && count_rooms_of(db, copy.owner) >= *most_of_its_owner)
      return Copied::owner_has_enough;
    run(db,
        "INSERT INTO uploads (room, map, incarnation, revision, template, kind, owner, home)"
        " VALUES ($1, '', $2, 'copy', $3, $4, $5, $6)",
        room.key, room.incarnation, copy.of, copy.kind, copy.owner, copy.home);
    for (const auto& [table, columns] : {std::pair{"edits", "x, y, blocked, cost, furniture"},
                                         {"places", "name, json"},
                                         {"files", "name, review"}}) {
      if (copy.kind == Copy::Kind::overflow) break;  // It reads its template's.
      run(db,
          std::string{"INSERT INTO "} + table + " (room, " + columns + ") SELECT $1, " + columns +
              " FROM " + table + " WHERE room = $2",
          room.key, copy.of);
    }
    replace_settings(db, room.key, settings);
    if (act) log_act(db, *act);
    return Copied::yes;
  });
}

void SqlStore::disown(Connection& db, std::string_view person) {
  run(db, "UPDATE uploads SET kind = $2 WHERE owner = $1 AND kind = $3", person,
      Copy::Kind::temporary, Copy::Kind::personal);
  run(db, "UPDATE uploads SET owner = '' WHERE owner = $1", person);
}

}  // namespace plaza::store::sql

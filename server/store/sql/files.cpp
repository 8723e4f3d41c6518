// Uploaded files. Each content is kept once, however many rooms have it.

#include <numeric>
#include <set>

#include "store/sql/sql_store.hpp"

namespace plaza::store::sql {
namespace {

constexpr auto file_columns = [](auto& file) {
  return std::tie(file.id, file.media_type, file.bytes);
};

void erase_those_named(std::string_view json, std::set<std::string, std::less<>>& ids) {
  constexpr std::string_view prefix = "files/";
  for (auto at = json.find(prefix); at != json.npos; at = json.find(prefix)) {
    json.remove_prefix(at + prefix.size());
    const auto named = ids.find(json.substr(0, json.find_first_not_of("0123456789abcdef")));
    if (named != ids.end()) ids.erase(named);
  }
}

}  // namespace

void SqlStore::add_file(Connection& db, std::string_view room, const File& file,
                        std::optional<Time> review) {
  run(db,
      "INSERT INTO file_contents (name, size, media_type, bytes) VALUES ($1, $2, $3, $4)"
      " ON CONFLICT DO NOTHING",
      file.id, file.bytes.size(), file.media_type, Blob{file.bytes});
  run(db,
      "INSERT INTO files (room, name, review) VALUES ($1, $2, $3)"
      " ON CONFLICT (room, name) DO UPDATE SET review = $3",
      room, file.id, review);
}

void SqlStore::drop_file(Connection& db, std::string_view room, std::string_view id) {
  run(db, "DELETE FROM files WHERE room = $1 AND name = $2", room, id);
  run(db,
      "DELETE FROM file_contents WHERE name = $1"
      " AND NOT EXISTS (SELECT 1 FROM files WHERE name = $1)",
      id);
}

void SqlStore::drop_files(Connection& db, std::string_view room) {
  for (const auto& id : select<std::string>(db, "SELECT name FROM files WHERE room = $1", room)) {
    drop_file(db, room, id);
  }
}

void SqlStore::drop_unused_files(Connection& db, Time now) {
  // Joins wait meanwhile. The rest are next time's.
  constexpr std::size_t most_rooms = 100;
  for (const auto& room : select<std::string>(
           db,
           "SELECT room FROM files WHERE review < $1 GROUP BY room ORDER BY min(review) LIMIT $2",
           now, at_most(most_rooms))) {
    const auto due = select<std::string>(
        db, "SELECT name FROM files WHERE room = $1 AND review < $2", room, now);
    std::set<std::string, std::less<>> unused(due.begin(), due.end());
    for (const auto& json :
         select<std::string>(db, "SELECT json FROM places WHERE room = $1", room)) {
      erase_those_named(json, unused);
    }
    for (const auto& id : unused) drop_file(db, room, id);
    run(db, "UPDATE files SET review = NULL WHERE room = $1 AND review < $2", room, now);
  }
}

StoreResult<std::optional<File>> SqlStore::file(std::string_view room, std::string_view id) {
  return transact(Access::read, [&](Connection& db) {
    auto found = select<File, file_columns>(
        db,
        "SELECT name, media_type, bytes FROM files JOIN file_contents USING (name)"
        " WHERE name = $2 AND (room = $1 OR"
        " room IN (SELECT template FROM uploads WHERE room = $1 AND kind = $3)) LIMIT 1",
        room, id, Copy::Kind::overflow);
    return found.empty() ? std::nullopt : std::optional{std::move(found.front())};
  });
}

StoreResult<bool> SqlStore::save_file(std::string_view room, const File& file,
                                      std::size_t most_bytes, Time review) {
  return transact(Access::write, room, [&](Connection& db) {
    const auto others = select<std::size_t>(
        db,
        "SELECT size FROM files JOIN file_contents USING (name) WHERE room = $1 AND name <> $2"
        " AND name NOT IN (SELECT name FROM files WHERE room IN"
        " (SELECT template FROM uploads WHERE room = $1 AND template <> ''))",
        room, file.id);
    const bool fits = others.size() < most_files_of_a_room &&
                      std::reduce(others.begin(), others.end(), file.bytes.size()) <= most_bytes;
    if (fits) add_file(db, room, file, review);
    return fits;
  });
}

}  // namespace plaza::store::sql

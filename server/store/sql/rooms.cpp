// What the server and its rooms keep: secrets, edits, places, settings, uploads and chat.

#include <algorithm>
#include <iterator>
#include <set>

#include "store/sql/sql_store.hpp"

namespace plaza::store::sql {
namespace {

/// Finding a room's oldest lines means walking past all the others.
constexpr std::size_t lines_between_trims = 100;

constexpr auto edit_columns = [](auto& edit) {
  return std::tie(edit.at, edit.blocked, edit.cost, edit.furniture);
};

constexpr auto chat_columns = [](auto& line) {
  return std::tie(line.person, line.player, line.name, line.text, line.at);
};

constexpr auto upload_columns = [](auto& row) {
  return std::tie(row.first, row.second.incarnation, row.second.revision);
};

struct MapFile {
  std::string room;
  std::string map;
  /// A copy has no file.
  std::optional<std::string> name;
  std::optional<std::string> bytes;
  UploadStamp stamp;
};

constexpr auto map_file_columns = [](auto& row) {
  return std::tie(row.room, row.map, row.name, row.bytes, row.stamp.incarnation,
                  row.stamp.revision);
};

constexpr auto setting_columns = [](auto& row) {
  return std::tie(row.first, row.second.first, row.second.second);
};

/// What a room has beside its upload.
const std::array<std::string, 5> room_tables{"edits", "room_settings", "chat", "places", "files"};

TextByKey select_by_key(Connection& db, std::string_view statement, std::string_view room) {
  auto pairs = select<std::pair<std::string, std::string>>(db, statement, room);
  return {std::move_iterator{pairs.begin()}, std::move_iterator{pairs.end()}};
}

}  // namespace

bool SqlStore::has_data(Connection& db, std::string_view room) {
  return std::ranges::any_of(room_tables, [&](const std::string& table) {
    return !select<int>(db, "SELECT 1 FROM " + table + " WHERE room = $1 LIMIT 1", room).empty();
  });
}

void SqlStore::replace_settings(Connection& db, std::string_view room, const TextByKey& settings) {
  run(db, "DELETE FROM room_settings WHERE room = $1", room);
  for (const auto& setting : settings) {
    run(db, "INSERT INTO room_settings (room, key, value) VALUES ($1, $2, $3)", room, setting);
  }
}

void SqlStore::clear_room(Connection& db, std::string_view room) {
  drop_files(db, room);
  for (const auto& table : room_tables) run(db, "DELETE FROM " + table + " WHERE room = $1", room);
}

StoreResult<std::string> SqlStore::secret(std::string_view name, std::string_view fresh) {
  return transact(Access::write, [&](Connection& db) {
    run(db, "INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING", name,
        Blob{fresh});
    return select<std::string>(db, "SELECT value FROM secrets WHERE name = $1", name).at(0);
  });
}

StoreResult<> SqlStore::save(const Batch& batch) {
  return transact(Access::write, [&](Connection& db) {
    for (const auto& [id, update] : batch.people) update_person(db, id, update);
    save_sanctions(db, batch);
    for (const auto& act : batch.acts) log_act(db, act);
    std::set<std::string> to_trim;
    for (const auto& line : batch.chat) {
      save_line(db, line);
      if (lines_saved_[line.room.key]++ % lines_between_trims == 0) to_trim.insert(line.room.key);
    }
    for (const auto& room : to_trim) {
      run(db,
          "DELETE FROM chat WHERE room = $1 AND id <= (SELECT id FROM chat WHERE room = $1"
          " ORDER BY id DESC LIMIT 1 OFFSET $2)",
          room, most_lines_of_a_room);
    }
  });
}

StoreResult<StoredRoom> SqlStore::room(std::string_view room, std::string_view known_revision,
                                       std::size_t chat_lines) {
  return transact(Access::read, [&](Connection& db) {
    StoredRoom stored;
    for (auto& [map, stamp] : select<std::pair<std::string, UploadStamp>, upload_columns>(
             db, "SELECT map, incarnation, revision FROM uploads WHERE room = $1", room)) {
      stored.stamp = stamp;
      const std::array key{std::string{room}};
      if (map.empty()) stored.copy = copies_among(db, {key}).at(key[0]);
      if (stored.copy || stamp.revision == known_revision) continue;
      stored.upload = {
          map, select_by_key(db, "SELECT name, bytes FROM upload_files WHERE room = $1", room)};
    }
    stored.settings =
        select_by_key(db, "SELECT key, value FROM room_settings WHERE room = $1", room);
    stored.places = select_by_key(db, "SELECT name, json FROM places WHERE room = $1", room);
    stored.edits = select<TileEdit, edit_columns>(
        db, "SELECT x, y, blocked, cost, furniture FROM edits WHERE room = $1 ORDER BY y, x", room);
    stored.chat = select<ChatLine, chat_columns>(db,
                                                 "SELECT person, player, name, text, at FROM chat"
                                                 " WHERE room = $1 ORDER BY id DESC LIMIT $2",
                                                 room, at_most(chat_lines));
    std::ranges::reverse(stored.chat);
    for (auto& line : stored.chat) line.room = {std::string{room}, stored.stamp.incarnation};
    return stored;
  });
}

StoreResult<std::vector<RoomHead>> SqlStore::room_heads(std::span<const std::string> rooms,
                                                        Maps maps) {
  return transact(Access::read, [&](Connection& db) {
    const List list{rooms};
    const std::string files = maps == Maps::with ? "(map, '.plaza-links.json')" : "(NULL)";
    std::map<std::string, RoomHead> by_room;
    for (auto& [room, map, name, bytes, stamp] : select<MapFile, map_file_columns>(
             db,
             "SELECT uploads.room, map, name, bytes, incarnation, revision FROM uploads"
             " LEFT JOIN upload_files ON upload_files.room = uploads.room"
             " AND name IN " +
                 files + " WHERE uploads.room IN " + list.marks(),
             list)) {
      auto& head = by_room[room];
      head.stamp = stamp;
      if (!name || !bytes) continue;
      if (!head.upload) head.upload = {map};
      head.upload->files[*name] = std::move(*bytes);
    }
    for (auto& [room, copy] : copies_among(db, list)) by_room[room].copy = std::move(copy);
    using Setting = std::pair<std::string, std::pair<std::string, std::string>>;
    for (auto& [room, setting] : select<Setting, setting_columns>(
             db, "SELECT room, key, value FROM room_settings WHERE room IN " + list.marks(),
             list)) {
      by_room[room].settings.insert(std::move(setting));
    }
    for (auto& [room, place] : select<Setting, setting_columns>(
             db,
             R"(SELECT room, name, json FROM places WHERE json LIKE '%"door":%')"
             R"( AND json NOT LIKE '%"by_owner":true%' AND room IN )" +
                 list.marks(),
             list)) {
      by_room[room].doors.insert(std::move(place));
    }
    std::vector<RoomHead> heads;
    for (const auto& room : rooms) heads.push_back(std::move(by_room[room]));
    return heads;
  });
}

StoreResult<> SqlStore::save_edits(std::string_view room, std::span<const TileEdit> edits) {
  return transact(Access::write, room, [&](Connection& db) {
    for (const auto& edit : edits) {
      if (edit == TileEdit{.at = edit.at}) {
        run(db, "DELETE FROM edits WHERE room = $1 AND x = $2 AND y = $3", room, edit.at);
        continue;
      }
      run(db,
          "INSERT INTO edits (room, x, y, blocked, cost, furniture) VALUES ($1, $2, $3, $4, $5, $6)"
          " ON CONFLICT (room, y, x) DO UPDATE SET blocked = $4, cost = $5, furniture = $6",
          room, edit_columns(edit));
    }
  });
}

StoreResult<> SqlStore::save_place(std::string_view room, std::string_view id,
                                   const std::optional<std::string>& json, Time review) {
  return transact(Access::write, room, [&](Connection& db) {
    run(db, "DELETE FROM places WHERE room = $1 AND name = $2", room, id);
    if (json) run(db, "INSERT INTO places (room, name, json) VALUES ($1, $2, $3)", room, id, *json);
    run(db, "UPDATE files SET review = $2 WHERE room = $1", room, review);
  });
}

StoreResult<> SqlStore::save_room_settings(std::string_view room, const TextByKey& settings) {
  return transact(Access::write, room,
                  [&](Connection& db) { replace_settings(db, room, settings); });
}

StoreResult<std::vector<std::string>> SqlStore::uploaded_rooms() {
  return transact(Access::read, [&](Connection& db) {
    return select<std::string>(db, "SELECT room FROM uploads ORDER BY room");
  });
}

StoreResult<std::vector<std::string>> SqlStore::used_rooms() {
  return transact(Access::read, [&](Connection& db) {
    return select<std::string>(db,
                               "SELECT room FROM edits UNION SELECT room FROM room_settings"
                               " UNION SELECT room FROM chat");
  });
}

StoreResult<> SqlStore::save_upload(std::string_view room, const Upload& upload,
                                    const UploadStamp& stamp, const TextByKey& settings,
                                    bool keep) {
  return transact(Access::write, room, [&](Connection& db) {
    if (!keep) clear_room(db, room);
    replace_settings(db, room, settings);
    run(db, "DELETE FROM uploads WHERE room = $1", room);
    run(db, "INSERT INTO uploads (room, map, incarnation, revision) VALUES ($1, $2, $3, $4)", room,
        upload.map, stamp.incarnation, stamp.revision);
    for (const auto& [name, bytes] : upload.files) {
      run(db, "INSERT INTO upload_files (room, name, bytes) VALUES ($1, $2, $3)", room, name,
          Blob{bytes});
    }
  });
}

StoreResult<> SqlStore::rename_room(std::string_view from, std::string_view to) {
  return transact(Access::write, [&](Connection& db) {
    if (!has_data(db, from)) return;  // Another node was first.
    // No file's name has a slash, so no room gets this key.
    const auto aside = std::string{to} + "/before " + std::string{from};
    for (const auto& table : room_tables) {
      const auto statement = "UPDATE " + table + " SET room = $2 WHERE room = $1";
      run(db, statement, to, aside);
      run(db, statement, from, to);
    }
  });
}

StoreResult<> SqlStore::remove_room(std::string_view room) {
  return remove_upload(Wipe::thorough, room);
}

StoreResult<> SqlStore::remove_copy(std::string_view room) {
  return remove_upload(Wipe::quick, room);
}

StoreResult<> SqlStore::remove_upload(Wipe wipe, std::string_view room) {
  lines_saved_.erase(std::string{room});
  return erase(wipe, room, [&](Connection& db) {
    run(db, "DELETE FROM uploads WHERE room = $1", room);
    clear_room(db, room);
  });
}

void SqlStore::save_line(Connection& db, const ChatLine& line) {
  run(db,
      "INSERT INTO chat (person, player, name, text, at, room) SELECT $1, $2, $3, $4, $5, $6"
      " WHERE $7 = coalesce((SELECT incarnation FROM uploads WHERE room = $6), 0)"
      " AND NOT EXISTS (SELECT 1 FROM erasures WHERE person = $1 AND player = $2)",
      chat_columns(line), line.room.key, line.room.incarnation);
}

}  // namespace plaza::store::sql

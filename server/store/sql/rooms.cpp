// What the server and its rooms keep: secrets, edits, settings, uploads and chat.

#include <algorithm>
#include <iterator>

#include "store/sql/sql_store.hpp"

namespace plaza::store::sql {
namespace {

constexpr auto edit_columns = [](auto& edit) {
  return std::tie(edit.at, edit.blocked, edit.cost, edit.furniture);
};

constexpr auto chat_columns = [](auto& line) {
  return std::tie(line.room, line.person, line.name, line.text, line.at);
};

TextByKey select_by_key(Connection& db, std::string_view statement, std::string_view room) {
  auto pairs = select<std::pair<std::string, std::string>>(db, statement, room);
  return {std::move_iterator{pairs.begin()}, std::move_iterator{pairs.end()}};
}

}  // namespace

Outcome<std::string> SqlStore::secret(std::string_view name, std::string_view fresh) {
  return transact(Access::write, [&](Connection& db) {
    run(db, "INSERT INTO secrets (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING", name,
        Blob{fresh});
    return select<std::string>(db, "SELECT value FROM secrets WHERE name = $1", name).at(0);
  });
}

Outcome<std::vector<TileEdit>> SqlStore::edits(std::string_view room) {
  return transact(Access::read, [&](Connection& db) {
    return select<TileEdit, edit_columns>(
        db, "SELECT x, y, blocked, cost, furniture FROM edits WHERE room = $1 ORDER BY y, x", room);
  });
}

Outcome<> SqlStore::save_edits(std::string_view room, std::span<const TileEdit> edits) {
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

Outcome<TextByKey> SqlStore::room_settings(std::string_view room) {
  return transact(Access::read, [&](Connection& db) {
    return select_by_key(db, "SELECT key, value FROM room_settings WHERE room = $1", room);
  });
}

Outcome<> SqlStore::save_room_settings(std::string_view room, const TextByKey& settings) {
  return transact(Access::write, room, [&](Connection& db) {
    run(db, "DELETE FROM room_settings WHERE room = $1", room);
    for (const auto& setting : settings) {
      run(db, "INSERT INTO room_settings (room, key, value) VALUES ($1, $2, $3)", room, setting);
    }
  });
}

Outcome<std::vector<std::string>> SqlStore::uploaded_rooms() {
  return transact(Access::read, [&](Connection& db) {
    return select<std::string>(db, "SELECT room FROM uploads ORDER BY room");
  });
}

Outcome<std::optional<Upload>> SqlStore::upload(std::string_view room) {
  return transact(Access::read, [&](Connection& db) -> std::optional<Upload> {
    const auto maps = select<std::string>(db, "SELECT map FROM uploads WHERE room = $1", room);
    if (maps.empty()) return std::nullopt;
    return Upload{maps.front(),
                  select_by_key(db, "SELECT name, bytes FROM upload_files WHERE room = $1", room)};
  });
}

Outcome<> SqlStore::save_upload(std::string_view room, const Upload& upload) {
  return transact(Access::write, room, [&](Connection& db) {
    run(db, "DELETE FROM uploads WHERE room = $1", room);
    run(db, "INSERT INTO uploads (room, map) VALUES ($1, $2)", room, upload.map);
    for (const auto& [name, bytes] : upload.files) {
      run(db, "INSERT INTO upload_files (room, name, bytes) VALUES ($1, $2, $3)", room, name,
          Blob{bytes});
    }
  });
}

Outcome<> SqlStore::remove_room(std::string_view room) {
  return erase(Wipe::thorough, room, [&](Connection& db) {
    run(db, "DELETE FROM uploads WHERE room = $1", room);
    run(db, "DELETE FROM edits WHERE room = $1", room);
    run(db, "DELETE FROM room_settings WHERE room = $1", room);
    run(db, "DELETE FROM chat WHERE room = $1", room);
  });
}

Outcome<std::vector<ChatLine>> SqlStore::chat(std::string_view room, std::size_t limit) {
  return transact(Access::read, [&](Connection& db) {
    auto lines = select<ChatLine, chat_columns>(db,
                                                "SELECT room, person, name, text, at FROM chat"
                                                " WHERE room = $1 ORDER BY id DESC LIMIT $2",
                                                room, at_most(limit));
    std::ranges::reverse(lines);
    return lines;
  });
}

Outcome<> SqlStore::save_chat(std::span<const ChatLine> lines) {
  return transact(Access::write, [&](Connection& db) {
    for (const auto& line : lines) {
      run(db, "INSERT INTO chat (room, person, name, text, at) VALUES ($1, $2, $3, $4, $5)",
          chat_columns(line));
    }
  });
}

}  // namespace plaza::store::sql

#include "store/sqlite/schema.hpp"

#include <array>

#include "store/sql/migrations.hpp"
#include "store/sql/query.hpp"

namespace plaza::store::sqlite {
namespace {

/// "Plza", in the file's header.
constexpr std::int64_t application_id = 0x506c7a61;

constexpr std::string_view version_1 = R"sql(
CREATE TABLE secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT;

CREATE TABLE edits (
  room TEXT, x INTEGER, y INTEGER, blocked INTEGER, cost REAL, furniture TEXT,
  PRIMARY KEY (room, y, x)
) STRICT, WITHOUT ROWID;

CREATE TABLE room_settings (
  room TEXT, key TEXT, value TEXT NOT NULL,
  PRIMARY KEY (room, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE uploads (room TEXT PRIMARY KEY, map TEXT NOT NULL) STRICT;

CREATE TABLE upload_files (
  room TEXT REFERENCES uploads ON DELETE CASCADE, name TEXT, bytes BLOB NOT NULL,
  PRIMARY KEY (room, name)
) STRICT;

CREATE TABLE people (
  id TEXT PRIMARY KEY, name TEXT NOT NULL, look TEXT NOT NULL, role TEXT NOT NULL,
  room TEXT NOT NULL, x INTEGER, y INTEGER, seen INTEGER NOT NULL, player INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX people_by_seen ON people (seen);

CREATE TABLE blocks (
  person TEXT REFERENCES people ON DELETE CASCADE, position INTEGER, blocked TEXT NOT NULL,
  PRIMARY KEY (person, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE chat (
  id INTEGER PRIMARY KEY, room TEXT NOT NULL, person TEXT NOT NULL, name TEXT NOT NULL,
  text TEXT NOT NULL, at INTEGER NOT NULL
) STRICT;
CREATE INDEX chat_by_room ON chat (room);
CREATE INDEX chat_by_time ON chat (at);

CREATE TABLE sanctions (
  person TEXT, kind TEXT, name TEXT NOT NULL, reason TEXT NOT NULL, since INTEGER NOT NULL,
  until INTEGER, address TEXT,
  PRIMARY KEY (person, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE reports (
  id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL, room TEXT NOT NULL,
  reporter TEXT NOT NULL, reporter_name TEXT NOT NULL, person TEXT NOT NULL, name TEXT NOT NULL,
  reason TEXT NOT NULL, resolved INTEGER NOT NULL
) STRICT;

CREATE TABLE report_lines (
  report INTEGER REFERENCES reports ON DELETE CASCADE, position INTEGER, text TEXT NOT NULL,
  PRIMARY KEY (report, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE audit_log (
  id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL, actor TEXT NOT NULL,
  actor_name TEXT NOT NULL, action TEXT NOT NULL, target TEXT NOT NULL, target_name TEXT NOT NULL,
  detail TEXT NOT NULL
) STRICT;
)sql";

constexpr std::string_view version_2_tables = R"sql(
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE sessions (
  person TEXT PRIMARY KEY REFERENCES people ON DELETE CASCADE, digest TEXT NOT NULL,
  voucher TEXT NOT NULL, voucher_role TEXT NOT NULL, gives_name INTEGER NOT NULL,
  ends INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE erasures (
  person TEXT PRIMARY KEY, player INTEGER NOT NULL, at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

ALTER TABLE people ADD incarnation INTEGER NOT NULL DEFAULT 0;
ALTER TABLE uploads ADD incarnation INTEGER NOT NULL DEFAULT 1;
ALTER TABLE chat ADD player INTEGER NOT NULL DEFAULT 0;
ALTER TABLE reports ADD expires INTEGER;
)sql";

const std::string version_2 = std::string{version_2_tables} + std::string{sql::version_2_rows};

constexpr std::string_view version_3 = R"sql(
ALTER TABLE people ADD findable INTEGER NOT NULL DEFAULT 1;
ALTER TABLE people ADD tags TEXT NOT NULL DEFAULT '';
ALTER TABLE people ADD issuer TEXT NOT NULL DEFAULT '';
UPDATE people SET issuer = 'site' WHERE id LIKE 'member:%';
ALTER TABLE sessions ADD lapses INTEGER;
ALTER TABLE sessions ADD voucher_tags TEXT NOT NULL DEFAULT '';
ALTER TABLE sessions ADD sign_in TEXT NOT NULL DEFAULT '';

CREATE TABLE sign_ins (
  person TEXT REFERENCES people ON DELETE CASCADE, position INTEGER, digest TEXT NOT NULL,
  voucher TEXT NOT NULL, voucher_role TEXT NOT NULL, voucher_tags TEXT NOT NULL,
  gives_name INTEGER NOT NULL, name TEXT NOT NULL, ends INTEGER,
  PRIMARY KEY (person, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX sign_ins_by_end ON sign_ins (ends);

CREATE TABLE visits (
  id INTEGER PRIMARY KEY, person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
  name TEXT NOT NULL, room TEXT NOT NULL, entered INTEGER NOT NULL, until INTEGER NOT NULL,
  UNIQUE (person, entered, room)
) STRICT;
CREATE INDEX visits_by_end ON visits (until);

CREATE TABLE site_settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE file_contents (
  name TEXT PRIMARY KEY, size INTEGER NOT NULL, media_type TEXT NOT NULL, bytes BLOB NOT NULL
) STRICT;

CREATE TABLE files (
  room TEXT, name TEXT REFERENCES file_contents, review INTEGER, PRIMARY KEY (room, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX files_by_name ON files (name);
CREATE INDEX files_by_review ON files (review);

CREATE TABLE places (room TEXT, name TEXT, json TEXT NOT NULL, PRIMARY KEY (room, name)) STRICT;

ALTER TABLE uploads ADD template TEXT NOT NULL DEFAULT '';
ALTER TABLE uploads ADD kind TEXT NOT NULL DEFAULT 'lasting';
ALTER TABLE uploads ADD owner TEXT NOT NULL DEFAULT '';
ALTER TABLE uploads ADD home TEXT NOT NULL DEFAULT '';
CREATE INDEX uploads_by_template ON uploads (template);
CREATE INDEX uploads_by_owner ON uploads (owner);

CREATE TABLE services (
  name TEXT PRIMARY KEY, digest TEXT NOT NULL, rooms TEXT NOT NULL, made INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE kept (
  person TEXT REFERENCES people ON DELETE CASCADE, keeper TEXT, key BLOB, json TEXT NOT NULL,
  PRIMARY KEY (person, keeper, key)
) STRICT, WITHOUT ROWID;
)sql";

constexpr std::string_view version_4 =
    "ALTER TABLE sessions ADD room_keys TEXT NOT NULL DEFAULT '';";

/// Add to the end. A step that has been released never changes.
const std::array<std::string_view, 4> all_steps{version_1, version_2, version_3, version_4};

std::int64_t number_from(Connection& connection, std::string_view statement) {
  return sql::select<std::int64_t>(connection, statement).at(0);
}

}  // namespace

Migrations migrations() { return all_steps; }

void check_usable(Connection& connection, Migrations steps) {
  const sql::Transaction one_view{connection, sql::Access::read};
  const auto owner = number_from(connection, "PRAGMA application_id");
  const auto version = number_from(connection, "PRAGMA user_version");
  if (owner == application_id && version > std::ssize(steps)) {
    throw sql::Error{"The data is from a newer version of Plaza: its schema is version " +
                     std::to_string(version) + ", and this program knows up to " +
                     std::to_string(steps.size()) + ". Upgrade Plaza, or restore an older backup."};
  }
  const bool ours = owner == application_id && version > 0;
  if (!ours && (owner != 0 || version != 0 ||
                number_from(connection, "SELECT count(*) FROM sqlite_schema") != 0)) {
    throw sql::Error{"The database is another program's. Move it away, or choose another place."};
  }
  if (sql::select<std::string>(connection, "PRAGMA quick_check(1)").at(0) != "ok") {
    throw sql::Error{"The database is damaged. Restore a backup."};
  }
}

void migrate(Connection& connection, Migrations steps) {
  const auto version = static_cast<std::size_t>(number_from(connection, "PRAGMA user_version"));
  if (version >= steps.size()) return;

  sql::Transaction transaction{connection, sql::Access::write};
  for (const auto step : steps.subspan(version)) connection.execute_script(std::string{step});
  connection.execute_script("PRAGMA application_id = " + std::to_string(application_id));
  connection.execute_script("PRAGMA user_version = " + std::to_string(steps.size()));
  transaction.commit();
}

}  // namespace plaza::store::sqlite

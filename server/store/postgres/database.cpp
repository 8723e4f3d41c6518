#include "store/postgres/database.hpp"

#include <array>

#include "store/postgres/locks.hpp"
#include "store/sql/migrations.hpp"
#include "store/sql/query.hpp"

namespace plaza::store::postgres {
namespace {

constexpr std::chrono::seconds server_patience{10};
constexpr std::chrono::minutes tool_patience{5};

/// SQLite's tables, by the same names.
constexpr std::string_view store_tables = R"sql(
CREATE TABLE plaza_schema (version BIGINT NOT NULL);
INSERT INTO plaza_schema VALUES (0);

CREATE TABLE secrets (name TEXT PRIMARY KEY, value BYTEA NOT NULL);

CREATE TABLE edits (
  room TEXT, x BIGINT, y BIGINT, blocked BIGINT, cost DOUBLE PRECISION, furniture TEXT,
  PRIMARY KEY (room, y, x)
);

CREATE TABLE room_settings (room TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (room, key));

CREATE TABLE uploads (room TEXT PRIMARY KEY, map TEXT NOT NULL);

CREATE TABLE upload_files (
  room TEXT REFERENCES uploads ON DELETE CASCADE, name TEXT, bytes BYTEA NOT NULL,
  PRIMARY KEY (room, name)
);

CREATE TABLE people (
  id TEXT PRIMARY KEY, name TEXT NOT NULL, look TEXT NOT NULL, role TEXT NOT NULL,
  room TEXT NOT NULL, x BIGINT, y BIGINT, seen BIGINT NOT NULL, player BIGINT
);
CREATE INDEX people_by_seen ON people (seen);

CREATE TABLE blocks (
  person TEXT REFERENCES people ON DELETE CASCADE, position BIGINT, blocked TEXT NOT NULL,
  PRIMARY KEY (person, position)
);

CREATE TABLE chat (
  id BIGSERIAL PRIMARY KEY, room TEXT NOT NULL, person TEXT NOT NULL, name TEXT NOT NULL,
  text TEXT NOT NULL, at BIGINT NOT NULL
);
CREATE INDEX chat_by_room ON chat (room, id);
CREATE INDEX chat_by_time ON chat (at);

CREATE TABLE sanctions (
  person TEXT, kind TEXT, name TEXT NOT NULL, reason TEXT NOT NULL, since BIGINT NOT NULL,
  until BIGINT, address TEXT,
  PRIMARY KEY (person, kind)
);

CREATE TABLE reports (
  id BIGSERIAL PRIMARY KEY, at BIGINT NOT NULL, room TEXT NOT NULL,
  reporter TEXT NOT NULL, reporter_name TEXT NOT NULL, person TEXT NOT NULL, name TEXT NOT NULL,
  reason TEXT NOT NULL, resolved BIGINT NOT NULL
);

CREATE TABLE report_lines (
  report BIGINT REFERENCES reports ON DELETE CASCADE, position BIGINT, text TEXT NOT NULL,
  PRIMARY KEY (report, position)
);

CREATE TABLE audit_log (
  id BIGSERIAL PRIMARY KEY, at BIGINT NOT NULL, actor TEXT NOT NULL,
  actor_name TEXT NOT NULL, action TEXT NOT NULL, target TEXT NOT NULL, target_name TEXT NOT NULL,
  detail TEXT NOT NULL
);
)sql";

/// What the nodes of a cluster agree on. None of it is part of a world.
constexpr std::string_view cluster_tables = R"sql(
CREATE TABLE nodes (
  id BIGSERIAL PRIMARY KEY, host TEXT NOT NULL, port BIGINT NOT NULL, tls BIGINT NOT NULL,
  proof BYTEA NOT NULL, writer TEXT NOT NULL, renewer TEXT NOT NULL,
  expires TIMESTAMPTZ NOT NULL, players BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE rooms (
  room TEXT PRIMARY KEY, node BIGINT REFERENCES nodes ON DELETE SET NULL, epoch BIGINT NOT NULL
);

CREATE SEQUENCE players;
PERFORM nextval('players');
CREATE TABLE presences (
  person TEXT PRIMARY KEY, node BIGINT REFERENCES nodes, player BIGINT NOT NULL, turn BIGSERIAL,
  released TIMESTAMPTZ
);
CREATE INDEX presences_by_node ON presences (node);
CREATE INDEX presences_by_release ON presences (released);

-- The lock on its one row makes revisions appear in order, and is taken only as a change commits.
-- They follow the clock, so that they rise even on a replica that has missed some.
CREATE TABLE cluster (revision BIGINT NOT NULL);
INSERT INTO cluster VALUES (0);
CREATE TABLE changes (room TEXT PRIMARY KEY, revision BIGINT NOT NULL);
CREATE INDEX changes_by_revision ON changes (revision);

CREATE FUNCTION note_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  WITH next AS (
    UPDATE cluster SET revision = greatest(revision + 1, extract(epoch FROM now()) * 1000)
    RETURNING revision)
  INSERT INTO changes
  SELECT coalesce(to_jsonb(NEW) ->> 'room', to_jsonb(OLD) ->> 'room', ''), revision FROM next
  ON CONFLICT (room) DO UPDATE SET revision = excluded.revision;
  RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER changed AFTER INSERT OR UPDATE OR DELETE ON sanctions
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_change();
CREATE CONSTRAINT TRIGGER changed AFTER INSERT OR UPDATE OR DELETE ON room_settings
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_change();
CREATE CONSTRAINT TRIGGER changed AFTER INSERT OR UPDATE OR DELETE ON uploads
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_change();
)sql";

constexpr std::string_view version_2_tables = R"sql(
CREATE TABLE counters (name TEXT PRIMARY KEY, value BIGINT NOT NULL);
INSERT INTO counters SELECT 'players', last_value FROM players WHERE last_value > 1;

CREATE TABLE sessions (
  person TEXT PRIMARY KEY REFERENCES people ON DELETE CASCADE, digest TEXT NOT NULL,
  voucher TEXT NOT NULL, voucher_role TEXT NOT NULL, gives_name BIGINT NOT NULL,
  ends BIGINT NOT NULL
);

CREATE TABLE erasures (person TEXT PRIMARY KEY, player BIGINT NOT NULL, at BIGINT NOT NULL);
CREATE CONSTRAINT TRIGGER changed AFTER INSERT OR UPDATE ON erasures
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_change();

ALTER TABLE people ADD incarnation BIGINT NOT NULL DEFAULT 0;
ALTER TABLE uploads ADD incarnation BIGINT NOT NULL DEFAULT 1;
ALTER TABLE chat ADD player BIGINT NOT NULL DEFAULT 0;
ALTER TABLE reports ADD expires BIGINT;

-- A claim has a row only while it holds, and each gets a new epoch.
DROP TABLE presences, rooms;
DROP SEQUENCE players;
DELETE FROM nodes;
CREATE SEQUENCE epochs;
CREATE TABLE rooms (
  room TEXT PRIMARY KEY, node BIGINT NOT NULL REFERENCES nodes ON DELETE CASCADE,
  epoch BIGINT NOT NULL DEFAULT nextval('epochs')
);
CREATE TABLE presences (
  person TEXT PRIMARY KEY, node BIGINT NOT NULL REFERENCES nodes ON DELETE CASCADE,
  epoch BIGINT NOT NULL DEFAULT nextval('epochs')
);
CREATE INDEX presences_by_node ON presences (node);
)sql";

constexpr std::string_view version_3 = R"sql(
ALTER TABLE people ADD findable BIGINT NOT NULL DEFAULT 1;
ALTER TABLE people ADD tags TEXT NOT NULL DEFAULT '';
ALTER TABLE people ADD issuer TEXT NOT NULL DEFAULT '';
UPDATE people SET issuer = 'site' WHERE id LIKE 'member:%';
ALTER TABLE sessions ADD lapses BIGINT;
ALTER TABLE sessions ADD voucher_tags TEXT NOT NULL DEFAULT '';
ALTER TABLE sessions ADD sign_in TEXT NOT NULL DEFAULT '';

CREATE TABLE sign_ins (
  person TEXT REFERENCES people ON DELETE CASCADE, position BIGINT, digest TEXT NOT NULL,
  voucher TEXT NOT NULL, voucher_role TEXT NOT NULL, voucher_tags TEXT NOT NULL,
  gives_name BIGINT NOT NULL, name TEXT NOT NULL, ends BIGINT,
  PRIMARY KEY (person, position)
);
CREATE INDEX sign_ins_by_end ON sign_ins (ends);

CREATE TABLE visits (
  id BIGSERIAL PRIMARY KEY, person TEXT NOT NULL REFERENCES people ON DELETE CASCADE,
  name TEXT NOT NULL, room TEXT NOT NULL, entered BIGINT NOT NULL, until BIGINT NOT NULL,
  UNIQUE (person, entered, room)
);
CREATE INDEX visits_by_end ON visits (until);

CREATE TABLE site_settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE CONSTRAINT TRIGGER changed AFTER INSERT OR UPDATE OR DELETE ON site_settings
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_change();

CREATE TABLE file_contents (
  name TEXT PRIMARY KEY, size BIGINT NOT NULL, media_type TEXT NOT NULL, bytes BYTEA NOT NULL
);

CREATE TABLE files (
  room TEXT, name TEXT REFERENCES file_contents, review BIGINT, PRIMARY KEY (room, name)
);
CREATE INDEX files_by_name ON files (name);
CREATE INDEX files_by_review ON files (review);

CREATE TABLE places (room TEXT, name TEXT, json TEXT NOT NULL, PRIMARY KEY (room, name));

ALTER TABLE uploads ADD template TEXT NOT NULL DEFAULT '';
ALTER TABLE uploads ADD kind TEXT NOT NULL DEFAULT 'lasting';
ALTER TABLE uploads ADD owner TEXT NOT NULL DEFAULT '';
ALTER TABLE uploads ADD home TEXT NOT NULL DEFAULT '';
CREATE INDEX uploads_by_template ON uploads (template);
CREATE INDEX uploads_by_owner ON uploads (owner);

CREATE TABLE services (
  name TEXT PRIMARY KEY, digest TEXT NOT NULL, rooms TEXT NOT NULL, made BIGINT NOT NULL
);
CREATE CONSTRAINT TRIGGER changed AFTER DELETE ON services
  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_change();

CREATE TABLE kept (
  person TEXT REFERENCES people ON DELETE CASCADE, keeper TEXT, key BYTEA, json TEXT NOT NULL,
  PRIMARY KEY (person, keeper, key)
);

-- One note is enough for the thousands of rows that an edit may have.
CREATE FUNCTION is_first_change() RETURNS boolean LANGUAGE sql AS $$
  SELECT CASE WHEN current_setting('plaza.changed', true) = 'yes' THEN false
    ELSE set_config('plaza.changed', 'yes', true) = 'yes' END $$;
CREATE CONSTRAINT TRIGGER changed AFTER INSERT OR UPDATE OR DELETE ON edits
  INITIALLY DEFERRED FOR EACH ROW WHEN (is_first_change()) EXECUTE FUNCTION note_change();
CREATE CONSTRAINT TRIGGER changed AFTER INSERT OR UPDATE OR DELETE ON places
  INITIALLY DEFERRED FOR EACH ROW WHEN (is_first_change()) EXECUTE FUNCTION note_change();
)sql";

constexpr std::string_view version_4 =
    "ALTER TABLE sessions ADD room_keys TEXT NOT NULL DEFAULT '';";

/// Add to the end. A step that has been released never changes.
constexpr std::array steps{store_tables,        cluster_tables, version_2_tables,
                           sql::version_2_rows, version_3,      version_4};

std::size_t version_of(Connection& db) {
  const auto tables = sql::select<int>(
      db,
      "SELECT 1 FROM pg_tables WHERE schemaname = current_schema AND tablename = 'plaza_schema'");
  if (tables.empty()) return 0;
  const auto version = sql::select<std::size_t>(db, "SELECT version FROM plaza_schema").at(0);
  if (version <= steps.size()) return version;
  throw sql::Error{"The data is from a newer version of Plaza: its schema is version " +
                   std::to_string(version) + ", and this program knows up to " +
                   std::to_string(steps.size()) + ". Upgrade Plaza, or restore an older backup."};
}

void require_utf8(Connection& db) {
  const auto encoding =
      sql::select<std::string>(db, "SELECT current_setting('server_encoding')").at(0);
  if (encoding == "UTF8") return;
  throw sql::Error{"The database's encoding is " + encoding +
                   ", and people's names and chat need UTF8. Make one with: createdb "
                   "--encoding=UTF8 --locale=C --template=template0 NAME. To bring a world along, "
                   "use pg_dump."};
}

void migrate(Connection& db) {
  sql::Transaction transaction{db, sql::Access::write};
  sql::run(db, "SELECT pg_advisory_xact_lock($1::int, $2::int)", lock::plaza, lock::migration);
  const auto version = version_of(db);
  if (version == steps.size()) return;
  if (sql::select<int>(db, "SELECT pg_try_advisory_xact_lock($1)::int", lock::plaza).at(0) == 0) {
    throw sql::Error{
        "The database needs an upgrade, and an older server is using it. Stop all of those first."};
  }
  for (const auto step : std::span{steps}.subspan(version)) db.execute_script(std::string{step});
  sql::run(db, "UPDATE plaza_schema SET version = $1", steps.size());
  transaction.commit();
}

}  // namespace

std::unique_ptr<Connection> open_database(const std::string& url, Use use) {
  Connection migrator{url, Use::tool, tool_patience};
  require_utf8(migrator);
  migrate(migrator);
  return std::make_unique<Connection>(url, use, use == Use::tool ? tool_patience : server_patience);
}

std::unique_ptr<Connection> open_existing(const std::string& url) {
  auto connection = std::make_unique<Connection>(url, Use::tool, tool_patience);
  const sql::Transaction one_view{*connection, sql::Access::read};
  if (version_of(*connection) < steps.size()) {
    throw sql::Error{
        "That database holds no world of this version of Plaza. Give the --database that the "
        "server has."};
  }
  return connection;
}

}  // namespace plaza::store::postgres

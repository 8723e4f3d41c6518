-- A database of schema version 1, holding the records in samples.hpp. Every later version must
-- open it, so this file never changes.
PRAGMA application_id = 1349286497;
PRAGMA user_version = 1;
BEGIN;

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

INSERT INTO secrets VALUES ('signer', X'6b657074');
INSERT INTO edits VALUES ('cafe', -3, -2, 0, 0.1, NULL), ('cafe', 4, 5, 1, NULL, 'plant');
INSERT INTO room_settings VALUES ('cafe', 'room.access', 'members'), ('cafe', 'walk.speed', '6');
INSERT INTO uploads VALUES ('cafe', 'cafe.tmx');
INSERT INTO upload_files VALUES
  ('cafe', 'cafe.tmx', X'3c6d61702f3e'), ('cafe', 't.png', X'89504e4700ff');
INSERT INTO people VALUES
  ('guest:a1', 'Ada 艾达', '2-7', 'builder', 'cafe', -1, 8, 1766642677000, 7),
  ('member:bo', 'Bo', '', 'visitor', '', NULL, NULL, 1766642678000, NULL);
INSERT INTO blocks VALUES ('guest:a1', 0, 'member:bo'), ('guest:a1', 1, 'guest:c3');
INSERT INTO chat VALUES (1, 'cafe', 'member:bo', 'Bo', 'It''s 👩‍🚀', 1766642679000);
INSERT INTO sanctions VALUES
  ('member:bo', 'ban', 'Bo', 'Spam', 1766642680000, 1766649999000, '192.0.2.7');
INSERT INTO reports VALUES
  (1, 1766642681000, 'cafe', 'guest:a1', 'Ada 艾达', 'member:bo', 'Bo', 'Rude', 0);
INSERT INTO report_lines VALUES (1, 0, 'one'), (1, 1, 'two');
INSERT INTO audit_log VALUES
  (1, 1766642682000, 'guest:a1', 'Ada 艾达', 'ban', 'member:bo', 'Bo', 'Spam');
COMMIT;

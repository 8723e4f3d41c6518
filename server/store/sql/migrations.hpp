#pragma once

// The steps of migrations that are the same for both kinds of database.

#include <string_view>

namespace plaza::store::sql {

/// Version 1 kept a player id only for those who were present, and no count of the ids that it had
/// given. Those keep theirs, and all others get one far above any that a client can have seen.
inline constexpr std::string_view version_2_rows = R"sql(
ALTER TABLE people ADD vouched_role TEXT NOT NULL DEFAULT 'visitor';
ALTER TABLE uploads ADD revision TEXT NOT NULL DEFAULT 'first';

INSERT INTO counters SELECT 'players', 0 WHERE EXISTS (SELECT 1 FROM people) ON CONFLICT DO NOTHING;
UPDATE counters SET value = value + 1000000 + (SELECT coalesce(max(player), 0) FROM people);
UPDATE people SET player = NULL
  WHERE player IN (SELECT player FROM people GROUP BY player HAVING count(*) > 1);
UPDATE people SET player = (SELECT value FROM counters) + numbered.number
  FROM (SELECT id, row_number() OVER (ORDER BY id) AS number FROM people WHERE player IS NULL)
    AS numbered
  WHERE people.id = numbered.id;
UPDATE counters SET value = value + (SELECT count(*) FROM people);
CREATE UNIQUE INDEX people_by_player ON people (player);

UPDATE people SET incarnation = 1 WHERE room IN (SELECT room FROM uploads);
UPDATE chat SET player = coalesce((SELECT player FROM people WHERE people.id = chat.person), 0);
INSERT INTO erasures SELECT target, 0, max(at) FROM audit_log
  WHERE action = 'erase' AND target NOT IN (SELECT id FROM people) GROUP BY target;
CREATE INDEX erasures_by_time ON erasures (at);
CREATE INDEX sessions_by_end ON sessions (ends);
CREATE INDEX reports_by_state ON reports (resolved, reporter);
)sql";

}  // namespace plaza::store::sql

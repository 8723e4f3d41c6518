// Remembering people, and forgetting them.

#include <map>

#include "core/text.hpp"
#include "store/sql/sql_store.hpp"

namespace plaza::store::sql {
namespace {

constexpr auto account_columns = [](auto& account) {
  return std::tie(account.id, account.player, account.profile.name, account.profile.look,
                  account.role, account.vouched_role, account.seen, account.findable, account.tags,
                  account.issuer);
};

constexpr auto searched_columns = [](auto& account) {
  return std::tie(account.id, account.profile.name, account.seen);
};

constexpr auto position_columns = [](auto& position) {
  return std::tie(position.room.key, position.room.incarnation, position.at);
};

constexpr auto voucher_columns = [](auto& voucher) {
  return std::tie(voucher.key, voucher.role, voucher.gives_name, voucher.tags, voucher.sign_in);
};

constexpr auto session_columns = [](auto& session) {
  return std::tuple_cat(std::tie(session.digest, session.ends, session.lapses),
                        voucher_columns(session.voucher), std::tie(session.sealed_keys));
};

constexpr auto sign_in_columns = [](auto& sign_in) {
  return std::tuple_cat(std::tie(sign_in.name, sign_in.ends), voucher_columns(sign_in.voucher));
};

constexpr auto person_and_sign_in_columns = [](auto& row) {
  return std::tuple_cat(std::tie(row.first), sign_in_columns(row.second));
};

constexpr auto person_columns = [](Person& person) {
  return std::tuple_cat(account_columns(person.account), position_columns(person.position),
                        session_columns(person.session.emplace()));
};

std::vector<Person> select_people(Connection& db, const std::string& which,
                                  const auto&... arguments) {
  auto people = select<Person, person_columns>(
      db,
      "SELECT id, player, name, look, role, vouched_role, seen, findable, tags, issuer,"
      " room, incarnation, x, y, coalesce(digest, ''), coalesce(ends, 0), lapses,"
      " coalesce(voucher, ''), coalesce(voucher_role, 'visitor'), coalesce(gives_name, 0),"
      " coalesce(voucher_tags, ''), coalesce(sign_in, ''), coalesce(room_keys, '')"
      " FROM people LEFT JOIN sessions ON person = id " +
          which,
      arguments...);
  for (auto& person : people) {
    if (person.session->digest.empty()) person.session.reset();
  }
  return people;
}

void replace_sign_ins(Connection& db, const std::string& person, std::span<const SignIn> sign_ins) {
  run(db, "DELETE FROM sign_ins WHERE person = $1", person);
  for (int position = 0; const auto& sign_in : sign_ins) {
    run(db,
        "INSERT INTO sign_ins"
        " (person, position, name, ends, voucher, voucher_role, gives_name, voucher_tags, digest)"
        " SELECT id, $2, $3, $4, $5, $6, $7, $8, $9 FROM people WHERE id = $1",
        person, position++, sign_in_columns(sign_in));
  }
}

}  // namespace

StoreResult<PlayerId> SqlStore::reserve_players(std::int64_t count, PlayerId floor) {
  return transact(Access::write, [&](Connection& db) {
    return select<PlayerId>(
               db,
               "INSERT INTO counters (name, value) VALUES ('players', $1 + $2) ON CONFLICT (name)"
               " DO UPDATE SET value = CASE WHEN counters.value > $2 THEN counters.value ELSE $2"
               " END + $1 RETURNING value",
               count, floor)
        .at(0);
  });
}

StoreResult<std::vector<Person>> SqlStore::people(std::span<const std::string> ids) {
  return transact(Access::read, [&](Connection& db) {
    const List list{ids};
    std::map<std::string, Person> by_id;
    for (auto& person : select_people(db, "WHERE id IN " + list.marks(), list)) {
      by_id[std::string{person.account.id}] = std::move(person);
    }
    // An erasure's row has no blocked person.
    for (auto& [id, blocked] : select<std::pair<std::string, std::optional<std::string>>>(
             db,
             "SELECT person, blocked, position FROM blocks WHERE person IN " + list.marks() +
                 " UNION ALL SELECT person, NULL, 0 FROM erasures WHERE person IN " + list.marks() +
                 " ORDER BY position",
             list)) {
      auto& person = by_id[id];
      if (blocked) person.account.blocked.push_back(std::move(*blocked));
      person.erased = person.account.player == PlayerId::none;
    }
    for (auto& [id, sign_in] : select<std::pair<std::string, SignIn>, person_and_sign_in_columns>(
             db,
             "SELECT person, name, ends, voucher, voucher_role, gives_name, voucher_tags, digest"
             " FROM sign_ins WHERE person IN " +
                 list.marks() + " ORDER BY position",
             list)) {
      by_id[id].sign_ins.push_back(std::move(sign_in));
    }
    for (const auto& sanction : sanctions_of(db, list)) {
      by_id[sanction.person].sanctions.push_back(sanction);
    }

    std::vector<Person> people;
    for (const auto& id : ids) people.emplace_back(by_id[id]).account.id = id;
    return people;
  });
}

StoreResult<std::vector<std::string>> SqlStore::latest_people(std::size_t limit) {
  return transact(Access::read, [&](Connection& db) {
    return select<std::string>(db, "SELECT id FROM people ORDER BY seen DESC, id LIMIT $1",
                               at_most(limit));
  });
}

StoreResult<PeopleFound> SqlStore::find_people(std::string_view text, std::string_view after) {
  constexpr std::size_t people_in_a_call = 4000;
  constexpr std::size_t longest_text = 1024;
  if (text.size() > longest_text) return PeopleFound{};
  return transact(Access::read, [&, wanted = fold(text)](Connection& db) {
    const auto accounts = select<Account, searched_columns>(
        db, "SELECT id, name, seen FROM people WHERE id > $1 ORDER BY id LIMIT $2", after,
        at_most(people_in_a_call));
    const auto fits = [&](const std::string& own) { return fold(own).find(wanted) != own.npos; };
    PeopleFound found;
    for (const auto& account : accounts) {
      if (fits(account.profile.name) || fits(account.id)) {
        found.matches.emplace_back(account.seen, account.id);
      }
    }
    if (accounts.size() == people_in_a_call) found.next = accounts.back().id;
    return found;
  });
}

StoreResult<std::vector<std::optional<Account>>> SqlStore::accounts_of(
    std::span<const PlayerId> players) {
  return transact(Access::read, [&](Connection& db) {
    const ListOf<PlayerId> list{players};
    std::map<PlayerId, std::optional<Account>> by_player;
    for (const auto& person : select_people(db, "WHERE player IN " + list.marks(), list)) {
      by_player[person.account.player] = person.account;
    }
    std::vector<std::optional<Account>> accounts;
    accounts.reserve(players.size());
    for (const auto player : players) accounts.push_back(by_player[player]);
    return accounts;
  });
}

void SqlStore::update_person(Connection& db, const std::string& id, const PersonUpdate& update) {
  if (update.profile) {
    run(db,
        "INSERT INTO people (id, player, name, look, seen, role, room)"
        " VALUES ($1, $2, '', '', 0, 'visitor', '') ON CONFLICT DO NOTHING",
        id, update.player);
    run(db, "UPDATE people SET name = $2, look = $3 WHERE id = $1", id, update.profile->name,
        update.profile->look);
  }
  if (update.vouched_role) {
    run(db, "UPDATE people SET vouched_role = $2 WHERE id = $1", id, update.vouched_role);
  }
  if (update.issuer) run(db, "UPDATE people SET issuer = $2 WHERE id = $1", id, update.issuer);
  if (update.position) {
    run(db,
        "UPDATE people SET seen = $2, room = $3, incarnation = $4, x = $5, y = $6 WHERE id = $1",
        id, update.seen, position_columns(*update.position));
  } else {
    run(db, "UPDATE people SET seen = $2 WHERE id = $1", id, update.seen);
  }
  if (update.session.given) run(db, "DELETE FROM sessions WHERE person = $1", id);
  if (update.session.value) {
    run(db,
        "INSERT INTO sessions"
        " (person, digest, ends, lapses, voucher, voucher_role, gives_name, voucher_tags, sign_in,"
        " room_keys) SELECT id, $2, $3, $4, $5, $6, $7, $8, $9, $10 FROM people WHERE id = $1",
        id, session_columns(*update.session.value));
  }
  if (update.sign_ins) replace_sign_ins(db, id, *update.sign_ins);
  if (update.findable)
    run(db, "UPDATE people SET findable = $2 WHERE id = $1", id, update.findable);
  if (update.granted) {
    run(db, "UPDATE people SET role = $2, tags = $3 WHERE id = $1", id, update.granted->first,
        update.granted->second);
  }
  for (const auto& [key, visit] : update.visits) save_visit(db, update.player, visit);
}

StoreResult<> SqlStore::set_tags(std::string_view person, const Tags& tags, const AuditEntry& act) {
  return transact(Access::write, [&](Connection& db) {
    run(db, "UPDATE people SET tags = $2 WHERE id = $1", person, tags);
    log_act(db, act);
  });
}

StoreResult<> SqlStore::set_role(std::string_view person, Role role, const AuditEntry& act) {
  return transact(Access::write, [&](Connection& db) {
    run(db, "UPDATE people SET role = $2 WHERE id = $1", person, role);
    log_act(db, act);
  });
}

StoreResult<std::vector<bool>> SqlStore::set_blocks(std::span<const BlockChange> changes) {
  return transact(Access::write, [&](Connection& db) {
    std::vector<std::string> ids(changes.size());
    std::ranges::transform(changes, ids.begin(), &BlockChange::person);
    const List list{ids};
    // One read, since each is a round trip that the writes don't need.
    const auto stored =
        select<std::string>(db, "SELECT id FROM people WHERE id IN " + list.marks(), list);
    std::vector<bool> known;
    for (const auto& [person, other, blocked] : changes) {
      known.push_back(std::ranges::count(stored, person) > 0);
      run(db, "DELETE FROM blocks WHERE person = $1 AND blocked = $2", person, other);
      if (!blocked || !known.back()) continue;
      run(db,
          "INSERT INTO blocks (person, blocked, position)"
          " SELECT $1, $2, coalesce(max(position), 0) + 1 FROM blocks WHERE person = $1",
          person, other);
      run(db,
          "DELETE FROM blocks WHERE person = $1 AND position <= (SELECT position FROM blocks"
          " WHERE person = $1 ORDER BY position DESC LIMIT 1 OFFSET $2)",
          person, most_blocks);
    }
    return known;
  });
}

StoreResult<> SqlStore::limit_sessions(Time end) {
  return transact(Access::write, [&](Connection& db) {
    run(db, "UPDATE sessions SET ends = $1 WHERE ends > $1", end);
  });
}

StoreResult<> SqlStore::erase_person(std::string_view person, const AuditEntry& act) {
  return erase(Wipe::thorough, {}, [&](Connection& db) {
    log_act(db, act);
    run(db,
        "INSERT INTO erasures (person, player, at) SELECT id, player, $2 FROM people WHERE id = $1"
        " ON CONFLICT (person) DO UPDATE SET player = excluded.player, at = excluded.at",
        person, act.at);
    for (const auto* statement : {
             "DELETE FROM people WHERE id = $1",
             "DELETE FROM chat WHERE person = $1",
             "DELETE FROM reports WHERE person = $1",
             "UPDATE reports SET reporter = '', reporter_name = '' WHERE reporter = $1",
             "UPDATE sanctions SET name = '' WHERE person = $1",
             "UPDATE audit_log SET actor_name = '' WHERE actor = $1",
             "UPDATE audit_log SET target_name = '' WHERE target = $1",
         }) {
      run(db, statement, person);
    }
    disown(db, person);
  });
}

StoreResult<std::vector<PlayerId>> SqlStore::erased_since(Time time) {
  return transact(Access::read, [&](Connection& db) {
    return select<PlayerId>(db, "SELECT player FROM erasures WHERE at >= $1 AND player > 0", time);
  });
}

StoreResult<> SqlStore::forget(Time now, Time chat_before, Time guests_before) {
  return erase(Wipe::quick, {}, [&](Connection& db) {
    for (const auto& guest : select<std::string>(
             db,
             "DELETE FROM people WHERE seen < $1 AND role = $2 AND substr(id, 1, length($3)) = $3"
             " RETURNING id",
             guests_before, Role::visitor, guest_prefix)) {
      disown(db, guest);
    }
    drop_unused_files(db, now);
    // A day late, so as not to contend for rows with a crowd that returns after an outage.
    run(db, "DELETE FROM sessions WHERE ends < $1", Time{now - std::chrono::days{1}});
    run(db, "DELETE FROM sign_ins WHERE ends < $1", Time{now - std::chrono::days{1}});
    run(db, "DELETE FROM sanctions WHERE until < $1", now);
    run(db, "DELETE FROM chat WHERE at < $1", chat_before);
    run(db, "UPDATE reports SET expires = $1 WHERE resolved = 1 AND expires IS NULL",
        Time{now + keep_resolved_reports});
    run(db, "DELETE FROM reports WHERE resolved = 1 AND expires < $1", now);
  });
}

}  // namespace plaza::store::sql

// Remembering people, and forgetting them.

#include <map>

#include "store/sql/sql_store.hpp"

namespace plaza::store::sql {
namespace {

constexpr auto person_columns = [](auto& person) {
  return std::tie(person.id, person.name, person.look, person.role, person.room, person.at,
                  person.seen, person.player);
};

std::vector<Person> select_people(Connection& db, const std::string& which,
                                  const auto&... arguments) {
  auto people = select<Person, person_columns>(
      db, "SELECT id, name, look, role, room, x, y, seen, player FROM people " + which,
      arguments...);
  if (people.empty()) return people;

  std::map<std::string_view, Person*> by_id;
  for (auto& person : people) by_id[person.id] = &person;
  const auto blocks = select<std::pair<std::string, std::string>>(
      db,
      "SELECT person, blocked FROM blocks WHERE person IN (SELECT id FROM people " + which +
          ") ORDER BY position",
      arguments...);
  for (const auto& [id, blocked] : blocks) by_id.at(id)->blocked.push_back(blocked);
  return people;
}

void save_person(Connection& db, const Person& person) {
  run(db,
      "INSERT INTO people (id, name, look, role, room, x, y, seen, player)"
      " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id)"
      " DO UPDATE SET name = $2, look = $3, role = $4, room = $5, x = $6, y = $7, seen = $8,"
      " player = $9",
      person_columns(person));
  run(db, "DELETE FROM blocks WHERE person = $1", person.id);
  for (int position = 0; const auto& blocked : person.blocked) {
    run(db, "INSERT INTO blocks (person, position, blocked) VALUES ($1, $2, $3)", person.id,
        position++, blocked);
  }
}

}  // namespace

Outcome<std::vector<Person>> SqlStore::people(std::span<const std::string> ids) {
  return transact(Access::read, [&](Connection& db) {
    const List list{ids};
    return select_people(db, "WHERE id IN " + list.marks(), list);
  });
}

Outcome<std::vector<Person>> SqlStore::find_people(std::string_view text, std::size_t limit) {
  return transact(Access::read, [&](Connection& db) {
    // A string contains the text if taking the text out changes it. LIKE would see wildcards.
    return select_people(db,
                         "WHERE $1 = '' OR replace(lower(name), lower($1), '') <> lower(name)"
                         " OR replace(lower(id), lower($1), '') <> lower(id)"
                         " ORDER BY seen DESC, id LIMIT $2",
                         text, at_most(limit));
  });
}

Outcome<> SqlStore::save_people(std::span<const Person> people) {
  return transact(Access::write, [&](Connection& db) {
    for (const auto& person : people) save_person(db, person);
  });
}

Outcome<protocol::PlayerId> SqlStore::highest_player() {
  return transact(Access::read, [&](Connection& db) {
    return select<protocol::PlayerId>(db, "SELECT coalesce(max(player), 0) FROM people").at(0);
  });
}

Outcome<> SqlStore::erase_person(std::string_view id) {
  return erase(Wipe::thorough, {}, [&](Connection& db) {
    run(db, "DELETE FROM people WHERE id = $1", id);
    run(db, "DELETE FROM chat WHERE person = $1", id);
    run(db, "DELETE FROM reports WHERE reporter = $1 OR person = $1", id);
    run(db, "UPDATE sanctions SET name = '' WHERE person = $1", id);
    run(db, "UPDATE audit_log SET actor_name = '' WHERE actor = $1", id);
    run(db, "UPDATE audit_log SET target_name = '' WHERE target = $1", id);
  });
}

Outcome<> SqlStore::forget(Time now, Time chat_before, Time guests_before) {
  return erase(Wipe::quick, {}, [&](Connection& db) {
    run(db, "DELETE FROM chat WHERE at < $1", chat_before);
    run(db, "DELETE FROM people WHERE seen < $1 AND role = $2 AND substr(id, 1, length($3)) = $3",
        guests_before, Role::visitor, guest_prefix);
    run(db, "DELETE FROM sanctions WHERE until < $1", now);
  });
}

}  // namespace plaza::store::sql

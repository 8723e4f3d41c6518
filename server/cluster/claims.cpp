#include "cluster/claims.hpp"

#include <algorithm>

#include "auth/secrets.hpp"
#include "store/postgres/database.hpp"
#include "store/sql/sql_store.hpp"

namespace plaza::cluster {
namespace {

namespace sql = store::sql;

constexpr const char* moved_on = "That couldn't be stored, as the room is moving. Try again soon.";

constexpr auto ownership_columns = [](auto& room) { return std::tie(room.owner, room.epoch); };
constexpr auto holding_columns = [](auto& row) {
  return std::tie(row.first, row.second.node, row.second.player, row.second.turn);
};
constexpr auto change_columns = [](auto& change) { return std::tie(change.room, change.revision); };

Claims::Holdings holdings_of(sql::Connection& db, const std::vector<std::string>& people) {
  using Row = std::pair<std::string, Claims::Holding>;
  const sql::List list{people};
  const auto rows = sql::select<Row, holding_columns>(
      db,
      "SELECT person, coalesce(node, 0), player, turn FROM presences WHERE person IN " +
          list.marks(),
      list);
  Claims::Holdings holdings(people.size());
  for (std::size_t i = 0; i < people.size(); ++i) {
    const auto row = std::ranges::find(rows, people[i], &Row::first);
    if (row != rows.end()) holdings[i] = row->second;
  }
  return holdings;
}

Claims::Ownership ownership_of(sql::Connection& db, const std::string& room) {
  const auto rows = sql::select<Claims::Ownership, ownership_columns>(
      db, "SELECT coalesce(node, 0), epoch FROM rooms WHERE room = $1", room);
  return rows.empty() ? Claims::Ownership{} : rows.front();
}

}  // namespace

Claims::Claims(const std::string& url) {
  auto connection = store::postgres::open_database(url, store::postgres::Use::node);
  db_ = connection.get();
  connection_name_ = connection->name();
  first_revision_ = sql::select<std::int64_t>(*db_, "SELECT revision FROM cluster").at(0);
  store_ = std::make_unique<sql::SqlStore>(std::move(connection), [this](std::string_view room) {
    if (node_ != starting) fence();
    if (!room.empty()) fence_room(room);
  });
  auto salt = store_->secret("cluster", auth::random_secret());
  if (!salt) throw sql::Error{salt.error().message};
  salt_ = std::move(*salt);
}

NodeId Claims::fence() {
  const auto alive =
      sql::select<NodeId>(*db_, "SELECT id FROM nodes WHERE id = $1 FOR KEY SHARE", node_.load());
  if (alive.empty()) throw sql::Error{moved_on};
  return alive.front();
}

void Claims::fence_room(std::string_view id) {
  const auto epoch = epochs_.find(id);
  if (epoch == epochs_.end() ||
      sql::select<int>(*db_, "SELECT 1 FROM rooms WHERE room = $1 AND node = $2 AND epoch = $3", id,
                       node_.load(), epoch->second)
          .empty()) {
    throw sql::Error{moved_on};
  }
}

store::Outcome<Claims::Ownership> Claims::room(const std::string& id, bool claim) {
  return sql::transact(*db_, sql::Access::write, [&](sql::Connection& db) {
    const auto before = ownership_of(db, id);
    if (before.owner != node_ && (before.owner != NodeId::none || !claim)) return before;
    const auto node = fence();
    sql::run(db,
             "INSERT INTO rooms (room, node, epoch) VALUES ($1, $2, 1) ON CONFLICT (room)"
             " DO UPDATE SET node = $2, epoch = rooms.epoch + 1"
             " WHERE rooms.node IS NULL OR rooms.node = $2",
             id, node);
    const auto after = ownership_of(db, id);
    if (after.owner == node) epochs_[id] = after.epoch;
    return after;
  });
}

store::Outcome<> Claims::release_room(const std::string& id) {
  epochs_.erase(id);
  return sql::transact(*db_, sql::Access::write, [&](sql::Connection& db) {
    sql::run(db, "UPDATE rooms SET node = NULL WHERE room = $1 AND node = $2", id, node_.load());
  });
}

store::Outcome<Claims::Holdings> Claims::people(const std::vector<std::string>& ids) {
  return sql::transact(*db_, sql::Access::read,
                       [&](sql::Connection& db) { return holdings_of(db, ids); });
}

store::Outcome<Claims::Holdings> Claims::claim_people(const std::vector<Claim>& claims) {
  std::vector<std::string> ids;
  std::ranges::transform(claims, std::back_inserter(ids), &Claim::person);
  // All nodes lock rows in the order of their ids, so that none deadlock.
  auto in_order = claims;
  std::ranges::sort(in_order, {}, &Claim::person);
  return sql::transact(*db_, sql::Access::write, [&](sql::Connection& db) {
    const auto node = fence();
    for (const auto& [person, player, surrendered] : in_order) {
      sql::run(db,
               "INSERT INTO presences (person, node, player)"
               " VALUES ($1, $2, coalesce($3, nextval('players'))) ON CONFLICT (person)"
               " DO UPDATE SET node = $2, player = excluded.player, turn = excluded.turn,"
               " released = NULL"
               " WHERE presences.node IS NULL OR presences.node = $2 OR presences.turn = $4",
               person, node, player, surrendered);
    }
    return holdings_of(db, ids);
  });
}

store::Outcome<> Claims::release_people(std::vector<std::string> ids) {
  std::ranges::sort(ids);
  return sql::transact(*db_, sql::Access::write, [&](sql::Connection& db) {
    for (const auto& id : ids) {
      sql::run(db,
               "UPDATE presences SET node = NULL, released = now() WHERE person = $1 AND node = $2",
               id, node_.load());
    }
  });
}

store::Outcome<std::vector<Claims::Change>> Claims::changes_since(std::int64_t revision) {
  return sql::transact(*db_, sql::Access::read, [&](sql::Connection& db) {
    return sql::select<Change, change_columns>(
        db, "SELECT room, revision FROM changes WHERE revision > $1 ORDER BY revision", revision);
  });
}

}  // namespace plaza::cluster

#include "cluster/ownership/postgres_claims.hpp"

#include "identity/secrets.hpp"
#include "store/postgres/database.hpp"
#include "store/sql/sql_store.hpp"

namespace plaza::cluster {
namespace {

namespace sql = store::sql;

constexpr const char* moved_on =
    "That couldn't be stored, as its owner is changing. Try again soon.";

constexpr auto holding_columns = [](auto& row) {
  return std::tie(row.first, row.second.node, row.second.epoch, row.second.taken);
};
constexpr auto change_columns = [](auto& change) { return std::tie(change.room, change.revision); };

struct Table {
  std::string name;
  std::string key;
};

Table table_of(Subject::Kind kind) {
  return kind == Subject::Kind::room ? Table{"rooms", "room"} : Table{"presences", "person"};
}

}  // namespace

PostgresClaims::PostgresClaims(const std::string& url) {
  auto connection = store::postgres::open_database(url, store::postgres::Use::node);
  db_ = connection.get();
  connection_name_ = connection->name();
  first_revision_ = sql::select<std::int64_t>(*db_, "SELECT revision FROM cluster").at(0);
  store_ = std::make_unique<sql::SqlStore>(std::move(connection), [this](std::string_view room) {
    if (node_ != starting) fence();
    if (!room.empty()) fence_room(room);
  });
  auto salt = store_->secret("cluster", identity::random_secret());
  if (!salt) throw sql::Error{salt.error().message};
  salt_ = std::move(*salt);
}

NodeId PostgresClaims::fence() {
  const auto alive =
      sql::select<NodeId>(*db_, "SELECT id FROM nodes WHERE id = $1 FOR KEY SHARE", node_.load());
  if (alive.empty()) throw sql::Error{moved_on};
  return alive.front();
}

void PostgresClaims::fence_room(std::string_view key) {
  const auto epoch = room_epochs_.find(key);
  if (epoch == room_epochs_.end() ||
      sql::select<int>(*db_, "SELECT 1 FROM rooms WHERE room = $1 AND node = $2 AND epoch = $3",
                       key, node_.load(), epoch->second)
          .empty()) {
    throw sql::Error{moved_on};
  }
}

std::map<Subject, Holding> PostgresClaims::holdings_of(std::span<const Claim> claims) {
  std::map<Subject::Kind, std::vector<std::string>> ids;
  for (const auto& claim : claims) ids[claim.subject.kind].push_back(claim.subject.id);
  std::map<Subject, Holding> holdings;
  for (const auto& [kind, of_kind] : ids) {
    const auto table = table_of(kind);
    const sql::List list{of_kind};
    // A row that this transaction has written is a claim that it was granted.
    for (auto& [id, holding] : sql::select<std::pair<std::string, Holding>, holding_columns>(
             *db_,
             "SELECT " + table.key +
                 ", node, epoch, coalesce(xmin = pg_current_xact_id_if_assigned()::xid, false)::int"
                 " FROM " +
                 table.name + " WHERE " + table.key + " IN " + list.marks(),
             list)) {
      holdings[{kind, std::move(id)}] = holding;
    }
  }
  return holdings;
}

store::StoreResult<std::vector<Holding>> PostgresClaims::claim(std::span<const Claim> claims) {
  std::vector<Claim> takes;
  std::ranges::copy_if(claims, std::back_inserter(takes), &Claim::take);
  // All nodes lock rows in one order, so that none deadlock.
  std::ranges::sort(takes, {}, &Claim::subject);

  return sql::transact(*db_, sql::Access::write, [&](sql::Connection& db) {
    const auto node = takes.empty() ? NodeId::none : fence();
    for (const auto& [subject, take, handed_epoch] : takes) {
      const auto table = table_of(subject.kind);
      if (handed_epoch) {
        sql::run(db,
                 "UPDATE " + table.name + " SET node = $2, epoch = DEFAULT WHERE " + table.key +
                     " = $1 AND epoch = $3",
                 subject.id, node, *handed_epoch);
      } else {
        sql::run(db,
                 "INSERT INTO " + table.name + " AS held VALUES ($1, $2) ON CONFLICT (" +
                     table.key + ") DO UPDATE SET epoch = excluded.epoch WHERE held.node = $2",
                 subject.id, node);
      }
    }
    auto by_subject = holdings_of(claims);
    std::vector<Holding> holdings;
    for (const auto& claim : claims) {
      const auto& holding = holdings.emplace_back(by_subject[claim.subject]);
      if (holding.taken && claim.subject.kind == Subject::Kind::room) {
        room_epochs_[claim.subject.id] = holding.epoch;
      }
    }
    return holdings;
  });
}

store::StoreResult<> PostgresClaims::release(std::span<const Subject> subjects) {
  return sql::transact(*db_, sql::Access::write, [&](sql::Connection& db) {
    for (const auto& [kind, id] : subjects) {
      if (kind == Subject::Kind::room) room_epochs_.erase(id);
      const auto table = table_of(kind);
      sql::run(db, "DELETE FROM " + table.name + " WHERE " + table.key + " = $1 AND node = $2", id,
               node_.load());
    }
  });
}

store::StoreResult<std::vector<Change>> PostgresClaims::changes_since(std::int64_t revision) {
  return sql::transact(*db_, sql::Access::read, [&](sql::Connection& db) {
    return sql::select<Change, change_columns>(
        db, "SELECT room, revision FROM changes WHERE revision > $1 ORDER BY revision", revision);
  });
}

}  // namespace plaza::cluster

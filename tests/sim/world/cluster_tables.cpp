#include "sim/world/cluster_tables.hpp"

#include "store/sql/transact.hpp"

namespace plaza::sim {
namespace {

using cluster::Subject;
using store::StoreResult;
using store::sql::Access;
using store::sql::run;
using store::sql::select;
using store::sql::transact;

constexpr auto member_columns = [](auto& it) {
  return std::tie(it.id, it.address.port, it.players);
};
constexpr auto holding_columns = [](auto& it) { return std::tie(it.node, it.epoch); };
constexpr auto change_columns = [](auto& it) { return std::tie(it.room, it.revision); };

int kind_of(const Subject& subject) { return static_cast<int>(subject.kind); }

}  // namespace

ClusterTables::ClusterTables(Database& database, const Database::Line& line, const Scheduler& clock,
                             Millis lease)
    : database_{database}, clock_{clock}, lease_{lease}, connection_{database.connect(line)} {}

std::int64_t ClusterTables::revision() {
  return select<std::int64_t>(db_, "SELECT coalesce(max(revision), 0) FROM changes").at(0);
}

void ClusterTables::fence(std::string_view room) {
  const bool has_lease = node_ == NodeId::none || database_.members.contains(node_);
  if (!has_lease || (!room.empty() && holding_of(Subject::room(std::string{room})).node != node_)) {
    throw store::sql::Error{"Its owner is changing."};
  }
}

StoreResult<NodeId> ClusterTables::enter(const cluster::Address& address,
                                         std::string_view /*proof*/, Time resume_by) {
  return transact(*connection_, Access::write, [&](auto& db) {
    limit_sessions(resume_by);
    entered_as_ = select<NodeId>(db, "INSERT INTO nodes VALUES (NULL, $1, 0, $2) RETURNING id",
                                 address.port, clock_.now() + lease_)
                      .at(0);
    database_.members.insert(entered_as_);
    return entered_as_;
  });
}

StoreResult<cluster::Registry::View> ClusterTables::renew(NodeId node, std::size_t players,
                                                          const Expulsions& expel, Time resume_by) {
  return transact(*connection_, Access::write, [&](auto& db) {
    const auto now = clock_.now();
    run(db, "UPDATE nodes SET expires = $2, players = $3 WHERE id = $1", node, now + lease_,
        players);
    for (const auto lapsed : select<NodeId>(db, "SELECT id FROM nodes WHERE expires < $1", now)) {
      if (expel.lapsed) remove(lapsed, resume_by);
    }
    for (const auto missing : expel.missing) {
      if (database_.disconnected.contains(missing)) remove(missing, resume_by);
    }
    const auto first_end = select<Time>(db, "SELECT coalesce(min(expires), $1) FROM nodes", now);
    return View{select<cluster::Member, member_columns>(
                    db, "SELECT id, port, players FROM nodes ORDER BY id"),
                revision(), first_end.at(0) - now};
  });
}

StoreResult<> ClusterTables::leave(NodeId node, Time resume_by) {
  return transact(*connection_, Access::write, [&](auto&) { remove(node, resume_by); });
}

void ClusterTables::remove(NodeId node, Time resume_by) {
  run(db_, "DELETE FROM claims WHERE node = $1", node);
  run(db_, "DELETE FROM nodes WHERE id = $1", node);
  database_.members.erase(node);
  limit_sessions(resume_by);
}

void ClusterTables::limit_sessions(Time end) {
  run(db_,
      "UPDATE sessions SET ends = $1 WHERE ends > $1"
      " AND person NOT IN (SELECT subject FROM claims WHERE kind = $2)",
      end, kind_of(Subject::person("")));
}

cluster::Holding ClusterTables::holding_of(const Subject& subject) {
  const auto found = select<cluster::Holding, holding_columns>(
      db_, "SELECT node, epoch FROM claims WHERE kind = $1 AND subject = $2", kind_of(subject),
      subject.id);
  return found.empty() ? cluster::Holding{} : found.front();
}

StoreResult<std::vector<cluster::Holding>> ClusterTables::claim(
    std::span<const cluster::Claim> claims) {
  const bool writes = std::ranges::any_of(claims, &cluster::Claim::take);
  return transact(*connection_, writes ? Access::write : Access::read, [&](auto& db) {
    if (writes && !database_.members.contains(node_)) throw store::sql::Error{"The lease is gone."};
    std::vector<cluster::Holding> holdings;
    for (const auto& [subject, take, handed_epoch] : claims) {
      const auto before = holding_of(subject);
      const bool is_free = before.node == NodeId::none || before.node == node_;
      const bool taken = take && (handed_epoch ? before.epoch == *handed_epoch : is_free);
      if (taken) {
        run(db, "REPLACE INTO claims VALUES (NULL, $1, $2, $3)", kind_of(subject), subject.id,
            node_);
      }
      holdings.push_back(holding_of(subject));
      holdings.back().taken = taken;
    }
    return holdings;
  });
}

StoreResult<> ClusterTables::release(std::span<const Subject> subjects) {
  return transact(*connection_, Access::write, [&](auto& db) {
    for (const auto& subject : subjects) {
      run(db, "DELETE FROM claims WHERE kind = $1 AND subject = $2 AND node = $3", kind_of(subject),
          subject.id, node_);
    }
  });
}

StoreResult<std::vector<cluster::Change>> ClusterTables::changes_since(std::int64_t revision) {
  return transact(*connection_, Access::read, [&](auto& db) {
    return select<cluster::Change, change_columns>(
        db, "SELECT room, revision FROM changes WHERE revision > $1 ORDER BY revision", revision);
  });
}

}  // namespace plaza::sim

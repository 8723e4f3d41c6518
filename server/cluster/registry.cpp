#include "cluster/registry.hpp"

#include <thread>

#include "store/sql/transact.hpp"

namespace plaza::cluster {
namespace {

namespace sql = store::sql;

constexpr auto member_columns = [](auto& member) {
  return std::tie(member.id, member.address.host, member.address.port, member.address.tls,
                  member.players);
};

}  // namespace

Registry::Registry(const std::string& url, std::string writer, protocol::Millis lease,
                   protocol::Millis resume)
    : db_{url, store::postgres::Use::tool, std::max(lease / 3, protocol::Millis{2000})},
      writer_{std::move(writer)},
      lease_ms_{lease.count()},
      resume_ms_{resume.count()} {}

store::Outcome<NodeId> Registry::enter(const Address& address, std::string_view proof) {
  // After an outage, the running nodes' leases have all ended. They get one lease's time to renew
  // before another secret is taken for the new one.
  const auto lapsed = sql::transact(db_, sql::Access::write, [&](sql::Connection& db) {
    return sql::select<NodeId>(db, "SELECT id FROM nodes WHERE proof <> $1 AND expires <= now()",
                               sql::Blob{proof});
  });
  if (lapsed && !lapsed->empty()) std::this_thread::sleep_for(protocol::Millis{lease_ms_});

  return sql::transact(db_, sql::Access::write, [&](sql::Connection& db) {
    sql::run(db, "SELECT FROM cluster FOR UPDATE");
    const auto strangers = sql::select<NodeId>(
        db, "SELECT id FROM nodes WHERE proof <> $1 AND expires > now()", sql::Blob{proof});
    if (!strangers.empty()) {
      throw sql::Error{
          "cluster.secret isn't the one that the running nodes have. Give all the same; to change "
          "it, stop them all first."};
    }
    // The world may have been one server's until now.
    sql::run(db,
             "SELECT setval('players', max(player)) FROM people"
             " HAVING max(player) > (SELECT last_value FROM players)");
    return sql::select<NodeId>(
               db,
               "INSERT INTO nodes (host, port, tls, proof, writer, renewer, expires)"
               " VALUES ($1, $2, $3, $4, $5, $6, now() + $7 * interval '1 ms') RETURNING id",
               address.host, address.port, address.tls, sql::Blob{proof}, writer_, db_.name(),
               lease_ms_)
        .at(0);
  });
}

store::Outcome<Registry::View> Registry::renew(NodeId node, std::size_t players, bool may_expel) {
  const auto renewed = sql::transact(db_, sql::Access::write, [&](sql::Connection& db) {
    sql::run(db,
             "UPDATE nodes SET expires = now() + $2 * interval '1 ms', players = $3 WHERE id = $1",
             node, lease_ms_, players);
  });
  if (!renewed) return tl::make_unexpected(renewed.error());

  return sql::transact(db_, sql::Access::write, [&](sql::Connection& db) {
    if (may_expel) expel_expired();
    // Whoever hasn't resumed by now has left.
    sql::run(db,
             "WITH late AS (DELETE FROM presences WHERE person IN (SELECT person FROM presences"
             "  WHERE released < now() - $1 * interval '1 ms' LIMIT 5000 FOR UPDATE SKIP LOCKED)"
             "  RETURNING person, player)"
             " UPDATE people SET player = NULL FROM late"
             " WHERE id = late.person AND people.player = late.player",
             resume_ms_);
    View view;
    view.members = sql::select<Member, member_columns>(
        db, "SELECT id, host, port, tls, players FROM nodes ORDER BY id");
    view.revision = sql::select<std::int64_t>(db, "SELECT revision FROM cluster").at(0);
    return view;
  });
}

void Registry::expel_expired() {
  // After a restart of the database, all get a whole lease's time to renew.
  const auto expired =
      sql::select<NodeId>(db_,
                          "SELECT id FROM nodes WHERE expires < now()"
                          " AND pg_postmaster_start_time() < now() - $1 * interval '1 ms'",
                          lease_ms_);
  for (const auto node : expired) {
    // It may have frozen in the middle of a transaction, with locks that the next owner needs.
    sql::run(db_,
             "SELECT pg_terminate_backend(pid, 500) FROM pg_stat_activity, nodes"
             " WHERE id = $1 AND expires < now() AND application_name IN (writer, renewer)"
             " AND usename = current_user AND xact_start IS NOT NULL AND pid <> pg_backend_pid()",
             node);
    // Each of a node's writes holds a share of this lock, so none can follow its removal.
    const auto locked = sql::select<NodeId>(
        db_, "SELECT id FROM nodes WHERE id = $1 AND expires < now() FOR UPDATE SKIP LOCKED", node);
    if (!locked.empty()) remove(node);
  }
}

void Registry::remove(NodeId node) {
  sql::run(db_, "UPDATE presences SET node = NULL, released = now() WHERE node = $1", node);
  sql::run(db_, "DELETE FROM nodes WHERE id = $1", node);
}

store::Outcome<> Registry::leave(NodeId node) {
  return sql::transact(db_, sql::Access::write, [&](sql::Connection& db) {
    sql::run(db, "SELECT FROM nodes WHERE id = $1 FOR UPDATE", node);
    remove(node);
  });
}

}  // namespace plaza::cluster

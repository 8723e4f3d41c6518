#include "sim/world/database.hpp"

#include <fmt/core.h>

#include "store/sqlite/schema.hpp"

namespace plaza::sim {

namespace sql = store::sql;

class Database::FaultyConnection final : public sql::Connection {
 public:
  FaultyConnection(Database& database, const Line& line) : database_{database}, line_{line} {}

  void execute(std::string_view statement, std::span<const sql::Parameter> parameters,
               const sql::RowReader& read) override {
    database_.sqlite_->execute(statement, parameters, read);
  }

  void begin(sql::Access access) override {
    const auto health = line_.cut ? Health::down : database_.health;
    const bool writes = access == sql::Access::write;
    const Millis longest{health == Health::slow ? 3000 : writes || health == Health::down ? 30 : 2};
    database_.scheduler_.take_time(database_.random_.delay(longest) +
                                   std::exchange(database_.stall_once, {}));
    if (health == Health::down) throw sql::Error{"The database can't be reached."};
    if (health == Health::full && writes) throw sql::Error{"The disk is full."};
    database_.sqlite_->begin(access);
  }

  void commit() override {
    database_.sqlite_->commit();
    if (database_.health == Health::losing_replies && database_.random_.one_in(3)) {
      throw sql::Error{"The database broke off."};
    }
  }

  void roll_back() noexcept override { database_.sqlite_->roll_back(); }
  void wipe_deleted(sql::Wipe /*wipe*/) noexcept override {}

 private:
  Database& database_;
  const Line& line_;
};

Database::Database(Scheduler& scheduler, Random& random) : scheduler_{scheduler}, random_{random} {
  auto sqlite = std::make_unique<store::sqlite::Connection>();
  sqlite->start_writing();
  store::sqlite::migrate(*sqlite, store::sqlite::migrations());

  // What PostgreSQL has beside the store's own tables.
  sqlite->execute_script(
      "CREATE TABLE nodes (id INTEGER PRIMARY KEY AUTOINCREMENT, port, players, expires);"
      "CREATE TABLE claims (epoch INTEGER PRIMARY KEY AUTOINCREMENT, kind, subject, node,"
      "  UNIQUE (kind, subject));"
      "CREATE TABLE changes (revision INTEGER PRIMARY KEY AUTOINCREMENT, room UNIQUE);");
  for (const std::string table :
       {"room_settings", "uploads", "edits", "places", "sanctions", "erasures", "site_settings"}) {
    const bool is_the_sites =
        table == "sanctions" || table == "erasures" || table == "site_settings";
    for (const std::string change : {"INSERT", "UPDATE", "DELETE"}) {
      const auto* row = change == "DELETE" ? "OLD.room" : "NEW.room";
      sqlite->execute_script(fmt::format(
          "CREATE TRIGGER {0}_{1} AFTER {1} ON {0} BEGIN DELETE FROM changes WHERE room = {2};"
          " INSERT INTO changes (room) VALUES ({2}); END",
          table, change, is_the_sites ? "''" : row));
    }
  }
  sqlite->execute_script(
      "CREATE TRIGGER revoked AFTER DELETE ON services BEGIN DELETE FROM changes WHERE room = '';"
      " INSERT INTO changes (room) VALUES (''); END");
  sqlite_ = std::move(sqlite);
}

std::unique_ptr<sql::Connection> Database::connect(const Line& line) {
  return std::make_unique<FaultyConnection>(*this, line);
}

}  // namespace plaza::sim

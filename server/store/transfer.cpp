#include "store/transfer.hpp"

#include <deque>

#include "store/open.hpp"
#include "store/postgres/database.hpp"
#include "store/sql/query.hpp"
#include "store/sqlite/database.hpp"

namespace plaza::store {
namespace {

struct Table {
  std::string name;
  /// Each with its type, as SQLite calls it.
  std::vector<std::pair<std::string, std::string>> columns;
};

/// SQLite's schema says what a world is. A table comes after those that it refers to.
std::vector<Table> tables_of(sql::Connection& sqlite) {
  std::vector<Table> tables;
  for (const auto& name : sql::select<std::string>(
           sqlite,
           "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
           " ORDER BY rowid")) {
    tables.push_back({name, sql::select<std::pair<std::string, std::string>>(
                                sqlite, "SELECT name, type FROM pragma_table_info($1)", name)});
  }
  return tables;
}

std::size_t copy_rows(const Table& table, sql::Connection& from, sql::Connection& to) {
  std::string names;
  std::string places;
  for (int number = 1; const auto& [name, type] : table.columns) {
    names += (number == 1 ? "" : ", ") + name;
    places += (number == 1 ? "$" : ", $") + std::to_string(number);
    ++number;
  }
  const auto insert = "INSERT INTO " + table.name + " (" + names + ") VALUES (" + places + ')';
  std::size_t rows = 0;
  from.execute("SELECT " + names + " FROM " + table.name, {}, [&](const sql::Row& row) {
    std::deque<std::string> texts;
    std::vector<sql::Parameter> values;
    for (int column = 0; column < std::ssize(table.columns); ++column) {
      const auto& type = table.columns[column].second;
      if (row.is_null(column)) {
        values.emplace_back();
      } else if (type == "INTEGER") {
        values.emplace_back(row.integer(column));
      } else if (type == "REAL") {
        values.emplace_back(row.real(column));
      } else {
        const std::string_view bytes = texts.emplace_back(row.bytes(column));
        values.push_back(type == "BLOB" ? sql::Parameter{sql::Blob{bytes}} : bytes);
      }
    }
    to.execute(insert, values, {});
    ++rows;
  });
  return rows;
}

/// Keys and counters alone are no world: a server that was merely started has made those.
void make_way(const std::vector<Table>& tables, sql::Connection& postgres) {
  sql::run(postgres, "DELETE FROM secrets");
  sql::run(postgres, "DELETE FROM counters");
  for (const auto& table : tables) {
    if (sql::select<int>(postgres, "SELECT 1 FROM " + table.name + " LIMIT 1").empty()) continue;
    throw sql::Error{"That PostgreSQL database holds a world already. Give an empty one."};
  }
}

void continue_ids(const Table& table, sql::Connection& postgres) {
  if (table.columns.front() != std::pair<std::string, std::string>{"id", "INTEGER"}) return;
  sql::run(postgres, "SELECT setval(pg_get_serial_sequence($1, 'id'), max(id)) FROM " + table.name,
           table.name);
}

}  // namespace

std::size_t sqlite_to_postgres(const std::filesystem::path& file, const std::string& url,
                               const std::optional<std::string>& admin_token) {
  if (!is_regular_file(file)) throw sql::Error{"There is no database at " + file.string() + '.'};
  const auto from = sqlite::open_database(file);
  const auto to = postgres::open_database(url, postgres::Use::alone);
  const sql::Transaction reading{*from, sql::Access::read};
  sql::Transaction writing{*to, sql::Access::write};

  const auto tables = tables_of(*from);
  make_way(tables, *to);
  std::size_t rows = 0;
  for (const auto& table : tables) {
    rows += copy_rows(table, *from, *to);
    continue_ids(table, *to);
  }
  if (admin_token) {
    sql::run(*to,
             "INSERT INTO secrets (name, value) VALUES ($1, $2)"
             " ON CONFLICT (name) DO UPDATE SET value = $2",
             admin_token_secret, sql::Blob{*admin_token});
  }
  writing.commit();
  return rows;
}

void postgres_to_sqlite(const std::string& url, const std::filesystem::path& file) {
  if (exists(file)) throw sql::Error{file.string() + " is already there."};
  const auto from = postgres::open_existing(url);
  const auto draft = absolute(file).string() + ".rows";
  const auto clear_up = [&] {
    std::error_code ignored;
    for (const auto* end : {"", "-wal", "-shm", ".lock"}) {
      std::filesystem::remove(draft + end, ignored);
    }
  };
  try {
    {
      const auto to = sqlite::open_database(draft);
      const sql::Transaction reading{*from, sql::Access::read};
      sql::Transaction writing{*to, sql::Access::write};
      for (const auto& table : tables_of(*to)) copy_rows(table, *from, *to);
      writing.commit();
    }
    sqlite::copy_database(draft, file);
  } catch (const std::runtime_error&) {
    clear_up();
    throw;
  }
  clear_up();
}

}  // namespace plaza::store

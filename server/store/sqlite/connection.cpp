#include "store/sqlite/connection.hpp"

#include <cerrno>
#include <system_error>

#include <sqlite3.h>

namespace plaza::store::sqlite {
namespace {

/// How long to wait for another program that is writing to the file.
constexpr int patience_ms = 5000;

class StatementRow final : public sql::Row {
 public:
  explicit StatementRow(sqlite3_stmt* statement) : statement_{statement} {}

  bool is_null(int column) const override {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
  }
  std::int64_t integer(int column) const override {
    return sqlite3_column_int64(statement_, column);
  }
  double real(int column) const override { return sqlite3_column_double(statement_, column); }
  std::string bytes(int column) const override {
    const auto* first = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {first, first + sqlite3_column_bytes(statement_, column)};
  }

 private:
  sqlite3_stmt* statement_;
};

struct Binder {
  sqlite3_stmt* statement;
  int index;

  /// An empty view may have a null pointer, which SQLite would store as NULL.
  static const char* start(std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); }

  int operator()(std::monostate /*null*/) const { return sqlite3_bind_null(statement, index); }
  int operator()(std::int64_t value) const { return sqlite3_bind_int64(statement, index, value); }
  int operator()(double value) const { return sqlite3_bind_double(statement, index, value); }
  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, index, start(text), text.size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }
  int operator()(sql::Blob blob) const {
    return sqlite3_bind_blob64(statement, index, start(blob.bytes), blob.bytes.size(),
                               SQLITE_STATIC);
  }
};

struct Reset {
  void operator()(sqlite3_stmt* statement) const {
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
  }
};

std::string explain_system_error(int cause) {
  switch (cause) {
    case ENOSPC:
      return "The disk is full.";
    case EDQUOT:
      return "The disk is full: the quota is used up.";
    case EFBIG:
      return "The disk is full: a file has reached the size limit.";
    case EROFS:
      return "The disk is read-only.";
    case 0:
      return "The disk failed.";
    default:
      return "The disk refused: " + std::generic_category().message(cause) + ".";
  }
}

std::string explain(int status, int cause, const char* detail) {
  switch (status) {
    case SQLITE_FULL:
      return explain_system_error(ENOSPC);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
      return explain_system_error(cause);
    case SQLITE_READONLY:
      return "The database or its disk is read-only.";
    case SQLITE_BUSY:
      return "Another program has locked the database.";
    case SQLITE_CORRUPT:
      return "The database is damaged. Restore a backup.";
    case SQLITE_NOTADB:
      return "The file is damaged, or isn't a database. Restore a backup, or move it away.";
    default:
      return std::string{"The database failed: "} + detail + ".";
  }
}

}  // namespace

void Connection::Release::operator()(sqlite3* database) const { sqlite3_close(database); }
void Connection::Release::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Connection::Connection(const std::filesystem::path& file, std::optional<disk::Descriptor> lock)
    : lock_{std::move(lock)} {
  const bool has_log = std::filesystem::exists(file.string() + "-wal");
  sqlite3* opened = nullptr;
  // SQLite would take a relative path that starts with "file:" for a URL.
  const int status =
      sqlite3_open_v2(absolute(file).c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
  database_.reset(opened);
  check(status);
  sqlite3_busy_timeout(opened, patience_ms);
  // Closing would otherwise fold the log of an earlier run into the file.
  sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log ? 1 : 0, nullptr);
}

Connection::Connection() {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open(":memory:", &opened);
  database_.reset(opened);
  check(status);
}

void Connection::start_writing() {
  if (sqlite3_db_readonly(database_.get(), "main") == 1) check(SQLITE_READONLY);
  sqlite3_db_config(database_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
  execute_script(
      "PRAGMA synchronous = FULL;"
      "PRAGMA journal_mode = WAL;"
      "PRAGMA journal_size_limit = 8388608;"
      "PRAGMA secure_delete = ON;"
      "PRAGMA foreign_keys = ON;");
}

void Connection::execute_script(const std::string& script) {
  errno = 0;
  check(sqlite3_exec(database_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

void Connection::execute(std::string_view statement, std::span<const sql::Parameter> parameters,
                         const sql::RowReader& read) {
  errno = 0;
  const std::unique_ptr<sqlite3_stmt, Reset> running{prepared(statement)};
  // To SQLite $2 is only a name, numbered by where it first appears.
  for (int number = 1; const auto& parameter : parameters) {
    const auto name = '$' + std::to_string(number++);
    const int index = sqlite3_bind_parameter_index(running.get(), name.c_str());
    check(std::visit(Binder{running.get(), index}, parameter));
  }
  int status = SQLITE_OK;
  while ((status = sqlite3_step(running.get())) == SQLITE_ROW) {
    if (read) read(StatementRow{running.get()});
  }
  check(status);
}

void Connection::begin(sql::Access access) {
  if (access == sql::Access::read) return execute("BEGIN", {}, {});

  // Writes to a deleted file succeed, and are gone at the next start.
  int moved = 0;
  sqlite3_file_control(database_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  if (moved != 0) throw sql::Error{"The database was moved or deleted while the server ran."};
  execute("BEGIN IMMEDIATE", {}, {});
}

void Connection::commit() { execute("COMMIT", {}, {}); }

void Connection::roll_back() noexcept {
  // After some errors SQLite has rolled back already, and this one fails harmlessly.
  sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Connection::wipe_deleted(sql::Wipe wipe) noexcept {
  // secure_delete zeroes a deleted row, but not the copies that it left behind when it moved
  // between pages. Only rewriting the file drops those.
  if (rewrite_due_ || wipe == sql::Wipe::thorough) {
    rewrite_due_ = sqlite3_exec(database_.get(), "VACUUM", nullptr, nullptr, nullptr) != SQLITE_OK;
  }
  empty_log();
}

void Connection::empty_log() noexcept {
  // A backup that is reading needs the log. Edits should wait only for our own short reads.
  constexpr int short_read_ms = 100;
  sqlite3_busy_timeout(database_.get(), short_read_ms);
  sqlite3_wal_checkpoint_v2(database_.get(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
  sqlite3_busy_timeout(database_.get(), patience_ms);
}

sqlite3_stmt* Connection::prepared(std::string_view statement) {
  if (const auto known = statements_.find(statement); known != statements_.end()) {
    return known->second.get();
  }
  sqlite3_stmt* made = nullptr;
  check(sqlite3_prepare_v3(database_.get(), statement.data(), static_cast<int>(statement.size()),
                           SQLITE_PREPARE_PERSISTENT, &made, nullptr));
  statements_[std::string{statement}].reset(made);
  return made;
}

void Connection::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_DONE) return;
  // sqlite3_system_errno() isn't kept up to date by a failed commit.
  const int cause = errno;
  throw sql::Error{explain(status, cause, sqlite3_errmsg(database_.get()))};
}

}  // namespace plaza::store::sqlite

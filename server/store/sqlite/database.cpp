#include "store/sqlite/database.hpp"

#include <csignal>

#include "disk/private_files.hpp"
#include "store/sql/query.hpp"
#include "store/sqlite/connection.hpp"
#include "store/sqlite/schema.hpp"

namespace plaza::store::sqlite {
namespace {

namespace fs = std::filesystem;

/// A write past a limit on file size should fail as on a full disk, and not end the process.
void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace

std::unique_ptr<sql::Connection> open_database(const fs::path& file) {
  survive_file_size_limit();
  disk::make_private_folder(file.parent_path());
  if (is_directory(file)) throw sql::Error{file.string() + " is a folder, not a database."};

  // By its real name, so that a symbolic link is no way round the lock.
  const auto name = weakly_canonical(absolute(file)).string();
  auto lock = disk::try_lock(name + ".lock");
  if (!lock) {
    throw sql::Error{"Another server is already using " + file.string() +
                     ". Stop it, or give this one a data folder of its own."};
  }
  disk::make_private_file(name);
  try {
    // SQLite would take a file of one byte for an empty database, and write over it.
    if (fs::file_size(name) == 1) throw sql::Error{"The file isn't a database."};
    auto connection = std::make_unique<Connection>(name, std::move(lock));
    check_usable(*connection, migrations());
    for (const auto* ending : {"", "-wal", "-shm"}) disk::keep_private(name + ending);
    connection->start_writing();
    migrate(*connection, migrations());
    return connection;
  } catch (const sql::Error& error) {
    throw sql::Error{"Can't open " + file.string() + ". " + error.what()};
  }
}

std::unique_ptr<sql::Connection> open_again(const fs::path& file) {
  auto connection = std::make_unique<Connection>(canonical(file));
  connection->execute_script("PRAGMA query_only = ON");
  return connection;
}

void copy_database(const fs::path& file, const fs::path& copy) {
  survive_file_size_limit();
  if (!is_regular_file(file)) {
    throw sql::Error{"There is no database at " + file.string() +
                     ". Give the --data or --database that the server has."};
  }
  if (exists(copy)) throw sql::Error{copy.string() + " is already there."};

  const auto draft = absolute(copy).string() + ".partial";
  disk::make_private_file(draft);
  try {
    Connection source{canonical(file)};
    check_usable(source, migrations());
    sql::run(source, "VACUUM INTO $1", draft);
    disk::sync(draft);
    fs::rename(draft, copy);
    disk::sync(absolute(copy).parent_path());
  } catch (const std::runtime_error& error) {
    std::error_code ignored;
    for (const auto* ending : {"", "-journal"}) fs::remove(draft + ending, ignored);
    throw sql::Error{"Can't copy " + file.string() + " to " + copy.string() + ". " + error.what()};
  }
}

}  // namespace plaza::store::sqlite

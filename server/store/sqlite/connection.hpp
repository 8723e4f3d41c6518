#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>

#include "disk/private_files.hpp"
#include "store/sql/connection.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace plaza::store::sqlite {

/// An open SQLite file. Each statement is prepared once. Errors name no path, since a client may
/// be shown them.
class Connection final : public sql::Connection {
 public:
  /// The file must exist, and stays as it is until something is written. `lock` is released once
  /// the file is closed.
  explicit Connection(const std::filesystem::path& file, std::optional<disk::Descriptor> lock = {});
  /// An empty database in memory.
  Connection();

  /// Sets the file up for durable writes.
  void start_writing();
  /// Runs statements that have no parameters.
  void execute_script(const std::string& script);

  void execute(std::string_view statement, std::span<const sql::Parameter> parameters,
               const sql::RowReader& read) override;
  void begin(sql::Access access) override;
  void commit() override;
  void roll_back() noexcept override;
  void wipe_deleted(sql::Wipe wipe) noexcept override;

 private:
  struct Release {
    void operator()(sqlite3* database) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepared(std::string_view statement);
  void check(int status) const;
  void empty_log() noexcept;

  std::optional<disk::Descriptor> lock_;
  std::unique_ptr<sqlite3, Release> database_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Release>, std::less<>> statements_;
  bool rewrite_due_ = false;
};

}  // namespace plaza::store::sqlite

#pragma once

// A SQLite file as a whole. Both functions throw std::runtime_error, with a message for the host.

#include <filesystem>
#include <memory>

#include "store/sql/connection.hpp"

namespace plaza::store::sqlite {

inline constexpr std::string_view file_name = "plaza.db";

/// Makes or migrates the file, and keeps other servers away from it while the connection lasts.
[[nodiscard]] std::unique_ptr<sql::Connection> open_database(const std::filesystem::path& file);
/// A second connection to a database that is open, for reading.
[[nodiscard]] std::unique_ptr<sql::Connection> open_again(const std::filesystem::path& file);

/// Copies the file as it is at one moment, while a server may be writing to it. The copy appears
/// whole or not at all.
void copy_database(const std::filesystem::path& file, const std::filesystem::path& copy);

}  // namespace plaza::store::sqlite

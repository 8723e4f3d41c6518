#pragma once

// Copies a whole world between the two kinds of database. Both functions throw
// std::runtime_error, with a message for the host, and then have changed nothing.

#include <filesystem>
#include <optional>
#include <string>

namespace plaza::store {

/// No server may be using either, and PostgreSQL must hold no world yet. Returns the rows copied.
std::size_t sqlite_to_postgres(const std::filesystem::path& file, const std::string& url,
                               const std::optional<std::string>& admin_token);

/// Copies the database as it is at one moment, into a new file.
void postgres_to_sqlite(const std::string& url, const std::filesystem::path& file);

}  // namespace plaza::store

#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "store/store.hpp"

namespace plaza::store {

/// With PostgreSQL the admin token is the store's secret of this name, so all nodes have the same.
inline constexpr std::string_view admin_token_secret = "admin-token";

/// The URL as libpq wants it, if it names a PostgreSQL database.
[[nodiscard]] std::optional<std::string> postgres_url(std::string_view database_url);

/// Opens the store at `database_url`, or with an empty one SQLite in `data`, making and migrating
/// it as needed. Refuses, untouched, data from a newer version and a folder that another server
/// is using.
[[nodiscard]] StoreResult<std::unique_ptr<Store>> open_store(const std::filesystem::path& data,
                                                             std::string_view database_url = {});

/// Copies what open_store() would open into `folder`, which exists and can then be a data folder.
/// A server may be using the store: the copy has all of each call that it made, or nothing of it.
[[nodiscard]] StoreResult<> copy_store(const std::filesystem::path& data,
                                       std::string_view database_url,
                                       const std::filesystem::path& folder);

/// Opens a PostgreSQL store beside whichever servers are using it.
[[nodiscard]] StoreResult<std::unique_ptr<Store>> visit_store(const std::string& postgres_url);

/// Only reads. Nothing where no token was made.
[[nodiscard]] StoreResult<std::optional<std::string>> stored_admin_token(
    const std::string& postgres_url);

/// Copies a data folder's or SQLite file's world into a PostgreSQL database that has none, and
/// returns the number of rows. No server may be using either.
[[nodiscard]] StoreResult<std::size_t> move_store(const std::filesystem::path& from,
                                                  const std::string& postgres_url,
                                                  const std::optional<std::string>& admin_token);

}  // namespace plaza::store

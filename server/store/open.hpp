#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "store/store.hpp"

namespace plaza::store {

/// Opens the store at `database_url`, or with an empty one SQLite in `data`, making and migrating
/// it as needed. Refuses, untouched, data from a newer version and a folder that another server
/// is using.
[[nodiscard]] Outcome<std::unique_ptr<Store>> open_store(const std::filesystem::path& data,
                                                         std::string_view database_url = {});

/// Copies what open_store() would open into `folder`, which exists and can then be a data folder.
/// A server may be using the store: the copy has all of each call that it made, or nothing of it.
[[nodiscard]] Outcome<> copy_store(const std::filesystem::path& data, std::string_view database_url,
                                   const std::filesystem::path& folder);

}  // namespace plaza::store

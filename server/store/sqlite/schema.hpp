#pragma once

#include <span>
#include <string_view>

#include "store/sqlite/connection.hpp"

namespace plaza::store::sqlite {

/// Step N takes the schema from version N to N + 1. An empty file has version 0.
using Migrations = std::span<const std::string_view>;

[[nodiscard]] Migrations migrations();

/// Only reads. Throws sql::Error for a file that is damaged, another program's, or too new.
void check_usable(Connection& connection, Migrations steps);

/// Takes the steps that the file lacks, all of them or none.
void migrate(Connection& connection, Migrations steps);

}  // namespace plaza::store::sqlite

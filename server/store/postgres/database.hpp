#pragma once

#include <memory>
#include <string>

#include "store/postgres/connection.hpp"

namespace plaza::store::postgres {

/// Connects, and makes or migrates the schema: once, however many do so at the same time. Throws
/// sql::Error, with a message for the host.
[[nodiscard]] std::unique_ptr<Connection> open_database(const std::string& url, Use use);

/// Connects to a database that has this program's schema already, and changes nothing.
[[nodiscard]] std::unique_ptr<Connection> open_existing(const std::string& url);

}  // namespace plaza::store::postgres

#include "store/open.hpp"

#include <algorithm>
#include <cctype>

#include "store/postgres/database.hpp"
#include "store/sql/sql_store.hpp"
#include "store/sqlite/database.hpp"
#include "store/transfer.hpp"

namespace plaza::store {
namespace {

/// In lower case. Empty unless the text starts with a short word and a colon.
std::string scheme_of(std::string_view url) {
  constexpr std::size_t longest = 20;
  const auto colon = url.find(':');
  if (colon > longest) return {};
  std::string scheme;
  for (const unsigned char letter : url.substr(0, colon)) {
    if (std::isalnum(letter) == 0 && letter != '+') return {};
    scheme += static_cast<char>(std::tolower(letter));
  }
  return scheme;
}

/// An error repeats nothing of the URL but its scheme, since the rest may hold a password.
std::filesystem::path sqlite_file(const std::filesystem::path& data, std::string_view url) {
  if (url.empty()) return data / sqlite::file_name;

  const std::string advice =
      " Give postgresql://…, sqlite:PATH, or none for a database in the data folder.";
  const auto scheme = scheme_of(url);
  auto rest = url.substr(std::min(url.size(), scheme.size() + 1));
  const bool has_slashes = rest.starts_with("//");
  if (scheme != "sqlite" && scheme != "sqlite3") {
    throw sql::Error{(scheme.empty() || !has_slashes
                          ? "The database URL has no scheme that Plaza knows."
                          : "Plaza can't use a " + scheme + ":// database.") +
                     advice};
  }
  if (has_slashes) rest.remove_prefix(2);
  if (rest.empty() || rest.ends_with('/') || rest.ends_with(":memory:")) {
    throw sql::Error{"The database URL names no file." + advice};
  }
  if (rest.find('?') != std::string_view::npos) {
    throw sql::Error{"A SQLite URL takes no options." + advice};
  }
  return rest;
}

template <class Work>
StoreResult<std::invoke_result_t<Work>> attempt(const Work& work) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const std::runtime_error& error) {
    return tl::make_unexpected(Failure{error.what()});
  }
}

std::unique_ptr<Store> store_on(std::unique_ptr<sql::Connection> connection) {
  return std::make_unique<sql::SqlStore>(std::move(connection));
}

}  // namespace

std::optional<std::string> postgres_url(std::string_view database_url) {
  const auto scheme = scheme_of(database_url);
  const auto rest = database_url.substr(scheme.size());
  if ((scheme != "postgresql" && scheme != "postgres") || !rest.starts_with("://")) return {};
  return scheme + std::string{rest};
}

StoreResult<std::unique_ptr<Store>> open_store(const std::filesystem::path& data,
                                               std::string_view database_url) {
  return attempt([&] {
    if (const auto url = postgres_url(database_url)) {
      return store_on(postgres::open_database(*url, postgres::Use::alone));
    }
    const auto file = sqlite_file(data, database_url);
    auto writer = sqlite::open_database(file);
    return std::unique_ptr<Store>{std::make_unique<sql::SqlStore>(
        std::move(writer), sql::SqlStore::Fence{}, store_on(sqlite::open_again(file)))};
  });
}

StoreResult<> copy_store(const std::filesystem::path& data, std::string_view database_url,
                         const std::filesystem::path& folder) {
  return attempt([&] {
    const auto copy = folder / sqlite::file_name;
    if (const auto url = postgres_url(database_url)) return postgres_to_sqlite(*url, copy);
    sqlite::copy_database(sqlite_file(data, database_url), copy);
  });
}

StoreResult<std::unique_ptr<Store>> visit_store(const std::string& postgres_url) {
  return attempt(
      [&] { return store_on(postgres::open_database(postgres_url, postgres::Use::tool)); });
}

StoreResult<std::optional<std::string>> stored_admin_token(const std::string& postgres_url) {
  return attempt([&] {
    const auto tokens =
        sql::select<std::string>(*postgres::open_existing(postgres_url),
                                 "SELECT value FROM secrets WHERE name = $1", admin_token_secret);
    return tokens.empty() ? std::nullopt : std::optional{tokens.front()};
  });
}

StoreResult<std::size_t> move_store(const std::filesystem::path& from,
                                    const std::string& postgres_url,
                                    const std::optional<std::string>& admin_token) {
  return attempt([&] {
    const auto file = is_directory(from) ? from / sqlite::file_name : from;
    return sqlite_to_postgres(file, postgres_url, admin_token);
  });
}

}  // namespace plaza::store

#include "store/open.hpp"

#include <algorithm>
#include <cctype>

#include "store/sql/sql_store.hpp"
#include "store/sqlite/database.hpp"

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

  const std::string advice = " Give sqlite:PATH, or none for a database in the data folder.";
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

}  // namespace

Outcome<std::unique_ptr<Store>> open_store(const std::filesystem::path& data,
                                           std::string_view database_url) {
  try {
    return std::make_unique<sql::SqlStore>(sqlite::open_database(sqlite_file(data, database_url)));
  } catch (const std::runtime_error& error) {
    return tl::make_unexpected(Failure{error.what()});
  }
}

Outcome<> copy_store(const std::filesystem::path& data, std::string_view database_url,
                     const std::filesystem::path& folder) {
  try {
    sqlite::copy_database(sqlite_file(data, database_url), folder / sqlite::file_name);
    return {};
  } catch (const std::runtime_error& error) {
    return tl::make_unexpected(Failure{error.what()});
  }
}

}  // namespace plaza::store

#pragma once

// Statements with typed parameters and results. A tile takes two columns, a time is in
// milliseconds, an enum is its name, a bool is 0 or 1, and tags are lines of one text. A record's
// columns are a std::tie of its fields, listed once for both reading and writing.

#include <algorithm>
#include <bit>
#include <concepts>
#include <list>
#include <optional>
#include <sstream>
#include <tuple>
#include <vector>

#include "store/records.hpp"
#include "store/sql/connection.hpp"

namespace plaza::store::sql {

/// The values of an IN, which must be a statement's first parameters. They are padded with nulls to
/// a power of two, since each length is a statement of its own to prepare.
template <class T>
struct ListOf {
  std::span<const T> values;

  [[nodiscard]] std::size_t width() const { return std::bit_ceil(values.size()); }
  /// Such as "($1, $2)".
  [[nodiscard]] std::string marks() const {
    std::string text = "($1";
    for (std::size_t n = 2; n <= width(); ++n) text += ", $" + std::to_string(n);
    return text + ')';
  }
};
using List = ListOf<std::string>;

namespace detail {

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept Tuple = requires { std::tuple_size<T>::value; };

template <class T>
inline constexpr int width = std::same_as<T, protocol::Tile> ? 2 : 1;

/// With the texts that were made for them.
struct Parameters : std::vector<Parameter> {
  std::list<std::string> texts;
};

template <class T>
void append(Parameters& parameters, const T& value) {
  if constexpr (Tuple<T>) {
    std::apply([&](const auto&... field) { (append(parameters, field), ...); }, value);
  } else if constexpr (Optional<T>) {
    if (value) return append(parameters, *value);
    parameters.resize(parameters.size() + width<typename T::value_type>);
  } else if constexpr (requires { value.marks(); }) {
    for (const auto& item : value.values) append(parameters, item);
    parameters.resize(value.width());
  } else if constexpr (std::same_as<T, Tags>) {
    auto& lines = parameters.texts.emplace_back();
    for (const auto& tag : value) lines.append(lines.empty() ? "" : "\n").append(tag);
    parameters.emplace_back(std::string_view{lines});
  } else if constexpr (std::same_as<T, protocol::Tile>) {
    append(parameters, std::tie(value.x, value.y));
  } else if constexpr (std::same_as<T, Time>) {
    append(parameters, value.time_since_epoch().count());
  } else if constexpr (Named<T>) {
    parameters.emplace_back(name_of(value));
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    parameters.emplace_back(static_cast<std::int64_t>(value));
  } else {
    parameters.emplace_back(value);
  }
}

/// Reads from `column` on, and moves it past what was read.
template <class T>
void read(const Row& row, int& column, T& value) {
  if constexpr (Tuple<T>) {
    std::apply([&](auto&... field) { (read(row, column, field), ...); }, value);
  } else if constexpr (Optional<T>) {
    if (!row.is_null(column)) return read(row, column, value.emplace());
    column += width<typename T::value_type>;
  } else if constexpr (std::same_as<T, Tags>) {
    std::istringstream lines{row.bytes(column++)};
    for (std::string tag; std::getline(lines, tag);) value.push_back(tag);
  } else if constexpr (std::same_as<T, protocol::Tile>) {
    read(row, column, value.x);
    read(row, column, value.y);
  } else if constexpr (std::same_as<T, Time>) {
    value = Time{Millis{row.integer(column++)}};
  } else if constexpr (Named<T>) {
    const auto known = from_name<T>(row.bytes(column++));
    if (!known) throw Error{"The database holds a value that isn't " + choices<T>() + "."};
    value = *known;
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    value = static_cast<T>(row.integer(column++));
  } else if constexpr (std::floating_point<T>) {
    value = row.real(column++);
  } else {
    value = row.bytes(column++);
  }
}

}  // namespace detail

/// The columns of a single value, or of a pair.
inline constexpr auto whole = [](auto& value) { return std::tie(value); };

/// A count of rows for LIMIT, which is signed.
inline std::int64_t at_most(std::size_t rows) {
  return static_cast<std::int64_t>(std::min<std::size_t>(rows, INT64_MAX));
}

/// The rows of a statement, each read into the `columns` of a Record.
template <class Record, auto columns = whole>
std::vector<Record> select(Connection& connection, std::string_view statement,
                           const auto&... arguments) {
  detail::Parameters parameters;
  (detail::append(parameters, arguments), ...);
  std::vector<Record> records;
  connection.execute(statement, parameters, [&](const Row& row) {
    int column = 0;
    auto fields = columns(records.emplace_back());
    detail::read(row, column, fields);
  });
  return records;
}

void run(Connection& connection, std::string_view statement, const auto&... arguments) {
  detail::Parameters parameters;
  (detail::append(parameters, arguments), ...);
  connection.execute(statement, parameters, {});
}

/// Rolls back unless it was committed.
class Transaction {
 public:
  Transaction(Connection& connection, Access access) : connection_{connection} {
    connection_.begin(access);
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    if (!committed_) connection_.roll_back();
  }

  void commit() {
    connection_.commit();
    committed_ = true;
  }

 private:
  Connection& connection_;
  bool committed_ = false;
};

}  // namespace plaza::store::sql

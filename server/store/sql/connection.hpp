#pragma once

// What a kind of database must provide to be a store.

#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

namespace plaza::store::sql {

/// It becomes a Failure.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, std::string more = {})
      : std::runtime_error{message}, detail{std::move(more)} {}

  std::string detail;
};

/// Any bytes, where text would have to be UTF-8.
struct Blob {
  std::string_view bytes;
};

using Parameter = std::variant<std::monostate, std::int64_t, double, std::string_view, Blob>;

class Row {
 public:
  virtual ~Row() = default;

  [[nodiscard]] virtual bool is_null(int column) const = 0;
  [[nodiscard]] virtual std::int64_t integer(int column) const = 0;
  [[nodiscard]] virtual double real(int column) const = 0;
  /// Of text or a blob.
  [[nodiscard]] virtual std::string bytes(int column) const = 0;
};

using RowReader = std::function<void(const Row&)>;

enum class Access { read, write };

/// How far to go in wiping deleted rows from the disk.
enum class Wipe { quick, thorough };

/// Calls throw Error, and leave the connection fit for roll_back() and further use.
class Connection {
 public:
  virtual ~Connection() = default;

  /// Runs one statement, whose parameters are written $1, $2 and so on. `read` may be empty, and
  /// doesn't use the connection.
  virtual void execute(std::string_view statement, std::span<const Parameter> parameters,
                       const RowReader& read) = 0;

  virtual void begin(Access access) = 0;
  /// Returns once the transaction is durable.
  virtual void commit() = 0;
  /// Ends the transaction, if there is one.
  virtual void roll_back() noexcept = 0;

  /// Call it between transactions. What can't be wiped now is wiped by a later call.
  virtual void wipe_deleted(Wipe wipe) noexcept = 0;
};

}  // namespace plaza::store::sql

#pragma once

// Values in PostgreSQL's binary form. Its text holds only UTF-8 without NUL, so any other byte is
// stored as U+0001 and two hexadecimal digits, and so is U+0001 itself.

#include <libpq-fe.h>

#include "store/sql/connection.hpp"

namespace plaza::store::postgres {

struct Value {
  /// 0 for NULL, whose type is that of its column.
  Oid type = 0;
  std::string bytes;
};

[[nodiscard]] Value value_of(const sql::Parameter& parameter);

class ResultRow final : public sql::Row {
 public:
  ResultRow(const PGresult* result, int row) : result_{result}, row_{row} {}

  bool is_null(int column) const override;
  std::int64_t integer(int column) const override;
  double real(int column) const override;
  std::string bytes(int column) const override;

 private:
  [[nodiscard]] std::string_view raw(int column) const;

  const PGresult* result_;
  int row_;
};

}  // namespace plaza::store::postgres

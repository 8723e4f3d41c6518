#pragma once

#include <cstddef>

#include "page_buffer.hpp"

namespace plaza::nav {

/// A table of numbers, all 0 at first, that starts on a cache line. Up to a line's worth past the
/// end of any row may be read.
template <class Number>
class AlignedTable {
 public:
  [[nodiscard]] static constexpr std::size_t bytes_for(std::size_t rows, std::size_t columns) {
    return rows * columns * sizeof(Number) + PageBuffer::cache_line;
  }

  AlignedTable(std::size_t rows, std::size_t columns)
      : columns_{columns}, bytes_{bytes_for(rows, columns)}, numbers_{bytes_} {}

  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] Number* operator[](std::size_t row) {
    return numbers_.as<Number>() + row * columns_;
  }
  [[nodiscard]] const Number* operator[](std::size_t row) const {
    return numbers_.as<Number>() + row * columns_;
  }

 private:
  std::size_t columns_;
  std::size_t bytes_;
  PageBuffer numbers_;
};

}  // namespace plaza::nav

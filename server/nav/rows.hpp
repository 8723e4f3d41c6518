#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <new>

namespace plaza::nav {

/// A table of numbers, all 0 at first, that starts on a cache line. Up to a line's worth past the
/// end of any row may be read.
template <class Number>
class Rows {
 public:
  static constexpr std::size_t cache_line = 64;

  [[nodiscard]] static constexpr std::size_t bytes_for(std::size_t rows, std::size_t columns) {
    return rows * columns * sizeof(Number) + cache_line;
  }

  Rows(std::size_t rows, std::size_t columns)
      : columns_{columns},
        bytes_{bytes_for(rows, columns)},
        numbers_{static_cast<Number*>(::operator new(bytes_, std::align_val_t{cache_line}))} {
    std::memset(numbers_.get(), 0, bytes_);
  }

  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] Number* operator[](std::size_t row) { return numbers_.get() + row * columns_; }
  [[nodiscard]] const Number* operator[](std::size_t row) const {
    return numbers_.get() + row * columns_;
  }

 private:
  struct Delete {
    void operator()(Number* numbers) const {
      ::operator delete(numbers, std::align_val_t{cache_line});
    }
  };

  std::size_t columns_;
  std::size_t bytes_;
  std::unique_ptr<Number, Delete> numbers_;
};

}  // namespace plaza::nav

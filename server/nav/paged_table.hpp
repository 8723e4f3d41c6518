#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "page_buffer.hpp"

namespace plaza::nav {

/// A table of 16-bit numbers, all 0 at first, whose copies share the pages that neither has
/// written. Pages start on a cache line. Up to a line's worth past the end of any row may be used.
class PagedTable {
 public:
  using Number = std::uint16_t;
  static constexpr std::size_t page_rows = 256;

  [[nodiscard]] static constexpr std::size_t bytes_for(std::size_t rows, std::size_t columns) {
    const std::size_t pages = (rows + page_rows - 1) / page_rows;
    return rows * columns * sizeof(Number) + pages * (PageBuffer::cache_line + sizeof(Page));
  }

  PagedTable(std::size_t rows, std::size_t columns) : rows_{rows}, columns_{columns} {
    while (pages_.size() * page_rows < rows) pages_.push_back(blank_page(pages_.size()));
  }

  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_for(rows_, columns_); }

  [[nodiscard]] const Number* operator[](std::size_t row) const {
    return pages_[row / page_rows].get() + row % page_rows * columns_;
  }

  /// Asks for three rows in a run, or as many of them as are in the first one's page.
  void prefetch_three(std::size_t first) const {
    const Number* const row = (*this)[first];
    prefetch(row);
    prefetch(row + columns_);
    prefetch(row + 2 * columns_);
  }

  /// The table that this one was copied from must still exist. Then a page with one owner is one
  /// that no other thread has seen.
  [[nodiscard]] bool is_shared(std::size_t row) const {
    return pages_[row / page_rows].use_count() > 1;
  }

  /// Copies the row's page first, if is_shared().
  [[nodiscard]] Number* writable(std::size_t row) {
    Page& page = pages_[row / page_rows];
    if (is_shared(row)) {
      Page copy = blank_page(row / page_rows);
      std::copy_n(page.get(), numbers_in(row / page_rows), copy.get());
      page = std::move(copy);
    }
    return page.get() + row % page_rows * columns_;
  }

 private:
  using Page = std::shared_ptr<Number>;

  [[nodiscard]] std::size_t numbers_in(std::size_t page) const {
    return std::min(page_rows, rows_ - page * page_rows) * columns_;
  }

  [[nodiscard]] Page blank_page(std::size_t page) const {
    const auto buffer =
        std::make_shared<PageBuffer>(numbers_in(page) * sizeof(Number) + PageBuffer::cache_line);
    return {buffer, buffer->as<Number>()};
  }

  std::size_t rows_;
  std::size_t columns_;
  std::vector<Page> pages_;
};

}  // namespace plaza::nav

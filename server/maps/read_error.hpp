#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace plaza::maps {

/// A line of a file, or with line 0 the whole file. The path belongs to the load's Sources.
struct Location {
  const std::filesystem::path* file = nullptr;
  int line = 0;

  /// "file:line: what"
  [[nodiscard]] std::string describe(std::string_view what) const;
  [[noreturn]] void fail(std::string_view cause) const;
};

/// Abandons a load from deep inside a reader. It never leaves this folder: callers get a LoadError.
class ReadError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The file is something else altogether.
class NotAMap : public ReadError {
 public:
  using ReadError::ReadError;
};

/// One of the limits, spent before the memory or time that it stands for.
class Budget {
 public:
  /// `excess` is the cause to report, with {} for the limit.
  Budget(std::size_t limit, std::string_view excess) : limit_(limit), excess_(excess) {}

  void spend(std::size_t amount, const Location& location) {
    if (amount > limit_ - spent_) refuse(location);
    spent_ += amount;
  }

 private:
  [[noreturn]] void refuse(const Location& location) const;

  std::size_t limit_;
  std::size_t spent_ = 0;
  std::string_view excess_;
};

}  // namespace plaza::maps

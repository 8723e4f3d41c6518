#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace plaza::maps {

/// A line of a file, or with line 0 the whole file. The path belongs to the load's Sources.
struct Place {
  const std::filesystem::path* file = nullptr;
  int line = 0;

  /// "file:line: what"
  [[nodiscard]] std::string says(std::string_view what) const;
  [[noreturn]] void fail(std::string_view cause) const;
};

/// Abandons a load from deep inside a reader. It never leaves this folder: callers get a LoadError.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The file is something else altogether.
class NotAMap : public Fault {
 public:
  using Fault::Fault;
};

/// One of the limits, spent before the memory or time that it stands for.
class Budget {
 public:
  /// `excess` is the cause to report, with {} for the limit.
  Budget(std::size_t limit, std::string_view excess) : limit_(limit), excess_(excess) {}

  void spend(std::size_t amount, const Place& place) {
    if (amount > limit_ - spent_) refuse(place);
    spent_ += amount;
  }

 private:
  [[noreturn]] void refuse(const Place& place) const;

  std::size_t limit_;
  std::size_t spent_ = 0;
  std::string_view excess_;
};

}  // namespace plaza::maps

#pragma once

#include <deque>

#include "runtime/async.hpp"

namespace plaza::sim {

/// What has come over a connection, for the one coroutine that reads it.
template <class T>
class Mailbox {
 public:
  void put(T item) {
    if (!closed_) items_.push_back(std::move(item));
    wake();
  }
  /// What has come is still read.
  void close() {
    closed_ = true;
    wake();
  }
  void close_and_discard() {
    items_.clear();
    close();
  }
  [[nodiscard]] bool is_closed() const { return closed_; }

  /// Nothing at the end.
  [[nodiscard]] Async<std::optional<T>> take() {
    while (items_.empty() && !closed_) {
      co_await runtime::until([this](runtime::Task done) { reader_ = std::move(done); });
    }
    if (items_.empty()) co_return std::nullopt;
    std::optional<T> item{std::move(items_.front())};
    items_.pop_front();
    co_return item;
  }

 private:
  void wake() {
    if (reader_) std::exchange(reader_, {})();
  }

  std::deque<T> items_;
  runtime::Task reader_;
  bool closed_ = false;
};

}  // namespace plaza::sim

#pragma once

// Locks that suspend a coroutine, not its thread. Use each on one strand.

#include <list>
#include <string>
#include <unordered_map>

#include "runtime/async.hpp"

namespace plaza::runtime {

/// Calls a function when it is destroyed.
class Guard {
 public:
  Guard() = default;
  explicit Guard(Task release) : release_{std::move(release)} {}
  Guard(Guard&& other) noexcept : release_{std::exchange(other.release_, {})} {}
  Guard& operator=(Guard other) noexcept {
    release_.swap(other.release_);
    return *this;
  }
  ~Guard() {
    if (release_) release_();
  }

 private:
  Task release_;
};

enum class Urgency { usual, urgent };

/// Lets coroutines through one at a time: the urgent first, and else in the order of their coming.
class AsyncMutex {
 public:
  [[nodiscard]] Async<Guard> lock(Urgency urgency = Urgency::usual);
  [[nodiscard]] bool locked() const { return locked_; }
  [[nodiscard]] std::size_t waiting() const { return waiting_.size() + urgent_.size(); }

 private:
  bool locked_ = false;
  std::list<Task> waiting_;
  std::list<Task> urgent_;
};

/// A mutex for each key, kept only while it is in use.
class KeyedMutex {
 public:
  [[nodiscard]] Async<Guard> lock(std::string key, Urgency urgency = Urgency::usual);
  /// Lets so many through at a time.
  [[nodiscard]] Async<Guard> lock_one_of(unsigned lanes, const std::string& key);
  [[nodiscard]] bool locked(const std::string& key) const { return mutexes_.contains(key); }
  [[nodiscard]] std::size_t waiting(const std::string& key) const {
    return locked(key) ? mutexes_.at(key).waiting() : 0;
  }

 private:
  std::unordered_map<std::string, AsyncMutex> mutexes_;
};

/// Counts work in progress, for waiting until there is none.
class WaitGroup {
 public:
  [[nodiscard]] Guard enter();
  [[nodiscard]] Async<> wait();

 private:
  std::size_t count_ = 0;
  std::list<Task> waiting_;
};

}  // namespace plaza::runtime

#pragma once

#include "host/async.hpp"

namespace plaza::cluster {

/// Runs a task again and again on a strand, but never two of it at once. Use it on that strand.
class Chore {
 public:
  using Task = std::function<host::Async<>()>;

  /// The interval is from one beginning to the next.
  Chore(const host::Strand& strand, host::Millis interval, Task task);

  void start();
  /// Brings the next run forward, but not to just after the last.
  void hurry(host::Time due);
  /// A run that has begun goes on to its end.
  void stop();

 private:
  void begin_if_due();
  host::Async<> run();

  const host::Strand& strand_;
  const host::Millis interval_;
  const Task task_;
  host::Timer timer_{strand_};
  host::Time begun_;
  host::Time due_;
  bool started_ = false;
  bool running_ = false;
};

}  // namespace plaza::cluster

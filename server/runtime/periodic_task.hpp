#pragma once

#include "runtime/async.hpp"

namespace plaza::runtime {

/// Runs a coroutine again and again on a strand, but never two of it at once. If one throws, that
/// is logged and the next still comes. Use it on that strand.
class PeriodicTask {
 public:
  using Work = std::function<Async<>()>;

  /// The interval is from one beginning to the next.
  PeriodicTask(Strand strand, Millis interval, Work work)
      : strand_{std::move(strand)}, interval_{interval}, work_{std::move(work)} {}

  /// The first run is at once.
  void start();
  /// Brings the next run forward, but not to just after the last.
  void hurry(Time due);
  /// A run that has begun goes on to its end.
  void stop();

 private:
  void begin_if_due();
  Async<> run();

  const Strand strand_;
  const Millis interval_;
  const Work work_;
  Timer timer_{strand_};
  Time begun_;
  Time due_;
  bool started_ = false;
  bool running_ = false;
};

}  // namespace plaza::runtime

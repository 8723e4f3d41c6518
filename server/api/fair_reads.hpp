#pragma once

#include "runtime/async_mutex.hpp"

namespace plaza::api {

/// Keeps any one address to a few jobs in the workers' queues, so that however many connections it
/// asks on, others wait for those few only. Use it on one strand.
class FairReads {
 public:
  /// An address's reads of one thing go one at a time.
  [[nodiscard]] Async<runtime::Guard> take_turn(const std::string& address,
                                                const std::string& what) {
    return turns_.lock(address + what);
  }

  /// Its reads that may load a room or make a large response go a few at a time.
  [[nodiscard]] Async<runtime::Guard> take_lane(const std::string& address) {
    constexpr unsigned lanes = 4;
    const auto lane = [&] { return address + '#' + std::to_string(next_lane_ % lanes); };
    ++next_lane_;
    for (unsigned tried = 0; tried < lanes && turns_.locked(lane()); ++tried) ++next_lane_;
    return turns_.lock(lane());
  }

 private:
  runtime::KeyedMutex turns_;
  unsigned next_lane_ = 0;
};

}  // namespace plaza::api

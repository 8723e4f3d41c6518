#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

namespace plaza::sim {

/// Orders all that clients do and see. No two things happen at one moment.
using Moment = std::uint64_t;
inline constexpr Moment never = UINT64_MAX;

/// A request that changes something. It takes effect, if at all, between its two moments.
struct Act {
  enum class Outcome {
    unknown,
    refused,
    /// It holds, but a crash may undo it.
    unstored,
    stored,
  };

  Moment began = 0;
  Moment ended = never;
  Outcome outcome = Outcome::unknown;

  [[nodiscard]] bool holds() const { return outcome >= Outcome::unstored; }
};
using ActPtr = std::shared_ptr<Act>;

/// What clients can know of one fact, such as a person's role, from the answers that they got.
/// Acts that overlap may have happened in either order, so several values can be possible.
template <class T>
class History {
 public:
  History() : History{T{}} {}
  explicit History(T first) { writes_.push_back({std::move(first), std::make_shared<Act>(0, 0)}); }

  void write(T value, ActPtr act) { writes_.push_back({std::move(value), std::move(act)}); }

  /// Whether it can have had such a value at any time from `since` until now.
  [[nodiscard]] bool may_be(Moment since, const auto& test) const {
    const auto cutoff = last_sure_write(since);
    return std::ranges::any_of(
        writes_, [&](const Write& write) { return write.survives(cutoff) && test(write.value); });
  }
  [[nodiscard]] bool may_equal(Moment since, const T& value) const {
    return may_be(since, [&](const T& each) { return each == value; });
  }

  /// Nothing before `since` will be asked about again.
  void forget(Moment since) {
    const auto cutoff = last_sure_write(since);
    std::erase_if(writes_, [&](const Write& write) { return !write.survives(cutoff); });
  }

 private:
  struct Write {
    T value;
    ActPtr act;

    [[nodiscard]] bool survives(Moment cutoff) const {
      return act->outcome != Act::Outcome::refused && act->ended >= cutoff;
    }
  };

  /// Whatever ended before this was overwritten by `since`.
  [[nodiscard]] Moment last_sure_write(Moment since) const {
    Moment began = 0;
    for (const auto& [value, act] : writes_) {
      if (act->holds() && act->ended < since) began = std::max(began, act->began);
    }
    return began;
  }

  std::vector<Write> writes_;
};

}  // namespace plaza::sim

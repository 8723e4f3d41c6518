#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "cost.hpp"

namespace plaza::nav {

/// A cell, a jump point or a gate: whatever one run of A* moves between.
using Node = std::uint32_t;

struct Candidate {
  Cost f;
  Node node;
};

/// Gives nodes by lowest f, then lowest h, then lowest number: a total order, so every run of a
/// search is the same. A node may be in it more than once.
class OpenList {
 public:
  void clear() {
    size_ = 0;
    held_ = nothing;
  }

  void push(Node node, Cost f, Cost h) {
    const std::uint64_t coarse_h = std::clamp<Cost>(h >> 24, 0, std::numeric_limits<Node>::max());
    Entry entry{f, (coarse_h << 32) | node};
    if (entry < held_) std::swap(entry, held_);
    if (entry.f != nothing.f) insert(entry);
  }

  /// The list must not be empty.
  Candidate pop() {
    Entry best = held_;
    held_ = nothing;
    if (size_ > 0 && heap_[0] < best) {
      const Entry filler = best.f != nothing.f ? best : take_last();
      best = size_ > 0 ? heap_[0] : filler;
      if (size_ > 0) replace_top(filler);
    }
    return {best.f, static_cast<Node>(best.tie)};
  }

 private:
  struct Entry {
    Cost f;
    std::uint64_t tie;

    // Without a branch, since the outcome is as good as random.
    bool operator<(const Entry& other) const { return f - (tie < other.tie) < other.f; }
  };
  static constexpr Entry nothing{std::numeric_limits<Cost>::max(), 0};
  static constexpr std::size_t arity = 4;

  Entry take_last() { return heap_[--size_]; }

  void insert(Entry entry) {
    if (size_ + arity >= heap_.size()) [[unlikely]] {
      heap_.resize(2 * heap_.size());
    }
    std::size_t hole = size_++;
    for (; hole > 0 && entry < heap_[(hole - 1) / arity]; hole = (hole - 1) / arity) {
      heap_[hole] = heap_[(hole - 1) / arity];
    }
    heap_[hole] = entry;
  }

  void replace_top(Entry entry) {
    // With these after the end, every parent has all its children.
    std::fill_n(&heap_[size_], arity - 1, nothing);
    std::size_t hole = 0;
    for (std::size_t first = 1; first < size_; first = hole * arity + 1) {
      const std::size_t left = first + (heap_[first + 1] < heap_[first]);
      const std::size_t right = first + 2 + (heap_[first + 3] < heap_[first + 2]);
      const std::size_t child = left + (right - left) * (heap_[right] < heap_[left]);
      if (!(heap_[child] < entry)) break;
      heap_[hole] = heap_[child];
      hole = child;
    }
    heap_[hole] = entry;
  }

  /// The best entry since the last pop. It is often the next to go, and then never sees the heap.
  Entry held_ = nothing;
  std::vector<Entry> heap_ = std::vector<Entry>(4096);
  std::size_t size_ = 0;
};

}  // namespace plaza::nav

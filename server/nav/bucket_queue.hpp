#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "open_list.hpp"

namespace plaza::nav {

/// Gives nodes by lowest key, for keys that start at 0 and rise by small steps. A node waits
/// unsorted in a ring of buckets until its bucket's turn, which for many never comes. The order
/// depends only on the calls since reset(). A node may be in it more than once.
class BucketQueue {
 public:
  /// Empties the queue. It is quickest when few keys lie within `bucket_width` of each other.
  void reset(Cost bucket_width) {
    for (std::size_t word = 0; word < filled_.size(); ++word) {
      for (std::uint64_t& bits = filled_[word]; bits != 0; bits &= bits - 1) {
        heads_[64 * word + std::countr_zero(bits)] = none;
      }
    }
    links_.resize(1);
    free_ = none;
    due_.clear();
    crowd_.clear();
    shift_ = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(bucket_width) / 2));
    current_ = 0;
  }

  void push(Node node, Cost key) {
    const Cost bucket = key >> shift_;
    if (bucket <= current_) return make_due({key, node});
    // A key beyond the ring waits in its last bucket, and is pushed again from there.
    const std::size_t slot = slot_of(std::min(bucket, current_ + ring_size - 1));
    if (free_ == none) {
      free_ = static_cast<Index>(links_.size());
      links_.emplace_back();
    }
    const Index index = std::exchange(free_, links_[free_].next);
    links_[index] = {key, node, std::exchange(heads_[slot], index)};
    filled_[slot / 64] |= std::uint64_t{1} << (slot % 64);
  }

  /// The queue must not be empty.
  Candidate pop() {
    while (due_.empty() && crowd_.empty()) open_next_bucket();
    if (!crowd_.empty() && (due_.empty() || crowd_.front().f < due_.back().f)) [[unlikely]] {
      std::ranges::pop_heap(crowd_, std::greater{}, &Candidate::f);
      due_.push_back(crowd_.back());
      crowd_.pop_back();
    }
    const Candidate best = due_.back();
    due_.pop_back();
    return best;
  }

 private:
  using Index = std::uint32_t;
  static constexpr Index none = 0;
  static constexpr Cost ring_size = 1024;
  static constexpr int deepest_insertion = 24;

  struct Link {
    Cost key = 0;
    Node node = 0;
    Index next = none;
  };

  static std::size_t slot_of(Cost bucket) { return static_cast<std::size_t>(bucket) % ring_size; }

  void make_due(Candidate candidate) {
    if (due_.size() > deepest_insertion && due_.end()[-deepest_insertion].f < candidate.f)
        [[unlikely]] {
      crowd_.push_back(candidate);
      std::ranges::push_heap(crowd_, std::greater{}, &Candidate::f);
      return;
    }
    due_.push_back(candidate);
    auto hole = due_.end() - 1;
    for (; hole != due_.begin() && hole[-1].f < candidate.f; --hole) *hole = hole[-1];
    *hole = candidate;
  }

  void open_next_bucket() {
    const auto filled_ahead = [&] { return filled_[slot_of(current_) / 64] >> (current_ & 63); };
    while (filled_ahead() == 0) current_ = (current_ | 63) + 1;
    current_ += std::countr_zero(filled_ahead());

    const std::size_t slot = slot_of(current_);
    filled_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
    for (Index index = std::exchange(heads_[slot], none); index != none;) {
      const Link link = links_[index];
      links_[index].next = std::exchange(free_, index);
      push(link.node, link.key);
      index = link.next;
    }
  }

  /// The nodes of the current bucket, with the best last.
  std::vector<Candidate> due_;
  /// A heap of those that would take too long to sort into `due_`.
  std::vector<Candidate> crowd_;
  /// Each later bucket is a list of these, and so are the unused ones.
  std::vector<Link> links_;
  Index free_ = none;
  int shift_ = 0;
  Cost current_ = 0;
  std::array<std::uint64_t, ring_size / 64> filled_{};
  std::array<Index, ring_size> heads_{};
};

}  // namespace plaza::nav

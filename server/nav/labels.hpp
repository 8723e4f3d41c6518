#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <memory>
#include <new>

#include "open_list.hpp"

namespace plaza::nav {

/// What one run of A* knows of a node.
struct Label {
  Cost g;
  /// The run that wrote this. To any other, the node is unseen.
  std::uint32_t run;
  Node parent : 26;
  /// How the parent got here, in the terms of the successor rule.
  unsigned arrival : 5;
  unsigned closed : 1;
};

/// The arrival at the start.
inline constexpr unsigned from_nowhere = 16;

/// A label a node, all forgotten in constant time.
class Labels {
 public:
  /// Forgets all labels, and returns the number of the run that begins.
  std::uint32_t begin_run(std::size_t node_count) {
    if (node_count > capacity_ || run_ == std::numeric_limits<std::uint32_t>::max()) {
      allocate(std::max(node_count, capacity_));
    }
    return ++run_;
  }

  void reserve(std::size_t node_count) {
    begin_run(node_count);
    std::fill_n(labels_.get(), node_count, Label{});
  }

  [[nodiscard]] bool reached(Node node) const { return (*this)[node].run == run_; }
  [[nodiscard]] Label* data() { return labels_.get(); }
  [[nodiscard]] const Label& operator[](Node node) const { return labels_.get()[node]; }

 private:
  struct Free {
    void operator()(Label* labels) const { std::free(labels); }
  };

  // calloc leaves untouched pages to the system, so a short search on a huge grid is quick and
  // small even when it is the first.
  void allocate(std::size_t capacity) {
    auto* labels = static_cast<Label*>(std::calloc(capacity, sizeof(Label)));
    if (labels == nullptr) throw std::bad_alloc{};
    labels_.reset(labels);
    capacity_ = capacity;
    run_ = 0;
  }

  std::unique_ptr<Label, Free> labels_;
  std::size_t capacity_ = 0;
  std::uint32_t run_ = 0;
};

}  // namespace plaza::nav

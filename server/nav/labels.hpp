#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "open_list.hpp"
#include "page_buffer.hpp"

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
  /// Forgets all labels.
  void begin_run(std::size_t node_count) {
    if (node_count > capacity_ || run_ == std::numeric_limits<std::uint32_t>::max()) {
      allocate(std::max(node_count, capacity_));
    }
    ++run_;
  }

  void reserve(std::size_t node_count) {
    begin_run(node_count);
    std::fill_n(labels_.as<Label>(), node_count, Label{});
  }

  [[nodiscard]] std::uint32_t run() const { return run_; }
  [[nodiscard]] bool reached(Node node) const { return (*this)[node].run == run_; }
  [[nodiscard]] Label* data() { return labels_.as<Label>(); }
  [[nodiscard]] const Label& operator[](Node node) const { return labels_.as<Label>()[node]; }

 private:
  void allocate(std::size_t capacity) {
    labels_ = PageBuffer{capacity * sizeof(Label)};
    capacity_ = capacity;
    run_ = 0;
  }

  PageBuffer labels_;
  std::size_t capacity_ = 0;
  std::uint32_t run_ = 0;
};

}  // namespace plaza::nav

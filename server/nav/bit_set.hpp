#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace plaza::nav {

/// Unlike std::popcount, needs no library call where the instruction can't be counted on.
constexpr std::uint32_t count_ones(std::uint64_t word) {
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  return (((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56;
}

/// A set of small numbers, searched 64 at a time.
class BitSet {
 public:
  BitSet(std::size_t size, bool value) : words_(size / 64 + 1, value ? ~std::uint64_t{0} : 0) {}

  [[nodiscard]] bool test(std::uint32_t index) const {
    return ((words_[index / 64] >> (index % 64)) & 1) != 0;
  }

  void set(std::uint32_t index, bool value) {
    std::uint64_t& word = words_[index / 64];
    word = (word & ~(std::uint64_t{1} << (index % 64))) | (std::uint64_t{value} << (index % 64));
  }

  /// How far above `index` the next member is, or else something more than `limit`. There must
  /// be one.
  [[nodiscard]] int distance_up(std::uint32_t index, int limit) const {
    const std::uint64_t* word = &words_[(index + 1) / 64];
    const int skipped = static_cast<int>((index + 1) % 64);
    if (const std::uint64_t rest = *word >> skipped) return 1 + std::countr_zero(rest);
    int distance = 65 - skipped;
    while (*++word == 0 && distance <= limit) distance += 64;
    return distance + std::countr_zero(*word);
  }

  /// How far below `index` the previous member is, in the same way.
  [[nodiscard]] int distance_down(std::uint32_t index, int limit) const {
    const std::uint64_t* word = &words_[(index - 1) / 64];
    const int skipped = 63 - static_cast<int>((index - 1) % 64);
    if (const std::uint64_t rest = *word << skipped) return 1 + std::countl_zero(rest);
    int distance = 65 - skipped;
    while (*--word == 0 && distance <= limit) distance += 64;
    return distance + std::countl_zero(*word);
  }

  [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }

 private:
  std::vector<std::uint64_t> words_;
};

/// Numbers the members of a sparse set in order, in two bits for each possible member.
class RankIndex {
 public:
  explicit RankIndex(std::size_t size) : blocks_(size / 64 + 1) {}

  /// Call finish() after the last.
  void add(std::uint32_t index) { blocks_[index / 64].members |= std::uint64_t{1} << (index % 64); }

  void finish() {
    std::uint32_t count = 0;
    for (Block& block : blocks_) {
      block.before = count;
      count += count_ones(block.members);
    }
  }

  /// How many members are below `index`.
  [[nodiscard]] std::uint32_t below(std::uint32_t index) const {
    const Block& block = blocks_[index / 64];
    return block.before + count_ones(block.members & ((std::uint64_t{1} << (index % 64)) - 1));
  }

  [[nodiscard]] std::size_t bytes() const { return blocks_.size() * sizeof(Block); }

 private:
  struct Block {
    std::uint64_t members = 0;
    std::uint32_t before = 0;
  };
  std::vector<Block> blocks_;
};

}  // namespace plaza::nav

#include "factors.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "plaza/nav/grid.hpp"

namespace plaza::nav {

Factors::Factors(Cell cell_count) : kinds_(cell_count, wall), palette_{{blocked, cell_count}} {}

Factors::Kind Factors::kind_for(double factor) {
  if (factor == blocked) return wall;
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  std::size_t slot = (std::bit_cast<std::uint64_t>(factor) * golden_ratio) >> 54;
  for (; kind_by_hash_[slot] != wall; slot = (slot + 1) % kind_by_hash_.size()) {
    if (palette_[kind_by_hash_[slot]].factor == factor) return kind_by_hash_[slot];
  }
  const auto kind = static_cast<Kind>(palette_.size());
  if (kind == unlisted) return unlisted;
  palette_.push_back({factor, 0});
  prices_[kind] = price_at(factor);
  return kind_by_hash_[slot] = kind;
}

void Factors::set(Cell cell, double factor) {
  if (kinds_[cell] != unlisted) --palette_[kinds_[cell]].cells;
  const Kind kind = kinds_[cell] = kind_for(factor);
  if (kind != unlisted) {
    ++palette_[kind].cells;
    return;
  }
  unlisted_.resize(kinds_.size());
  unlisted_[cell] = factor;
}

std::vector<Factors::Share> Factors::shares() const {
  std::vector<Share> shares;
  std::copy_if(palette_.begin() + 1, palette_.end(), std::back_inserter(shares),
               [](const Share& share) { return share.cells > 0; });
  return shares;
}

void Factors::summarise() {
  double smallest = highest_factor;
  double largest = 0;
  const auto count = [&](double factor) {
    smallest = std::min(smallest, factor);
    largest = std::max(largest, factor);
  };
  for (const Share& share : shares()) count(share.factor);
  for (std::size_t cell = 0; cell < unlisted_.size(); ++cell) {
    if (kinds_[cell] == unlisted) count(unlisted_[cell]);
  }
  const bool any_walkable = largest > 0;
  smallest_ = any_walkable ? smallest : 1;
  largest_ = any_walkable ? largest : 1;
}

std::optional<Factors::Changes> Factors::changes_since(const Factors& earlier,
                                                       std::size_t most_falls) const {
  const bool same_kinds =
      earlier.unlisted_.empty() && earlier.palette_.size() <= palette_.size() &&
      std::equal(earlier.palette_.begin(), earlier.palette_.end(), palette_.begin(),
                 [](const Share& a, const Share& b) { return a.factor == b.factor; });
  constexpr Cell chunk = 256;
  const auto cell_count = static_cast<Cell>(kinds_.size());
  Changes changes;
  for (Cell first = 0; first < cell_count; first += chunk) {
    const Cell end = std::min(first + chunk, cell_count);
    if (same_kinds && std::memcmp(&kinds_[first], &earlier.kinds_[first], end - first) == 0) {
      continue;
    }
    for (Cell cell = first; cell < end; ++cell) {
      const double was = earlier.at(cell);
      const double is = at(cell);
      if (is == was) continue;
      if (was == blocked || (is != blocked && is < was)) {
        changes.falls.push_back(cell);
      } else {
        ++changes.rises;
      }
    }
    if (changes.falls.size() > most_falls) return std::nullopt;
  }
  return changes;
}

}  // namespace plaza::nav

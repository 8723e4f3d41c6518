#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stop_token>

#include "plaza/nav/grid.hpp"
#include "plaza/nav/options.hpp"

namespace plaza::nav {

/// A grid with its method and whichever of that method's tables hold for it. Immutable, cheap to
/// copy and safe to share between threads. Missing tables make searches slower, never wrong.
class Snapshot {
 public:
  /// Returns at once, without tables. Throws std::invalid_argument for a cluster size out of range.
  explicit Snapshot(Grid grid, Method method = {});

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Method& method() const { return method_; }

  /// The algorithm that suits the grid, where the method leaves the choice open or names one that
  /// can't apply. Never Algorithm::automatic.
  [[nodiscard]] Algorithm algorithm() const;

  /// Whether prepared() has nothing left to do.
  [[nodiscard]] bool ready() const;
  [[nodiscard]] std::size_t table_bytes() const;

  /// This snapshot with all its tables, built anew or with their repairs finished. Takes up to
  /// seconds; when cancelled, the result is not ready().
  [[nodiscard]] Snapshot prepared(const std::stop_token& cancel = {}) const;

  /// This snapshot after the changes, with the tables that remain valid or can be repaired. A
  /// repair gets a few milliseconds, and leaves the rest to prepared().
  [[nodiscard]] Snapshot edited(std::span<const TileChange> changes) const;

  /// This snapshot with those tables of `earlier` that edited() would carry over to its grid: for
  /// tables that were finished while edits went on.
  [[nodiscard]] Snapshot with_tables_of(const Snapshot& earlier) const;

  /// What searches read; not part of the interface.
  struct Tables;
  [[nodiscard]] const Tables* tables() const { return tables_.get(); }

 private:
  Grid grid_;
  Method method_;
  std::shared_ptr<const Tables> tables_;
  bool ready_ = false;
};

}  // namespace plaza::nav

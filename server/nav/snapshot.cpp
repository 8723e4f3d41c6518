#include "plaza/nav/snapshot.hpp"

namespace plaza::nav {

Snapshot::Snapshot(Grid grid, Method method) : grid_{std::move(grid)}, method_{method} {}

bool Snapshot::ready() const { return tables_ == nullptr; }

std::size_t Snapshot::table_bytes() const { return 0; }

Snapshot Snapshot::prepared(const std::stop_token&) const { return *this; }

Snapshot Snapshot::edited(std::span<const TileChange> changes) const {
  return Snapshot{grid_.edited(changes), method_};
}

Snapshot Snapshot::with_tables_of(const Snapshot&) const { return *this; }

}  // namespace plaza::nav

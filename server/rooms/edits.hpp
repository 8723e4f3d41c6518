#pragma once

// A room's edited tiles. Both forms are kept by row, and a new version shares the rows that it
// doesn't change, so that one edit costs little however many the room has.

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>

#include "protocol/types.hpp"
#include "store/records.hpp"

namespace plaza::rooms {

/// As they are stored, in Tiled's own coordinates.
class Edits {
 public:
  using Row = std::map<int, store::TileEdit>;
  using Rows = std::map<int, std::shared_ptr<const Row>>;

  /// Each replaces the edit of its tile. One that sets nothing removes it.
  [[nodiscard]] Edits with(std::span<const store::TileEdit> changes) const;

  /// For the map's own tile, one that sets nothing.
  [[nodiscard]] store::TileEdit at(nav::Tile tile) const;
  /// By row and column.
  [[nodiscard]] std::vector<store::TileEdit> list() const;
  [[nodiscard]] const Rows& rows() const { return rows_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  friend bool operator==(const Edits& one, const Edits& other);

 private:
  Rows rows_;
  std::size_t size_ = 0;
};

/// As every welcome lists them, which can take megabytes. Safe from any thread.
class EncodedEdits {
 public:
  /// Nothing for an edit outside the map.
  using Describe = std::function<std::optional<protocol::EditedTile>(const store::TileEdit&)>;

  /// `earlier` must have been described in the same way.
  EncodedEdits(const Edits& edits, const Describe& describe, const EncodedEdits* earlier = nullptr);

  /// Joined when it is first wanted, and shared from then on.
  [[nodiscard]] protocol::Encoded<std::vector<protocol::EditedTile>> whole() const;

 private:
  /// The JSON of each row's tiles, each followed by a comma.
  using Text = std::shared_ptr<const std::string>;

  std::vector<Text> in_order_;
  std::map<std::shared_ptr<const Edits::Row>, Text> by_row_;
  mutable std::once_flag joined_;
  mutable Text whole_;
};

}  // namespace plaza::rooms

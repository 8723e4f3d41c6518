#include "rooms/edits.hpp"

#include <random>

#include <gtest/gtest.h>

#include "protocol/json_writer.hpp"

namespace plaza::rooms {
namespace {

/// Of a map whose top row has gone.
std::optional<protocol::EditedTile> on_map(const store::TileEdit& edit) {
  if (edit.at.y < 0) return std::nullopt;
  return protocol::EditedTile{edit.at, 1, edit.blocked, edit.cost, edit.furniture};
}

TEST(RoomEdits, AreThoseOfAPlainTableAfterAnyChanges) {
  std::mt19937 random{1};
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  std::map<std::pair<int, int>, store::TileEdit> table;
  Edits edits;
  auto encoded = std::make_unique<EncodedEdits>(edits, on_map);
  for (int round = 0; round < 500; ++round) {
    std::vector<store::TileEdit> changes(below(4));
    for (auto& change : changes) {
      change.at = {below(3) - 1, below(3) - 1};
      if (below(2) == 0) change.cost = 1 + below(2);
      table[{change.at.y, change.at.x}] = change;
      if (!change.cost) table.erase({change.at.y, change.at.x});
    }
    const auto before = std::exchange(edits, edits.with(changes));
    encoded = std::make_unique<EncodedEdits>(edits, on_map, encoded.get());

    std::vector<store::TileEdit> all;
    std::vector<protocol::EditedTile> listed;
    for (const auto& [key, edit] : table) {
      all.push_back(edit);
      if (const auto tile = on_map(edit)) listed.push_back(*tile);
      ASSERT_EQ(edits.at(edit.at), edit);
    }
    ASSERT_EQ(edits.list(), all);
    ASSERT_EQ(edits.size(), all.size());
    ASSERT_EQ(edits == before, all == before.list());
    ASSERT_EQ(*encoded->whole().json, protocol::to_json(listed));
  }
}

TEST(RoomEdits, AChangeEncodesOnlyItsOwnRow) {
  constexpr int side = 20;
  std::vector<store::TileEdit> rugs(std::size_t{side} * side);
  for (int i = 0; i < side * side; ++i) rugs[i] = {{i % side, i / side}, {}, {}, "rug"};
  const auto full = Edits{}.with(rugs);
  const EncodedEdits earlier{full, on_map};

  int described = 0;
  const auto counted = [&](const store::TileEdit& edit) {
    ++described;
    return on_map(edit);
  };
  const std::array wall{store::TileEdit{{3, 4}, true}};
  const EncodedEdits later{full.with(wall), counted, &earlier};

  EXPECT_EQ(described, side);
  EXPECT_EQ(later.whole().json, later.whole().json) << "welcomes share their bytes";
}

}  // namespace
}  // namespace plaza::rooms

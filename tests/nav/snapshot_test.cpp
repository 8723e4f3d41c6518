// Grids, their tables, and the parts that searches are made of.

#include <array>
#include <set>

#include "server/nav/bucket_queue.hpp"
#include "server/nav/cell_layout.hpp"
#include "server/nav/open_list.hpp"
#include "server/nav/simd_kernels.hpp"
#include "tests/nav/reference.hpp"

namespace plaza::nav {
namespace {

template <class Editable>
Editable with_tile(const Editable& before, Tile tile, double factor) {
  return before.edited(std::array{TileChange{tile, factor}});
}

TEST(Grid, RefusesSizesAndFactorsOutOfRange) {
  EXPECT_THROW(Grid(0, 1, {}), std::invalid_argument);
  EXPECT_THROW(Grid(2, 2, std::array{1.0}), std::invalid_argument);
  EXPECT_THROW(Grid(longest_side + 1, 1, std::vector(longest_side + 1, 1.0)),
               std::invalid_argument);
  for (const double factor : {-1.0, 0.09, 100.1, std::nan("")}) {
    EXPECT_THROW(Grid(1, 1, std::array{factor}), std::invalid_argument) << factor;
    EXPECT_THROW(with_tile(grid_of({"."}), {0, 0}, factor), std::invalid_argument) << factor;
  }
  EXPECT_THROW(with_tile(grid_of({"."}), {1, 0}, 1), std::invalid_argument);
}

TEST(Grid, AnEditLeavesTheOriginalAlone) {
  const Grid before = grid_of({"r.."});
  const Grid after = before.edited(std::array{TileChange{{0, 0}, 9}, TileChange{{0, 0}, 2}});
  EXPECT_EQ(before.factor({0, 0}), 0.5);
  EXPECT_EQ(after.factor({0, 0}), 2);
  EXPECT_EQ(after.smallest_factor(), 1);
}

TEST(Grid, RegionsFollowEdits) {
  const Grid whole = grid_of({"...", ".@."});
  const Grid split = with_tile(whole, {1, 0}, blocked);
  EXPECT_EQ(whole.region_count(), 1);
  EXPECT_EQ(split.region_count(), 2);
  EXPECT_NE(split.region({0, 0}), split.region({2, 0}));
  EXPECT_EQ(split.region({1, 0}), 0);
  EXPECT_EQ(with_tile(split, {1, 1}, 3).region_count(), 1);
}

TEST(Grid, FindsTheNearestWalkableTileAlsoFromOutside) {
  const Grid grid = grid_of({"@@@@@@@.", ".@@@@@@@"});
  EXPECT_EQ(grid.nearest_walkable({5, 1}), (Tile{7, 0}));
  EXPECT_EQ(grid.nearest_walkable({3, 1'000'000}), (Tile{0, 1}));
  EXPECT_EQ(grid_of({"@@"}).nearest_walkable({0, 0}), std::nullopt);
}

TEST(Grid, AllowsAStepOffABlockedTileButNotPastACorner) {
  const Grid grid = grid_of({"@..", "..@"});
  EXPECT_TRUE(grid.can_step({0, 0}, {1, 1}));
  EXPECT_FALSE(grid.can_step({1, 1}, {2, 0}));
  EXPECT_FALSE(grid.can_step({1, 0}, {0, 0}));
  EXPECT_FALSE(grid.can_step({0, 1}, {2, 0}));
}

TEST(Snapshot, AutoFollowsTheFactors) {
  const Snapshot uniform{grid_of({"mm@"})};
  EXPECT_EQ(uniform.algorithm(), Algorithm::jps);
  EXPECT_EQ(with_tile(uniform, {0, 0}, 1).algorithm(), Algorithm::landmarks);
  EXPECT_EQ(Snapshot(grid_of({"m."}), {Algorithm::jps}).algorithm(), Algorithm::astar);
}

TEST(Snapshot, TablesCutExpansionsSeveralFold) {
  for (const Grid& grid : {tests::rooms(1, 96, 8), tests::town(1, 96)}) {
    const auto expansions = [&](const Snapshot& snapshot) {
      Search search;
      tests::Dice dice{1};
      std::size_t sum = 0;
      for (int round = 0; round < 20; ++round) {
        const auto [from, to] = tests::joined_tiles(dice, grid);
        sum += search.find(snapshot, {from, to}).expanded;
      }
      return sum;
    };
    EXPECT_LT(2 * expansions(Snapshot{grid}.prepared()), expansions(Snapshot{grid}));
  }
}

TEST(Snapshot, KeepsLandmarksWhenATileChanges) {
  const Snapshot before = Snapshot{tests::town(1, 48)}.prepared();
  const Tile tile = *before.grid().nearest_walkable({9, 9});
  for (const double factor : {highest_factor, blocked, lowest_factor}) {
    EXPECT_EQ(with_tile(before, tile, factor).table_bytes(), before.table_bytes());
    EXPECT_TRUE(with_tile(before, tile, factor).ready());
  }
}

TEST(Snapshot, UsesWornLandmarksUntilItHasNewOnes) {
  Snapshot snapshot = Snapshot{tests::town(1, 48)}.prepared();
  for (int x = 0; x < 48; ++x) snapshot = with_tile(snapshot, {x, 9}, blocked);
  EXPECT_GT(snapshot.table_bytes(), 0);
  EXPECT_FALSE(snapshot.ready());
  EXPECT_TRUE(snapshot.prepared().ready());
}

TEST(Snapshot, AdoptsTablesThatWereFinishedDuringEditsOnlyIfTheyHold) {
  const Snapshot opened{tests::town(1, 48)};
  const Snapshot finished = opened.prepared();
  const Tile tile = *opened.grid().nearest_walkable({9, 9});
  EXPECT_TRUE(opened.with_tables_of(finished).ready());
  EXPECT_TRUE(with_tile(opened, tile, blocked).with_tables_of(finished).ready());
  EXPECT_TRUE(with_tile(opened, tile, lowest_factor).with_tables_of(finished).ready());
  EXPECT_FALSE(Snapshot{tests::town(1, 49)}.with_tables_of(finished).ready());
  EXPECT_FALSE(Snapshot(opened.grid(), {Algorithm::hierarchy}).with_tables_of(finished).ready());
}

TEST(Snapshot, DropsJumpsWhenAWallMoves) {
  const Snapshot before = Snapshot{grid_of({"...", ".@.", "..."})}.prepared();
  EXPECT_TRUE(with_tile(before, {0, 0}, 1).ready());
  EXPECT_EQ(with_tile(before, {0, 0}, blocked).table_bytes(), 0);
  EXPECT_EQ(with_tile(before, {1, 1}, 1).table_bytes(), 0);
}

TEST(Snapshot, UsesFewerLandmarksUnderAMemoryCap) {
  for (const Grid& grid : {tests::rubble(1, 48, 10), tests::town(1, 48)}) {
    const std::size_t cap = Snapshot{grid}.prepared().table_bytes() * 3 / 4;
    const Snapshot capped = Snapshot{grid, {.table_bytes = cap}}.prepared();
    EXPECT_TRUE(capped.ready());
    EXPECT_LE(capped.table_bytes(), cap);
    EXPECT_GT(capped.table_bytes(), cap / 2);
  }
}

TEST(Snapshot, IsNotReadyAfterACancelledPreparation) {
  std::stop_source source;
  source.request_stop();
  for (const auto algorithm : {Algorithm::jps, Algorithm::landmarks, Algorithm::hierarchy}) {
    const auto snapshot =
        Snapshot{tests::rubble(1, 32, 10), {algorithm}}.prepared(source.get_token());
    EXPECT_FALSE(snapshot.ready());
    EXPECT_EQ(snapshot.table_bytes(), 0);
  }
}

TEST(CellLayout, FindsTheTileOfACellOnTheLargestGrids) {
  for (int width = 1; width <= longest_side; ++width) {
    const CellLayout layout{width, longest_side};
    for (const Tile tile : {Tile{-1, longest_side}, Tile{width, longest_side}}) {
      ASSERT_EQ(layout.tile(layout.cell(tile)), tile);
    }
  }
}

TEST(SimdKernels, TheFastestAgreeWithThePortable) {
  tests::Dice dice{1};
  for (int round = 0; round < 200; ++round) {
    std::array<std::int32_t, 64> lengths{};
    for (auto& length : lengths) length = dice.below(std::numeric_limits<int>::max());
    const std::size_t count = SimdKernels::int_block * dice.between(1, 4);
    EXPECT_EQ(SimdKernels::fastest().max_difference(&lengths[0], &lengths[32], count),
              SimdKernels::portable().max_difference(&lengths[0], &lengths[32], count));

    SimdKernels::Shorts row{};
    SimdKernels::Ends ends;
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = dice.below(1 << 16);
      ends.start[column] = dice.below(1 << 16);
      ends.goal[column] = dice.below(1 << 16);
      const int low = dice.below(1 << 15);
      if (dice.chance(50)) ends.cuts.widen(column, low, low + dice.below(1 << 15));
    }
    EXPECT_EQ(SimdKernels::fastest().max_differences(row.data(), ends),
              SimdKernels::portable().max_differences(row.data(), ends));
    EXPECT_EQ(SimdKernels::fastest().max_rise(row.data(), ends.goal.data()),
              SimdKernels::portable().max_rise(row.data(), ends.goal.data()));
  }
}

TEST(BucketQueue, GivesNodesByKeyWhateverTheWidthOfItsBuckets) {
  tests::Dice dice{1};
  BucketQueue queue;
  for (const Cost width : {1, 100, 1'000'000}) {
    queue.reset(width);
    std::set<std::pair<Cost, Node>> sorted;
    Cost last = 0;
    for (Node node = 0; node < 5000; ++node) {
      if (sorted.empty() || dice.chance(55)) {
        const Cost key = last + dice.between(-2, dice.one_of(std::array{2, 300, 20'000}));
        queue.push(node, key);
        sorted.emplace(key, node);
      } else {
        const Candidate first = queue.pop();
        ASSERT_EQ(first.f, sorted.begin()->first);
        ASSERT_EQ(sorted.erase({first.f, first.node}), 1);
        last = first.f;
      }
    }
  }
}

TEST(OpenList, GivesNodesByFThenHThenNumber) {
  tests::Dice dice{1};
  OpenList open;
  std::multiset<std::tuple<Cost, Cost, Node>> sorted;
  for (int round = 0; round < 30'000; ++round) {
    if (sorted.empty() || dice.chance(round < 15'000 ? 70 : 25)) {
      const Cost f = (dice.below(2000) + round / 10) * (cost_per_tile / 50);
      const Cost h = dice.below(3) * cost_per_tile;
      const Node node = dice.below(1000);
      open.push(node, f, h);
      sorted.emplace(f, h, node);
    } else {
      ASSERT_EQ(open.pop().node, std::get<Node>(*sorted.begin()));
      sorted.erase(sorted.begin());
    }
  }
}

}  // namespace
}  // namespace plaza::nav

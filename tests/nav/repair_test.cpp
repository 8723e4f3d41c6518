// Landmarks after edits that make tiles cheaper, against a plain Dijkstra.

#include <array>
#include <numbers>

#include "server/nav/tile_landmarks.hpp"
#include "tests/nav/random_grids.hpp"
#include "tests/nav/reference.hpp"

namespace plaza::nav {
namespace {

using tests::Dice;
using tests::Sketch;

/// No bound is above Dijkstra's cost, and no step changes one by more than its price.
void check_bounds(const TileLandmarks& landmarks, const Grid& grid, Tile from, Tile to) {
  const CellLayout& layout = grid.data().layout;
  const TileLandmarks::Guide guide{landmarks, layout.cell(from), layout.cell(to)};
  Sketch costs = dijkstra(grid, from);
  for (Cell cell = 0; cell < layout.cell_count(); ++cell) {
    const Tile tile = layout.tile(cell);
    if (!grid.walkable(tile)) continue;
    const auto here = guide.lower_bounds(cell);
    ASSERT_LE(tiles_in(here.from_start), costs[tile] + rounding) << tile;
    for (Direction direction = 0; direction < 8; ++direction) {
      if (!includes(grid.data().exits[cell], direction)) continue;
      const Cell next = cell + layout.offset(direction);
      const auto there = guide.lower_bounds(next);
      const Cost price = grid.data().factors.price(next).of(is_diagonal(direction));
      ASSERT_LE(std::max(there.from_start - here.from_start, here.to_goal - there.to_goal), price)
          << tile << " to " << layout.tile(next);
    }
  }
}

/// A short run of tiles, at a factor of the grid or at one that is new to it.
std::vector<TileChange> random_stroke(Dice& dice, const Grid& grid, double usual_factor) {
  const double factor = dice.one_of(std::array{usual_factor, 0.5, lowest_factor, 3.0, blocked});
  const Direction direction = dice.below(8);
  std::vector<TileChange> changes;
  Tile tile = dice.tile(grid.width(), grid.height());
  for (int left = dice.between(1, 4); left > 0 && grid.contains(tile); --left) {
    changes.push_back({tile, factor});
    tile = moved(tile, direction);
  }
  return changes;
}

TEST(LandmarkRepair, KeepsBoundsConsistentWhereverItStops) {
  for (unsigned seed = 0; seed < rounds() / 2; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Dice dice{seed};
    const auto palette = random_palette(dice);
    const int width = dice.between(20, 44);
    Grid grid = random_sketch(dice, width, dice.between(20, 44), palette).grid();
    const int columns = dice.one_of(std::array{2, 7, 32});
    TileLandmarks landmarks = *TileLandmarks::build(
        grid.data(), PagedTable::bytes_for(grid.data().layout.cell_count(), columns), {});

    for (int edit = 0; edit < 8; ++edit) {
      const Grid next = grid.edited(random_stroke(dice, grid, dice.one_of(palette)));
      const auto changes =
          next.data().factors.changes_since(grid.data().factors, TileLandmarks::most_falls);
      const std::size_t work = dice.one_of(std::array{0, 10, 200, 100'000});
      landmarks = landmarks.edited(grid.data(), next.data(), *changes, work);
      grid = next;
      if (dice.chance(30)) landmarks = landmarks.repaired(grid.data(), {}).value_or(landmarks);

      const auto [from, to] = tests::joined_tiles(dice, grid);
      ASSERT_NO_FATAL_FAILURE(check_bounds(landmarks, grid, from, to));
    }
  }
}

/// Checks some searches from one tile, and returns how much they expanded.
std::size_t checked_expansions(const Snapshot& snapshot, Tile near) {
  const Grid& grid = snapshot.grid();
  const Tile from = *grid.nearest_walkable(near);
  Sketch costs = dijkstra(grid, from);
  Dice dice{1};
  Search search;
  std::size_t expanded = 0;
  for (int goals = 0; goals < 20; ++goals) {
    const Tile to = dice.tile(grid.width(), grid.height());
    if (costs[to] == unreachable) continue;
    const Result result = search.find(snapshot, {from, to});
    EXPECT_NEAR(result.cost, costs[to], rounding) << to;
    expanded += result.expanded;
  }
  return expanded;
}

void expect_as_good_as_new(const Snapshot& snapshot, Tile near) {
  EXPECT_TRUE(snapshot.ready());
  EXPECT_LT(checked_expansions(snapshot, near),
            checked_expansions(Snapshot{snapshot.grid()}.prepared(), near) * 3 / 2);
}

/// A town with some rectangles blocked, each given by two corners.
Grid walled_town(int side, std::initializer_list<std::pair<Tile, Tile>> walls) {
  std::vector<TileChange> changes;
  for (const auto& [first, last] : walls) {
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) changes.push_back({{x, y}, blocked});
    }
  }
  return tests::town(1, side).edited(changes);
}

std::vector<TileChange> road_east(Tile tile, int length) {
  std::vector<TileChange> changes;
  for (; length > 0; --length, ++tile.x) changes.push_back({tile, 0.5});
  return changes;
}

TEST(LandmarkRepair, FollowsARoadAndLeavesEarlierSnapshotsAlone) {
  const Snapshot before = Snapshot{tests::town(1, 80)}.prepared();
  const std::size_t expanded = checked_expansions(before, {5, 40});
  Snapshot snapshot = before;
  for (const TileChange& change : road_east({10, 40}, 50)) snapshot = snapshot.edited({&change, 1});

  expect_as_good_as_new(snapshot, {5, 40});
  expect_as_good_as_new(Snapshot{snapshot.grid()}.with_tables_of(before), {5, 40});
  EXPECT_EQ(checked_expansions(before, {5, 40}), expanded);
}

TEST(LandmarkRepair, AnUnfinishedOneWeakensNoBoundByMoreThanThePriceFell) {
  std::vector<TileChange> road = road_east({10, 40}, 40);
  for (TileChange& change : road) change.factor = lowest_factor;
  const TileChange last = road.back();
  road.pop_back();
  const Grid before = tests::town(1, 80).edited(road);
  const Grid grid = before.edited({&last, 1});
  const double fall = std::numbers::sqrt2 * (before.factor(last.tile) - last.factor);
  ASSERT_GT(fall, 0);

  const auto changes =
      grid.data().factors.changes_since(before.data().factors, TileLandmarks::most_falls);
  const TileLandmarks built = *TileLandmarks::build(before.data(), 1 << 20, {});
  const TileLandmarks unfinished = built.edited(before.data(), grid.data(), *changes, 500);
  ASSERT_FALSE(unfinished.fresh());
  const TileLandmarks finished = *unfinished.repaired(grid.data(), {});

  Dice dice{1};
  const CellLayout& layout = grid.data().layout;
  for (int pairs = 0; pairs < 500; ++pairs) {
    const auto [from, to] = tests::joined_tiles(dice, grid);
    const auto bound = [&, start = layout.cell(from), goal = layout.cell(to)](const auto& table) {
      return tiles_in(TileLandmarks::Guide{table, start, goal}.lower_bound(start));
    };
    ASSERT_GE(bound(unfinished), bound(finished) - fall - rounding) << from << " to " << to;
  }
}

TEST(LandmarkRepair, GivesAnOpenedYardTheDistancesOfTheTown) {
  const auto yard = walled_town(80, {{{0, 12}, {12, 12}}, {{12, 0}, {12, 12}}});
  const Snapshot opened = Snapshot{yard}.prepared().edited(road_east({8, 5}, 10));
  ASSERT_LT(opened.grid().region_count(), yard.region_count());
  expect_as_good_as_new(opened, {70, 70});
}

TEST(LandmarkRepair, LeavesALongShortCutOrALargeJoinToTheNextPreparation) {
  constexpr int side = 240;
  for (const int wall_end : {side - 20, side - 1}) {
    const Grid grid = walled_town(side, {{{side / 2, 0}, {side / 2, wall_end}}});
    const Snapshot opened = Snapshot{grid}.prepared().edited(road_east({side / 2 - 15, 20}, 30));
    EXPECT_FALSE(opened.ready());
    EXPECT_GT(opened.table_bytes(), 0);
    const std::size_t meanwhile = checked_expansions(opened, {60, 30});

    const Snapshot prepared = opened.prepared();
    EXPECT_TRUE(prepared.ready());
    EXPECT_LT(checked_expansions(prepared, {60, 30}), meanwhile);
  }
}

TEST(LandmarkRepair, IsNotTriedWhenMostOfTheGridGetsCheaper) {
  constexpr int side = 72;
  Sketch sketch{side, side, 3};
  sketch[{0, 0}] = 1;
  std::vector<TileChange> changes;
  for (int y = 1; y < side; ++y) std::ranges::copy(road_east({0, y}, side), back_inserter(changes));
  const Snapshot paved = Snapshot{sketch.grid()}.prepared().edited(changes);
  EXPECT_FALSE(paved.ready());
  EXPECT_EQ(paved.table_bytes(), 0);
}

}  // namespace
}  // namespace plaza::nav

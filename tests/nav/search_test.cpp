#include <map>
#include <thread>

#include <gmock/gmock.h>

#include "plaza/nav/observer.hpp"
#include "tests/nav/reference.hpp"

namespace plaza::nav {
namespace {

using testing::ElementsAre;

const double root_two = std::sqrt(2.0);

int turns_in(const std::vector<Tile>& path) {
  int turns = 0;
  for (std::size_t at = 2; at < path.size(); ++at) {
    const Tile straight_on{2 * path[at - 1].x - path[at - 2].x,
                           2 * path[at - 1].y - path[at - 2].y};
    turns += static_cast<int>(path[at] != straight_on);
  }
  return turns;
}

class EveryMethod : public testing::TestWithParam<Method> {
 protected:
  static Snapshot prepared(const Grid& grid) { return Snapshot{grid, GetParam()}.prepared(); }

  Result find(const Grid& grid, const Query& query) {
    Result result = search.find(prepared(grid), query);
    if (result.status == Status::found) {
      EXPECT_TRUE(is_walkable(grid, query.from, result));
    }
    return result;
  }

  Search search;
};

class ExactMethod : public EveryMethod {};

std::vector<Method> exact_methods() {
  std::vector<Method> methods = every_method();
  std::erase_if(methods, std::not_fn(is_exact));
  return methods;
}

INSTANTIATE_TEST_SUITE_P(, EveryMethod, testing::ValuesIn(every_method()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, ExactMethod, testing::ValuesIn(exact_methods()),
                         testing::PrintToStringParamName());

TEST_P(EveryMethod, TurnsAtMostOnceOnOpenGround) {
  tests::Sketch field{24, 17, 1};
  for (const double far_corner : {1.0, 3.0}) {
    field[{23, 16}] = far_corner;
    const Snapshot snapshot = prepared(field.grid());
    for (int goal = 0; goal < 23 * 16; ++goal) {
      const Tile to{goal % 23, goal / 23};
      ASSERT_LE(turns_in(search.find(snapshot, {{2, 5}, to}).path), 1) << to;
    }
  }
}

TEST_P(ExactMethod, DoesNotZigzagRoundAWall) {
  const Grid grid = grid_of({"...............",  //
                             ".......@.......",  //
                             ".......@.......",  //
                             ".......@.......",  //
                             ".......@......."});
  EXPECT_EQ(turns_in(find(grid, {{0, 4}, {14, 4}}).path), 2);
}

TEST_P(ExactMethod, TakesALongerRoadWhereFactorsAreBelowOne) {
  const Grid grid = grid_of({"rrrrrrrrrrrr",  //
                             "r..........r",  //
                             "............"});
  EXPECT_NEAR(find(grid, {{0, 2}, {11, 2}}).cost, 6 + root_two, 1e-9);
}

TEST_P(ExactMethod, LeavesAForestForTheRoadUnlessToldToStay) {
  const Grid grid = grid_of({"rrrrrrrr",  //
                             "mmmmmmmm"});
  EXPECT_NEAR(find(grid, {{0, 1}, {7, 1}}).cost, 6 + root_two / 2, 1e-9);
  EXPECT_EQ(find(grid, {.from = {0, 1}, .to = {7, 1}, .terrain = Terrain::stay}).cost, 21);
}

TEST_P(EveryMethod, ReportsTheTrueCostUnderStay) {
  EXPECT_EQ(find(grid_of({"mm.rr"}), {.from = {0, 0}, .to = {4, 0}, .terrain = Terrain::stay}).cost,
            5);
}

TEST_P(EveryMethod, CutsNoCorner) {
  const Grid grid = grid_of({".@",  //
                             ".."});
  EXPECT_THAT(find(grid, {{0, 0}, {1, 1}}).path, ElementsAre(Tile{0, 0}, Tile{0, 1}, Tile{1, 1}));
}

TEST_P(EveryMethod, KeepsAStaircaseThatSmoothingWouldCut) {
  const Grid grid = grid_of({"...@@@@@@",  //
                             "@.....@@@",  //
                             "@@@@.....",  //
                             "@@@@@@@.."});
  EXPECT_EQ(find(grid, {{0, 0}, {8, 3}}).status, Status::found);
}

TEST_P(EveryMethod, DoesNotSqueezeBetweenDiagonalWalls) {
  const Grid grid = grid_of({".@",  //
                             "@."});
  EXPECT_EQ(find(grid, {{0, 0}, {1, 1}}).status, Status::no_path);
}

TEST_P(EveryMethod, RefusesABlockedOrCutOffGoalWithoutSearching) {
  for (const Tile goal : {Tile{3, 0}, Tile{4, 0}}) {
    const Result result = find(grid_of({"...@."}), {{0, 0}, goal});
    EXPECT_EQ(result.status, Status::no_path);
    EXPECT_EQ(result.expanded, 0);
  }
}

TEST_P(EveryMethod, NamesABlockedStartAndATileOutside) {
  const Grid grid = grid_of({"@.."});
  EXPECT_EQ(find(grid, {{0, 0}, {2, 0}}).status, Status::blocked_start);
  EXPECT_EQ(find(grid, {{1, 0}, {3, 0}}).status, Status::out_of_bounds);
  EXPECT_EQ(find(grid, {{1, -1}, {2, 0}}).status, Status::out_of_bounds);
  EXPECT_EQ(find(grid_of({"@"}), {{0, 0}, {0, 0}, true}).status, Status::blocked_start);
}

TEST_P(EveryMethod, StandsStillWhenTheStartIsTheGoal) {
  const Result result = find(grid_of({"..", ".@"}), {{0, 0}, {0, 0}});
  EXPECT_THAT(result.path, ElementsAre(Tile{0, 0}));
  EXPECT_EQ(result.cost, 0);
}

TEST_P(EveryMethod, PicksTheCheaperOfEquallyNearTiles) {
  const Grid grid = grid_of({"..m..",  //
                             ".m@..",  //
                             "..m..",  //
                             "....."});
  // Of the four tiles beside the wall, 2,2 is the fewest steps away, and 3,1 the cheapest.
  EXPECT_EQ(find(grid, {.from = {2, 3}, .to = {2, 1}, .nearest = true}).path.back(), (Tile{3, 1}));
  EXPECT_EQ(find(grid, {.from = {2, 0}, .to = {2, 1}, .nearest = true}).cost, 0);
}

TEST_P(EveryMethod, WalksToTheShoreOppositeAnIsland) {
  const Result result = find(grid_of({"...@@.@@@."}), {{0, 0}, {5, 0}, true});
  EXPECT_EQ(result.path.back(), (Tile{2, 0}));
}

TEST_P(EveryMethod, AnswersAlikeWhateverWasSearchedBeforeOrBeside) {
  for (const Grid& grid : {tests::rubble(1, 32, 15), tests::town(1, 32)}) {
    const Snapshot snapshot = prepared(grid);
    tests::Dice dice{1};
    for (int round = 0; round < 10; ++round) {
      const auto ends = tests::joined_tiles(dice, grid);
      const Query query{ends.first, ends.second};
      Result fresh;
      std::thread beside{[&] { fresh = Search{}.find(snapshot, query); }};
      const Result used = search.find(snapshot, query);
      beside.join();
      EXPECT_EQ(used.path, fresh.path);
      EXPECT_EQ(used.expanded, fresh.expanded);
    }
  }
}

void expect_limits_to_hold(const Snapshot& snapshot) {
  Search search;
  Query query{{1, 1}, {23, 23}};
  const Result whole = search.find(snapshot, query);

  query.budget = whole.expanded - 1;
  const Result cut_short = search.find(snapshot, query);
  EXPECT_EQ(cut_short.status, Status::over_budget);
  EXPECT_EQ(cut_short.expanded, query.budget);
  EXPECT_TRUE(cut_short.path.empty());

  query.budget = whole.expanded;
  EXPECT_EQ(search.find(snapshot, query).path, whole.path);

  std::stop_source source;
  query.cancel = source.get_token();
  source.request_stop();
  EXPECT_EQ(search.find(snapshot, query).status, Status::cancelled);
}

TEST_P(EveryMethod, StopsAtItsBudgetOrWhenCancelled) {
  const Grid maze = tests::maze(1, 24, 1);
  expect_limits_to_hold(prepared(maze));
  expect_limits_to_hold(prepared(maze.edited(std::vector<TileChange>{{{1, 1}, 3}})));
}

/// Keeps the open list as the lab does, and checks that each event fits it.
struct ListKeeper : Observer {
  void opened(const Visit& visit) override {
    EXPECT_TRUE(open.emplace(std::pair{visit.tile.x, visit.tile.y}, visit.g).second) << visit.tile;
  }
  void updated(const Visit& visit) override {
    double& g = open.at({visit.tile.x, visit.tile.y});
    EXPECT_LT(visit.g, g);
    g = visit.g;
  }
  void closed(Tile tile) override {
    peak_open = std::max(peak_open, open.size());
    last_g = open.at({tile.x, tile.y});
    open.erase({tile.x, tile.y});
  }

  std::map<std::pair<int, int>, double> open;
  std::size_t peak_open = 0;
  double last_g = 0;
};

TEST(Observer, CanKeepTheListsOfASearchFromOneEnd) {
  for (const Grid& grid : {tests::rubble(2, 32, 15), tests::town(2, 32)}) {
    for (const auto algorithm : {Algorithm::astar, Algorithm::jps, Algorithm::landmarks}) {
      ListKeeper lists;
      const Result result = Search{}.find(Snapshot{grid, {algorithm}}.prepared(),
                                          {*grid.nearest_walkable({2, 2}), {29, 28}}, lists);
      ASSERT_EQ(result.status, Status::found);
      EXPECT_EQ(lists.peak_open, result.peak_open);
      EXPECT_NEAR(lists.last_g, result.cost, 1e-6);
    }
  }
}

TEST_P(EveryMethod, TellsAnObserverOfEachExpansionOfTheSameSearch) {
  struct Counter : Observer {
    void closed(Tile /*tile*/) override { ++count; }
    std::size_t count = 0;
  };
  for (const Grid& grid : {tests::rubble(2, 32, 15), tests::town(2, 32)}) {
    const Snapshot snapshot = prepared(grid);
    const Query query{*grid.nearest_walkable({2, 2}), {29, 28}};
    Counter counter;
    const Result unobserved = search.find(snapshot, query);
    EXPECT_EQ(search.find(snapshot, query, counter).path, unobserved.path);
    EXPECT_EQ(counter.count, unobserved.expanded);
  }
}

TEST(Search, NoticesBeingCancelledHalfway) {
  struct Canceller : Observer {
    void closed(Tile /*tile*/) override { source.request_stop(); }
    std::stop_source source;
  } canceller;
  const Result result = Search{}.find(
      Snapshot{tests::maze(1, 128, 3), {Algorithm::astar}},
      {.from = {1, 1}, .to = {125, 125}, .cancel = canceller.source.get_token()}, canceller);
  EXPECT_EQ(result.status, Status::cancelled);
  EXPECT_LE(result.expanded, 256);
}

TEST(Search, ManhattanMissesTheCheapestPath) {
  const Grid grid = grid_of({"........",  //
                             ".@@@....",  //
                             ".@@@....",  //
                             ".@@.....",  //
                             "........"});
  const auto cost_by = [&](Heuristic heuristic) {
    return Search{}.find(Snapshot{grid, {Algorithm::astar, heuristic}}, {{0, 4}, {7, 0}}).cost;
  };
  EXPECT_NEAR(cost_by(Heuristic::octile), 3 + 4 * root_two, 1e-9);
  EXPECT_EQ(cost_by(Heuristic::manhattan), 11);
}

TEST(Search, JumpsFindAWayRoundThatIsFarLongerThanTheDistance) {
  tests::Sketch hairpin{700, 3, 1};
  hairpin.fill({0, 1}, 699, 1, blocked);
  const Snapshot snapshot{hairpin.grid()};
  EXPECT_EQ(Search{}.find(snapshot, {{0, 0}, {0, 2}}).cost, 1400);
  EXPECT_EQ(Search{}.find(snapshot.prepared(), {{0, 0}, {0, 2}}).cost, 1400);
}

TEST(Search, IsExactAlongTheLongestSideAtTheHighestFactor) {
  for (const double first : {lowest_factor, highest_factor}) {
    tests::Sketch strip{longest_side, 3, highest_factor};
    strip.fill({0, 1}, longest_side - 1, 1, blocked);
    strip[{0, 0}] = first;
    const Result result = Search{}.find(Snapshot{strip.grid()}.prepared(), {{0, 0}, {0, 2}});
    EXPECT_NEAR(result.cost, 2 * longest_side * highest_factor, 1e-6);
  }
}

}  // namespace
}  // namespace plaza::nav

#include "tests/world/scene.hpp"

namespace plaza::world {
namespace {

using protocol::Move;

TEST(Walking, AWalkHasAPointAtEachTurnAndChangeOfPace) {
  Scene scene{"...22.", "@@@@@."};
  const auto ada = scene.join_at({0, 0});
  scene.click(ada, {5, 1});

  const auto walked = scene.got<Walked>(ada).back();
  EXPECT_EQ(walked.walk.start, scene.now());
  EXPECT_EQ(
      walked.walk.path,
      (Path{{{0, 0}, 0ms}, {{2, 0}, 500ms}, {{4, 0}, 1500ms}, {{5, 0}, 1750ms}, {{5, 1}, 2000ms}}));
  EXPECT_EQ(walked.cost, 8);
}

TEST(Walking, ASecondClickFinishesTheStepInProgress) {
  Scene scene{"....", "...."};
  const auto ada = scene.join_at({0, 0});
  scene.click(ada, {3, 0});
  scene.wait(375ms);  // halfway from 1,0 to 2,0

  EXPECT_THAT(scene.click(ada, {2, 1}), ElementsAre(Tile{1, 0}, Tile{2, 0}, Tile{2, 1}));
  EXPECT_EQ(scene.walk(ada).start, scene.now() - 125ms);
  EXPECT_EQ(scene.got<Walked>(ada).back().cost, 2);
}

TEST(Walking, GoingStraightOnAddsNoPoint) {
  Scene scene{"......"};
  const auto ada = scene.join_at({0, 0});
  scene.click(ada, {3, 0});
  scene.wait(375ms);
  scene.click(ada, {5, 0});

  EXPECT_EQ(scene.walk(ada).path, (Path{{{1, 0}, 0ms}, {{5, 0}, 1000ms}}));
}

TEST(Walking, StopEndsWithTheStepInProgressAndAnswersOneWhoStands) {
  Scene scene{"......"};
  const auto ada = scene.join_at({0, 0});
  scene.click(ada, {5, 0});
  scene.wait(600ms);
  scene.send(ada, protocol::Stop{});
  EXPECT_EQ(scene.walk(ada).path, (Path{{{2, 0}, 0ms}, {{3, 0}, 250ms}}));

  scene.wait(1s);
  const auto stood = std::get<Walked>(scene.answer(ada, scene.send(ada, protocol::Stop{})));
  EXPECT_EQ(stood.walk.path, (Path{{{3, 0}, 0ms}}));
}

TEST(Walking, AMoveThatCannotBeDoneChangesNothing) {
  Scene scene{"...@."};
  const auto ada = scene.join_at({0, 0});
  const auto pending = scene.send(ada, Move{{2, 0}});

  EXPECT_EQ(scene.error(ada, scene.send(ada, Move{{4, 0}})), ErrorCode::no_path);
  EXPECT_EQ(scene.error(ada, scene.send(ada, Move{{3, 0}})), ErrorCode::no_path);
  EXPECT_EQ(scene.error(ada, scene.send(ada, Move{{5, 0}, true})), ErrorCode::out_of_bounds);
  scene.finish_searches();
  EXPECT_TRUE(std::holds_alternative<Walked>(scene.answer(ada, pending)));
}

TEST(Walking, NearestWalksUpToWhatCannotBeReached) {
  Scene scene{"...@."};
  EXPECT_EQ(scene.click(scene.join_at({0, 0}), {4, 0}, true).back(), (Tile{2, 0}));
}

TEST(Walking, ANewerMoveOrAStopOvertakesAndCancelsASearch) {
  Scene scene{"......"};
  const auto ada = scene.join_at({0, 0});
  const auto first = scene.send(ada, Move{{5, 0}});
  const auto second = scene.send(ada, Move{{4, 0}});
  EXPECT_TRUE(scene.searches().front().query.cancel.stop_requested());
  scene.send(ada, protocol::Stop{});
  scene.finish_searches();

  EXPECT_EQ(scene.error(ada, first), ErrorCode::superseded);
  EXPECT_EQ(scene.error(ada, second), ErrorCode::superseded);
  EXPECT_EQ(scene.goal(ada), (Tile{0, 0}));
}

TEST(Walking, ASearchPastItsBudgetIsRefused) {
  Scene scene{{".2.2.2.2", "2.2.2.2."}, {.search_budget = 2}};
  const auto ada = scene.join_at({0, 0});
  const auto request = scene.send(ada, Move{{7, 1}});
  scene.finish_searches();
  EXPECT_EQ(scene.error(ada, request), ErrorCode::over_budget);
}

TEST(Walking, ALateResultIsJoinedWhereThePlayerIsOnIt) {
  Scene scene{"........"};
  const auto ada = scene.join_at({0, 0});
  scene.click(ada, {5, 0});
  scene.send(ada, Move{{7, 0}});
  scene.wait(600ms);
  scene.finish_search();

  EXPECT_EQ(scene.walk(ada).path, (Path{{{2, 0}, 0ms}, {{7, 0}, 1250ms}}));
  EXPECT_THAT(scene.searches(), IsEmpty());
}

TEST(Walking, SearchesSlowerThanAStepStillGetAnAnswerInMidWalk) {
  Scene scene{std::string(40, '.')};
  const auto ada = scene.join_at({0, 0});
  scene.click(ada, {39, 0});
  const auto request = scene.send(ada, Move{{0, 0}});
  while (!scene.searches().empty()) {
    scene.wait(600ms);
    scene.finish_search();
  }
  scene.wait(1s);

  const auto tiles = tiles_of(std::get<Walked>(scene.answer(ada, request)).walk);
  EXPECT_LT(tiles[1].x, 12);
  EXPECT_EQ(tiles[2], tiles[0]) << "the rest must be optimal from the end of the first step";
  EXPECT_EQ(tiles.back(), (Tile{0, 0}));
}

TEST(Walking, TheEndOfTheStepInProgressSetsWhatStayMeans) {
  const std::vector<std::string> rows{".........", ".3333333."};
  Scene scene{rows, {.terrain = nav::Terrain::stay}};
  const auto ada = scene.join_at({0, 1});
  scene.click(ada, {1, 1});
  scene.wait(10ms);

  EXPECT_THAT(scene.click(ada, {7, 1}), testing::Each(testing::Field(&Tile::y, 1)));
  EXPECT_EQ(scene.got<Walked>(ada).back().cost, 21);
}

TEST(Walking, TimesRiseEvenWhenStepsTakeLessThanAMillisecond) {
  Scene scene{{"..@...", "@...@."}, {.speed = 1000}};
  scene.edit({{{1, 0}, 0.1}, {{1, 1}, 0.1}, {{2, 1}, 0.1}, {{3, 1}, 0.1}});
  const auto ada = scene.join_at({0, 0});
  scene.click(ada, {5, 1});

  const auto path = scene.walk(ada).path;
  EXPECT_EQ(
      std::ranges::adjacent_find(path, std::greater_equal{}, &protocol::WalkPoint::after_start),
      path.end());
}

TEST(Walking, ApproachEndsBesideWhereTheOtherIsGoing) {
  Scene scene{"......"};
  const auto ada = scene.join_at({0, 0});
  const auto bo = scene.join_at({1, 0});
  scene.click(bo, {4, 0});
  scene.send(ada, protocol::Approach{bo});
  scene.finish_searches();

  EXPECT_EQ(scene.goal(ada), (Tile{3, 0}));
  EXPECT_EQ(scene.error(ada, scene.send(ada, protocol::Approach{PlayerId{9}})),
            ErrorCode::no_player);
}

TEST(Walking, ANewSocketGetsNoAnswerMeantForTheOld) {
  Scene scene{"..."};
  const auto ada = scene.join_at({0, 0});
  scene.send(ada, Move{{2, 0}});
  scene.take(scene.room().resume(scene.now(), ada, {}));
  scene.finish_searches();

  EXPECT_EQ(scene.goal(ada), (Tile{2, 0}));
  EXPECT_FALSE(scene.inboxes()[ada].back().re);
}

TEST(Walking, HeatCountsOnlyStepsThatWereTaken) {
  Scene scene{"....."};
  const auto ada = scene.join_at({0, 0});
  scene.click(ada, {4, 0});
  scene.wait(375ms);
  scene.click(ada, {1, 0});
  scene.wait(1s);

  EXPECT_THAT(scene.room().heat(scene.now()).counts(), ElementsAre(0, 2, 1, 0, 0));
}

}  // namespace
}  // namespace plaza::world

#include "tests/world/scene.hpp"

namespace plaza::world {
namespace {

using testing::Contains;
using testing::Not;
using testing::SizeIs;

/// Ada has just set off from 0,0 to 7,0.
struct Edits : testing::Test {
  Scene scene{"........", "........"};
  PlayerId ada = scene.join_at({0, 0});

  Edits() {
    scene.click(ada, {7, 0});
    scene.wait(100ms);
    scene.inboxes()[ada].clear();
  }
};

TEST_F(Edits, AWallOnTheWayBringsOneReplacementWalk) {
  scene.block({4, 0});
  scene.finish_searches();
  scene.wait(10s);

  ASSERT_THAT(scene.got<Walked>(ada), SizeIs(1));
  EXPECT_THAT(tiles_of(scene.walk(ada)), Not(Contains(Tile{4, 0})));
  EXPECT_EQ(scene.goal(ada), (Tile{7, 0}));
}

TEST_F(Edits, AnEditElsewhereLeavesTheWalkAlone) {
  scene.block({4, 1});
  EXPECT_THAT(scene.searches(), IsEmpty());
}

TEST_F(Edits, ADearerTileIsWalkedRound) {
  scene.edit({{{4, 0}, 9}});
  scene.finish_searches();
  EXPECT_THAT(tiles_of(scene.walk(ada)), Not(Contains(Tile{4, 0})));
}

TEST_F(Edits, AWallThatADiagonalWouldBrushBreaksIt) {
  scene.click(ada, {2, 1});
  scene.block({2, 0});
  scene.finish_searches();
  EXPECT_THAT(tiles_of(scene.walk(ada)),
              ElementsAre(Tile{0, 0}, Tile{1, 0}, Tile{1, 1}, Tile{2, 1}));
}

TEST_F(Edits, ThePlayerHaltsOnlyIfTheWallComesBeforeTheSearch) {
  scene.block({4, 0});
  scene.wait(600ms);
  EXPECT_THAT(scene.got<Walked>(ada), IsEmpty());
  scene.wait(5s);
  EXPECT_EQ(scene.goal(ada), (Tile{3, 0}));

  scene.finish_searches();
  EXPECT_EQ(scene.goal(ada), (Tile{7, 0}));
  EXPECT_THAT(scene.got<Walked>(ada), SizeIs(2));
}

TEST_F(Edits, WithNoWayLeftThePlayerStops) {
  scene.edit({{{4, 0}, nav::blocked}, {{4, 1}, nav::blocked}});
  scene.finish_searches();
  scene.wait(10s);

  EXPECT_THAT(scene.got<Walked>(ada), SizeIs(1));
  EXPECT_EQ(scene.goal(ada), (Tile{1, 0}));
}

TEST_F(Edits, ASearchFromBeforeTheEditNeverLeadsThroughItsWall) {
  const auto request = scene.send(ada, protocol::Move{{6, 0}});
  scene.block({4, 0});
  scene.finish_searches();

  EXPECT_THAT(tiles_of(std::get<Walked>(scene.answer(ada, request)).walk),
              Not(Contains(Tile{4, 0})));
  EXPECT_THAT(scene.got<Walked>(ada), SizeIs(1));
}

TEST_F(Edits, OnlyAnEditThatCouldMatterRepeatsASearch) {
  scene.send(ada, protocol::Move{{6, 0}});
  scene.block({4, 1});
  scene.finish_search();
  EXPECT_THAT(scene.searches(), IsEmpty());

  scene.send(ada, protocol::Move{{5, 0}});
  scene.edit({{{4, 1}, 1}});
  scene.finish_search();
  EXPECT_THAT(scene.searches(), SizeIs(1));
}

TEST_F(Edits, AStreamOfThemDelaysNoClickForLongAndLeavesNoDearWalk) {
  scene.send(ada, protocol::Move{{6, 0}});
  for (int x = 1; scene.got<Walked>(ada).empty(); ++x) {
    scene.edit(
        {{{x, 1}, x < 6 ? 0.99 : 0.1}, {{3, 1}, x < 6 ? 1 : 0.1}, {{4, 1}, x < 6 ? 1 : 0.1}});
    scene.finish_search();
  }
  scene.finish_searches();
  EXPECT_THAT(tiles_of(scene.walk(ada)), Contains(Tile{3, 1}));
}

TEST_F(Edits, AStepIntoAWallOfANewMapIsFinished) {
  scene.reload({".@......", "........"});
  scene.finish_searches();
  EXPECT_FALSE(scene.got<Walked>(ada).back().placed);
  EXPECT_EQ(scene.goal(ada), (Tile{7, 0}));
}

TEST_F(Edits, AClickThatFailsLeavesTheBrokenWalkToBeMended) {
  const auto request = scene.send(ada, protocol::Move{{0, 1}});
  scene.edit({{{4, 0}, nav::blocked}, {{0, 1}, nav::blocked}});
  scene.finish_searches();

  EXPECT_EQ(scene.error(ada, request), ErrorCode::no_path);
  EXPECT_THAT(tiles_of(scene.walk(ada)), Not(Contains(Tile{4, 0})));
  EXPECT_EQ(scene.goal(ada), (Tile{7, 0}));
}

TEST(Halts, TheStepOffAWallIsChangedIfThatTileIsWalledUpToo) {
  Scene scene{".9..", "@.@@"};
  const auto ada = scene.join();
  scene.click(ada, {3, 0});
  scene.wait(100ms);
  scene.edit({{{1, 0}, nav::blocked}, {{2, 0}, nav::blocked}});
  scene.wait(2130ms);
  ASSERT_TRUE(scene.grid().walkable(scene.goal(ada)));
  scene.block(scene.goal(ada));
  scene.finish_searches();
  scene.wait(1s);
  EXPECT_TRUE(scene.grid().walkable(scene.goal(ada)));
}

TEST_F(Edits, TheStepInProgressKeepsItsTiming) {
  scene.edit({{{1, 0}, 50}, {{2, 0}, 1.5}});
  scene.finish_searches();
  EXPECT_EQ(scene.walk(ada).path[1], (protocol::WalkPoint{{1, 0}, 250ms}));
  EXPECT_EQ(scene.walk(ada).start, scene.now() - 100ms);
}

TEST_F(Edits, OneWhoIsSteppingIntoANewWallWalksOnFromIt) {
  scene.block({1, 0});
  scene.finish_searches();
  EXPECT_EQ(scene.walk(ada).path, (Path{{{0, 0}, 0ms}, {{7, 0}, 1750ms}}));
}

TEST_F(Edits, OneWhoStandsOnANewWallWalksOffIt) {
  scene.wait(10s);
  scene.block({7, 0});

  const auto walked = scene.got<Walked>(ada).back();
  EXPECT_EQ(walked.walk.path, (Path{{{7, 0}, 0ms}, {{6, 0}, 250ms}}));
  EXPECT_FALSE(walked.placed);
}

TEST_F(Edits, OneWhoIsWalledInIsPlaced) {
  scene.wait(10s);
  scene.edit({{{7, 0}, nav::blocked}, {{6, 0}, nav::blocked}, {{7, 1}, nav::blocked}});

  EXPECT_EQ(scene.got<Walked>(ada).back().placed, true);
  EXPECT_EQ(scene.walk(ada).path, (Path{{{6, 1}, 0ms}}));
}

TEST_F(Edits, AWalkGoesOnInAMapThatHasGrownToTheLeft) {
  scene.reload({"..........", ".........."}, {2, 0});
  EXPECT_EQ(scene.walk(ada).path, (Path{{{2, 0}, 0ms}, {{9, 0}, 1750ms}}));
  EXPECT_THAT(scene.got<Walked>(ada), IsEmpty());
}

TEST_F(Edits, OnlyThoseWhoseTileIsGoneAreMovedByANewMap) {
  const auto bo = scene.join_at({1, 1});
  scene.wait(10s);
  scene.reload({"....", "...."});

  EXPECT_EQ(scene.goal(bo), (Tile{1, 1}));
  EXPECT_EQ(scene.goal(ada), (Tile{3, 0}));
  EXPECT_EQ(scene.got<Walked>(bo).back().placed, true);
}

TEST_F(Edits, ANewSpeedHoldsFromTheNextStep) {
  scene.reload({"........", "........"}, {}, {.speed = 8});
  scene.finish_searches();
  EXPECT_EQ(scene.walk(ada).path, (Path{{{0, 0}, 0ms}, {{1, 0}, 250ms}, {{7, 0}, 1000ms}}));
}

}  // namespace
}  // namespace plaza::world

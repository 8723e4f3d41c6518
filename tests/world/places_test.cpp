#include "tests/world/scene.hpp"

namespace plaza::world {
namespace {

using protocol::Place;

Place gate(protocol::Area area) { return {.id = "gate", .tiles = {area}, .requirement = "staff"}; }

TEST(Places, EachGetsTheCheapestWayThatIsOpenToThem) {
  Scene scene{"...", "...", "..."};
  scene.set_places({gate({1, 0, 1, 2})});
  const auto [guest, staff] = std::pair{scene.join(), scene.join_at({0, 1})};
  scene.set_tags(staff, {"staff"});
  EXPECT_THAT(scene.click(staff, {2, 1}), ElementsAre(Tile{0, 1}, Tile{1, 1}, Tile{2, 1}));
  EXPECT_EQ(scene.click(guest, {2, 0}).size(), 7);
  EXPECT_NE(scene.click(guest, {1, 0}, true).back().x, 1);
}

TEST(Places, AGateThatClosesAheadIsWalkedRound) {
  Scene scene{".....", "....."};
  const auto ada = scene.join();
  scene.click(ada, {4, 0});
  scene.set_places({gate({3, 0, 1, 1})});
  scene.finish_searches();
  EXPECT_THAT(tiles_of(scene.walk(ada)), testing::Not(testing::Contains(Tile{3, 0})));
  EXPECT_EQ(scene.goal(ada), (Tile{4, 0}));
}

TEST(Places, WhoLosesTheTagIsWalkedOutOnTheSpawnsSideAndCannotTurnOnTheWay) {
  Scene scene{"......"};
  const auto ada = scene.join_at({4, 0});
  scene.set_tags(ada, {"staff"});
  scene.set_places({gate({1, 0, 4, 1})});
  scene.set_tags(ada, {});
  EXPECT_EQ(scene.goal(ada), (Tile{0, 0}));
  scene.wait(300ms);
  const auto move = scene.send(ada, protocol::Move{{5, 0}});
  scene.finish_searches();
  EXPECT_EQ(scene.error(ada, move), ErrorCode::no_path);
  scene.send(ada, protocol::Stop{});
  EXPECT_EQ(scene.goal(ada), (Tile{0, 0}));
}

TEST(Places, NobodyIsPutBehindAGateByAskingForATile) {
  Scene scene{"....."};
  scene.set_places({gate({2, 0, 1, 1})});
  for (const int x : {2, 4}) EXPECT_LT(scene.goal(scene.join_at({x, 0})).x, 2);
}

TEST(Places, ACapacityCountsThoseOnTheirWayAndLetsOthersPassButNotStop) {
  Scene scene{"......"};
  scene.set_places({{.id = "table", .tiles = {{2, 0, 2, 1}}, .capacity = 1}});
  const auto [ada, bo] = std::pair{scene.join(), scene.join()};
  scene.click(ada, {2, 0});
  EXPECT_EQ(scene.error(bo, scene.send(bo, protocol::Move{{3, 0}})), ErrorCode::no_path);
  EXPECT_EQ(scene.error(bo, scene.send(bo, protocol::Use{"table"})), ErrorCode::no_path);
  EXPECT_EQ(scene.click(ada, {3, 0}).back(), (Tile{3, 0}));

  scene.click(bo, {5, 0});
  scene.wait(100ms);
  scene.send(bo, protocol::Stop{});
  EXPECT_EQ(scene.goal(bo), (Tile{4, 0}));
  scene.leave(ada);
  EXPECT_EQ(scene.click(bo, {3, 0}).back(), (Tile{3, 0}));
}

TEST(Places, UseEndsBesideWhatCannotBeStoodOnUnlessAnotherWalkCallsItOff) {
  Scene scene{"....@"};
  scene.set_places({{.id = "sign", .tiles = {{4, 0, 1, 1}}, .text = "Hello"}});
  const auto ada = scene.join();
  scene.send(ada, protocol::Use{"sign"});
  scene.finish_searches();
  EXPECT_EQ(scene.goal(ada), (Tile{3, 0}));
  scene.click(ada, {3, 0});
  scene.wait(1s);
  EXPECT_THAT(scene.got<protocol::Used>(ada), IsEmpty());

  scene.send(ada, protocol::Use{"sign"});
  scene.finish_searches();
  scene.wait(0ms);
  EXPECT_EQ(scene.got<protocol::Used>(ada).size(), 1);
}

TEST(Places, TheStageIsHeardInQuietAreasAndNearbyTalkIsNot) {
  Scene scene{"..q"};
  scene.set_places({{.id = "stage", .tiles = {{0, 0, 1, 1}}, .stage = true}});
  const auto [actor, usher, inside] =
      std::tuple{scene.join(), scene.join_at({1, 0}), scene.join_at({2, 0})};
  scene.send(usher, protocol::Say{"Psst", true});
  scene.send(actor, protocol::Say{"Friends", true});
  const auto heard = scene.got<protocol::Said>(inside);
  ASSERT_EQ(heard.size(), 1);
  EXPECT_EQ(heard[0].line.stage, true);
}

TEST(Following, IsAnsweredByItsWalkEvenIfTheLeaderMovesOnDuringTheSearch) {
  Scene scene{"........"};
  const auto ada = scene.join();
  const auto leader = scene.join_at({4, 0});
  const auto follow = scene.send(ada, protocol::Follow{leader});
  scene.send(leader, protocol::Move{{7, 0}});
  scene.finish_search(1);
  scene.wait(1s);
  scene.finish_searches();
  EXPECT_EQ(std::get<Walked>(scene.answer(ada, follow)).walk.path.back().tile, (Tile{6, 0}));
}

TEST(Following, TwoWhoFollowEachOtherComeToRest) {
  Scene scene{"........", "........"};
  const auto [ada, bo] = std::pair{scene.join(), scene.join_at({7, 1})};
  scene.send(ada, protocol::Follow{bo});
  scene.send(bo, protocol::Follow{ada});
  for (int i = 0; i < 50; ++i) {
    scene.finish_searches();
    scene.wait(100ms);
  }
  EXPECT_EQ(scene.room().next_deadline(), std::nullopt);
  EXPECT_LE(std::abs(scene.goal(ada).x - scene.goal(bo).x), 1);
}

}  // namespace
}  // namespace plaza::world

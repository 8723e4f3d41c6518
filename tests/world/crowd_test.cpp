#include "tests/world/crowd_scene.hpp"

namespace plaza::world {
namespace {

TEST(Crowd, TwoWhoMeetInACorridorPassAtItsNiche) {
  CrowdScene scene{{"@@@@@@.@", "........", "@@@@@@@."}};
  const auto ada = scene.join_at({0, 1});
  const auto bo = scene.join_at({7, 2});
  scene.click(ada, {7, 1});
  EXPECT_THAT(scene.click(bo, {0, 1}), testing::Contains(Tile{6, 0}));
  EXPECT_TRUE(scene.waits(bo));
  EXPECT_GE(scene.closest(ada), 0.5);
}

TEST(Crowd, AGoalBehindSomeoneWhoStandsIsRefusedUnlessTheRoomIsOnlyPolite) {
  for (const auto crowd : {Crowd::solid, Crowd::polite}) {
    CrowdScene scene{{"....."}, crowd};
    const auto ada = scene.join();
    scene.join_at({2, 0});
    const auto move = scene.send(ada, protocol::Move{{4, 0}});
    scene.finish_searches();
    EXPECT_EQ(std::holds_alternative<Error>(scene.answer(ada, move)), crowd == Crowd::solid);
  }
}

TEST(Crowd, APoliteWalkGoesRoundWhereThatIsSoonDone) {
  CrowdScene scene{{".....", "....."}, Crowd::polite};
  const auto ada = scene.join();
  scene.join_at({2, 0});
  EXPECT_THAT(scene.click(ada, {4, 0}), testing::Not(testing::Contains(Tile{2, 0})));
}

TEST(Crowd, AStopOrAnArrivalMendsTheWalksThatItSpoils) {
  CrowdScene scene{{"........", "........"}};
  const auto behind = scene.join();
  const auto ahead = scene.join_at({2, 0});
  scene.click(ahead, {7, 0});
  scene.click(behind, {6, 0});
  scene.wait(100ms);
  scene.send(ahead, protocol::Stop{});
  scene.join_at({5, 0});
  EXPECT_EQ(scene.goal(behind), (Tile{6, 0}));
  EXPECT_GE(scene.closest(behind), 0.5);
}

TEST(Crowd, WhoeverStandsOnADoorStepsAsideForOneWhoWantsIt) {
  CrowdScene scene{{"....D", "....."}};
  const auto ada = scene.join();
  const auto plug = scene.join_at({4, 0});
  ASSERT_EQ(scene.goal(plug), (Tile{4, 0}));
  scene.click(ada, {4, 0});
  scene.wait(5s);
  ASSERT_EQ(scene.doors().size(), 1);
  EXPECT_EQ(scene.doors()[0].player, ada);
  EXPECT_GE(scene.closest(ada), 0.5);
}

TEST(Crowd, OneWhoWaitsForADoorToOpenIsNotMovedOffIt) {
  CrowdScene scene{{"....D", "....."}};
  const auto other = scene.join();
  scene.door_delay = 1s;
  const auto waiter = scene.join_at({3, 0});
  scene.click(waiter, {4, 0});
  scene.wait(700ms);
  ASSERT_TRUE(scene.doors().empty());
  scene.send(other, protocol::Move{{4, 0}});
  scene.finish_searches();
  scene.wait(5s);
  ASSERT_FALSE(scene.doors().empty());
  EXPECT_EQ(scene.doors()[0].player, waiter);
}

TEST(Crowd, TheNextGetsThroughADoorThatStaysShutForTheFirst) {
  CrowdScene scene{{"....D", "....."}};
  const auto second = scene.join();
  const auto first = scene.join_at({3, 0});
  scene.click(first, {4, 0});
  scene.click(second, {4, 0});
  scene.wait(5s);
  EXPECT_EQ(scene.doors().size(), 2);
  EXPECT_GE(scene.closest(first), 0.5);
}

TEST(Crowd, OneWhoseDoorIsWalledUpAsTheyReachItStepsOff) {
  CrowdScene scene{{"99D", "999"}};
  const auto ada = scene.join_at({1, 0});
  scene.click(ada, {2, 0});
  scene.wait(100ms);
  scene.block({2, 0});
  EXPECT_TRUE(scene.grid().walkable(scene.goal(ada)));
}

TEST(Crowd, ASlowStepOffANewWallHaltsThoseWhoWouldCrossItMeanwhile) {
  CrowdScene scene{{"........", "@.@@@@@@"}};
  const auto ada = scene.join_at({1, 1});
  scene.click(scene.join_at({7, 0}), {0, 0});
  scene.edit({{{1, 1}, nav::blocked}, {{1, 0}, 9}});
  ASSERT_EQ(scene.goal(ada), (Tile{1, 0}));
  EXPECT_GE(scene.closest(ada), 0.5);
}

TEST(Crowd, AnArrivalIsRefusedOnlyWhenNoTileNearIsFree) {
  CrowdScene scene{{"..@.."}};
  const auto ada = scene.join();
  EXPECT_EQ(scene.goal(scene.join()), (Tile{1, 0}));
  EXPECT_EQ(scene.join(), PlayerId::none);
  scene.leave(ada);
  EXPECT_EQ(scene.goal(scene.join()), (Tile{0, 0}));
}

TEST(Crowd, WhoeverStandsOnAnEntryStepsAsideAlsoIfTheOtherMustBackOff) {
  for (const Tile from : {Tile{0, 0}, Tile{2, 1}}) {
    CrowdScene scene{{".....", ".....", "@@E@@", "@@D@@"}};
    const auto plug = scene.join_at({2, 2});
    const auto ada = scene.join_at(from);
    scene.click(ada, {2, 3});
    scene.wait(5s);
    ASSERT_EQ(scene.doors().size(), 1);
    EXPECT_EQ(scene.doors()[0].player, ada);
    EXPECT_GE(scene.closest(plug), 0.5);
  }
}

TEST(Crowd, WhoeverStandsOnTheSpawnStepsAsideOnlyWhereThatHelps) {
  for (const bool nearest : {false, true}) {
    CrowdScene scene{{"....", ".@..", ".@.."}};
    const auto plug = scene.join();
    const auto ada = scene.join_at({0, 2});
    scene.click(ada, {0, 0}, true);
    EXPECT_EQ(scene.goal(plug), (Tile{0, 0}));
    EXPECT_EQ(scene.click(ada, {3, 0}, nearest).back(), (Tile{3, 0}));
    EXPECT_GE(scene.closest(ada), 0.5);
  }
}

}  // namespace
}  // namespace plaza::world

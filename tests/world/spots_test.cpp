#include "tests/world/scene.hpp"

namespace plaza::world {
namespace {

TEST(Spots, ArrivalsSpreadRoundTheSpawnButNotThroughWallsOrOntoDoors) {
  Scene scene{".@.", "D@.", "..."};
  EXPECT_EQ(scene.goal(scene.join()), (Tile{0, 0}));
  EXPECT_EQ(scene.goal(scene.join()), (Tile{0, 2}));
  EXPECT_EQ(scene.goal(scene.join()), (Tile{1, 2}));
}

TEST(Spots, ARoomWithNoFreeTileStillLetsPeopleIn) {
  Scene scene{".@"};
  scene.join();
  EXPECT_EQ(scene.goal(scene.join()), (Tile{0, 0}));
}

TEST(Spots, NamingATileGetsNobodyOntoAnIsland) {
  Scene scene{"...@."};
  EXPECT_EQ(scene.goal(scene.join_at({2, 0})), (Tile{2, 0}));
  EXPECT_EQ(scene.goal(scene.join_at({4, 0})), (Tile{0, 0}));
  EXPECT_EQ(scene.goal(scene.join_at({99, -1})), (Tile{1, 0}));
}

TEST(Spots, PlayersShareAGoalUnlessTheRoomSpreadsThem) {
  for (const bool spread : {false, true}) {
    Scene scene{{"......"}, {.spread = spread}};
    scene.join_at({4, 0});
    EXPECT_EQ(scene.click(scene.join_at({0, 0}), {4, 0}).back(), (Tile{spread ? 3 : 4, 0}));
  }
}

TEST(Spots, ACrowdThatClicksOnOneWallSpreadsBeforeIt) {
  Scene scene{{"......@"}, {.spread = true}};
  const auto ada = scene.join_at({0, 0});
  const auto bo = scene.join_at({1, 0});
  EXPECT_EQ(scene.click(ada, {6, 0}, true).back(), (Tile{5, 0}));
  EXPECT_EQ(scene.click(bo, {6, 0}, true).back(), (Tile{4, 0}));
}

}  // namespace
}  // namespace plaza::world

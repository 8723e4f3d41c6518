#include "tests/world/scene.hpp"

namespace plaza::world {
namespace {

TEST(Seats, AWalkThatEndsOnOneSitsFacingItsWay) {
  Scene scene{"..S."};
  const auto ada = scene.join_at({0, 0});
  scene.click(ada, {2, 0});
  EXPECT_EQ(scene.walk(ada).sits, (Tile{0, 1}));

  scene.click(ada, {3, 0});
  EXPECT_EQ(scene.walk(ada).sits, std::nullopt);
}

TEST(Seats, OfTwoWhoRaceOneSitsAndTheOtherStopsBeside) {
  Scene scene{"...S..."};
  const auto ada = scene.join_at({0, 0});
  const auto bo = scene.join_at({6, 0});
  scene.send(ada, protocol::Move{{3, 0}});
  scene.send(bo, protocol::Move{{3, 0}});
  scene.finish_searches();

  EXPECT_TRUE(scene.walk(ada).sits);
  EXPECT_FALSE(scene.walk(bo).sits);
  EXPECT_EQ(scene.goal(bo), (Tile{4, 0}));
}

TEST(Seats, OneIsFreeAgainWhenItsSitterTurnsAwayOrLeaves) {
  Scene scene{"...S..."};
  const auto ada = scene.join_at({0, 0});
  const auto bo = scene.join_at({6, 0});
  scene.click(ada, {3, 0});
  scene.click(ada, {0, 0});
  EXPECT_EQ(scene.click(bo, {3, 0}).back(), (Tile{3, 0}));
  scene.leave(bo);
  EXPECT_EQ(scene.click(ada, {3, 0}).back(), (Tile{3, 0}));
}

TEST(Seats, APasserByWhoStopsThereTakesItFromNobody) {
  Scene scene{".S.."};
  const auto ada = scene.join_at({1, 0});
  const auto bo = scene.join_at({0, 0});
  scene.click(bo, {3, 0});
  scene.send(bo, protocol::Stop{});
  scene.send(ada, protocol::Stop{});

  EXPECT_TRUE(scene.walk(ada).sits);
  EXPECT_FALSE(scene.walk(bo).sits);
}

}  // namespace
}  // namespace plaza::world

#include "tests/world/scene.hpp"

namespace plaza::world {
namespace {

TEST(Sight, APasserByEntersBeforeTheViewAndLeavesAfterIt) {
  Scene scene{std::string(100, '.')};
  const auto watcher = scene.join_at({50, 0}, 5);
  const auto walker = scene.join_at({0, 0});
  scene.click(walker, {99, 0});
  EXPECT_EQ(scene.inboxes()[watcher].size(), 1) << "only the welcome";

  scene.wait(43 * 250ms);
  ASSERT_EQ(scene.got<protocol::Entered>(watcher).size(), 1);
  EXPECT_EQ(scene.got<protocol::Entered>(watcher)[0].player.walk.path, scene.walk(walker).path);
  scene.wait(13 * 250ms);
  EXPECT_THAT(scene.got<protocol::Left>(watcher), IsEmpty());
  scene.wait(1min);
  EXPECT_EQ(scene.got<protocol::Left>(watcher).at(0).reason, protocol::LeaveReason::out_of_sight);
}

TEST(Sight, InASmallRoomEveryoneSeesAll) {
  Scene scene{std::string(20, '.')};
  EXPECT_EQ(scene.got<protocol::Welcome>(scene.join_at({0, 0}, 24))[0].sight, std::nullopt);
}

TEST(Sight, ChatToTheRoomReachesThoseOutOfSight) {
  Scene scene{std::string(100, '.')};
  const auto watcher = scene.join_at({99, 0}, 5);
  scene.send(scene.join_at({0, 0}), protocol::Say{"hello"});
  EXPECT_EQ(scene.got<protocol::Said>(watcher).size(), 1);
}

TEST(Sight, WithoutWatchersAWalkSetsNoDeadline) {
  Scene scene{std::string(100, '.')};
  const auto watcher = scene.join_at({99, 0}, 5);
  scene.click(scene.join_at({0, 0}), {50, 0});
  EXPECT_TRUE(scene.room().next_deadline());
  scene.leave(watcher);
  EXPECT_FALSE(scene.room().next_deadline());
}

TEST(Sight, WhoeverWasToldThatTheySeeEveryoneGetsEachWalkOnce) {
  Scene scene{std::vector<std::string>(64, std::string(64, '.')), {}};
  scene.edit({{{9, 9}, 0.1}});
  const auto first = scene.join_at({0, 0}, 48);
  scene.edit({{{9, 9}, 1}});
  const auto second = scene.join_at({1, 0}, 48);
  ASSERT_FALSE(scene.got<protocol::Welcome>(first).at(0).sight);
  ASSERT_TRUE(scene.got<protocol::Welcome>(second).at(0).sight);

  scene.click(second, {5, 5});
  EXPECT_EQ(scene.got<Walked>(first).size(), 1);
}

}  // namespace
}  // namespace plaza::world

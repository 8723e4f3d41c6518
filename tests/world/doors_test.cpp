#include "tests/world/scene.hpp"

namespace plaza::world {
namespace {

TEST(Doors, OneOpensWhenAWalkEndsOnIt) {
  Scene scene{"..D."};
  const auto ada = scene.join_at({0, 0});
  scene.click(ada, {2, 0});
  EXPECT_EQ(scene.room().next_deadline(), scene.now() + 500ms);
  scene.wait(499ms);
  EXPECT_THAT(scene.doors(), IsEmpty());
  scene.wait(10s);

  ASSERT_EQ(scene.doors().size(), 1);
  EXPECT_EQ(scene.doors()[0].destination, (Destination{"next", "gate"}));
  EXPECT_EQ(scene.room().next_deadline(), std::nullopt);
}

TEST(Doors, PassingOverOrTurningAwayLeadsNowhere) {
  Scene scene{"..D."};
  const auto ada = scene.join_at({0, 0});
  scene.click(ada, {2, 0});
  scene.wait(300ms);
  scene.click(ada, {3, 0});
  scene.wait(10s);
  EXPECT_THAT(scene.doors(), IsEmpty());
}

TEST(Doors, ArrivingOnOneDoesNotBounceBackButAClickOnItOpensIt) {
  Scene scene{"..D."};
  const auto ada = scene.join({.entry = "Door"});
  scene.send(ada, protocol::Stop{});
  scene.wait(10s);
  EXPECT_EQ(scene.goal(ada), (Tile{2, 0}));
  EXPECT_THAT(scene.doors(), IsEmpty());

  scene.click(ada, {2, 0});
  scene.wait(0ms);
  EXPECT_EQ(scene.doors().size(), 1);
}

TEST(Doors, ADetourStillLeadsThrough) {
  Scene scene{"....D", "....."};
  scene.click(scene.join_at({0, 0}), {4, 0});
  scene.block({3, 0});
  scene.finish_searches();
  scene.wait(10s);
  EXPECT_EQ(scene.doors().size(), 1);
}

}  // namespace
}  // namespace plaza::world

#include "tests/world/trajectories.hpp"

namespace plaza::world {
namespace {

class CrowdScene : public Scene {
 public:
  explicit CrowdScene(const std::vector<std::string>& rows, Crowd crowd = Crowd::solid)
      : Scene{rows, {.crowd = crowd}} {}

  /// By what this player has been told, with all walks as they are now.
  [[nodiscard]] double closest(PlayerId observer) {
    Trajectories trajectories;
    for (const auto& event : inboxes().at(observer)) trajectories.take(event.body, now());
    std::string where;
    return trajectories.closest(where);
  }

  [[nodiscard]] bool waits(PlayerId id) const {
    const auto path = walk(id).path;
    return std::ranges::adjacent_find(path, {}, &protocol::WalkPoint::tile) != path.end();
  }
};

TEST(Crowd, TwoWhoMeetInACorridorPassAtItsNiche) {
  CrowdScene scene{{"@@@@@@.@", "........", "@@@@@@@."}};
  const auto ada = scene.join_at({0, 1});
  const auto bo = scene.join_at({7, 2});
  scene.click(ada, {7, 1});
  EXPECT_THAT(scene.click(bo, {0, 1}), testing::Contains(Tile{6, 0}));
  EXPECT_TRUE(scene.waits(bo));
  EXPECT_GE(scene.closest(ada), 0.5);
}

TEST(Crowd, TwoWhoStandInACorridorPassWhereverItHasANiche) {
  constexpr int length = 10;
  for (int niche = 1; niche < length - 1; ++niche) {
    std::vector<std::string> rows{std::string(length, '.'), std::string(length, '@')};
    rows[1][niche] = '.';
    for (const auto& [adas_goal, bos_goal] : {std::pair{9, 0}, {6, 3}, {7, 3}, {6, 2}}) {
      for (const bool nearest : {false, true}) {
        if (nearest && (adas_goal == 6 || bos_goal == 3)) continue;
        SCOPED_TRACE(testing::Message() << niche << ' ' << adas_goal << bos_goal << nearest);
        CrowdScene scene{rows};
        const auto ada = scene.join_at({3, 0});
        const auto bo = scene.join_at({6, 0});
        scene.send(ada, protocol::Move{{adas_goal, 0}, nearest});
        scene.finish_searches();
        scene.wait(niche * 100ms);
        scene.click(bo, {bos_goal, 0}, nearest);
        EXPECT_EQ(scene.goal(ada), (Tile{adas_goal, 0}));
        EXPECT_EQ(scene.goal(bo), (Tile{bos_goal, 0}));
        EXPECT_GE(scene.closest(ada), 0.5);
      }
    }
  }
}

TEST(Crowd, OneWhomAnotherHaltsInACorridorGoesOnWhenThatOneWantsPast) {
  CrowdScene scene{{"..........", "@@@@.@@@@@"}};
  const auto ada = scene.join();
  scene.click(ada, {9, 0});
  scene.wait(600ms);
  const auto bo = scene.join_at({7, 0});
  ASSERT_NE(scene.goal(ada), (Tile{9, 0}));
  scene.wait(1s);
  scene.click(bo, {0, 0});
  EXPECT_EQ(scene.goal(ada), (Tile{9, 0}));
  EXPECT_EQ(scene.goal(bo), (Tile{0, 0}));
  EXPECT_GE(scene.closest(ada), 0.5);
}

TEST(Crowd, NobodyIsMovedForAWishThatIsOverOrCannotBeMet) {
  enum class Then { nothing, waits, stops };
  for (const auto then : {Then::nothing, Then::waits, Then::stops}) {
    CrowdScene scene{{"........", then == Then::nothing ? "@@@@@@@@" : "@@@@.@@@"}};
    const auto ada = scene.join_at({2, 0});
    const auto bo = scene.join_at({5, 0});
    scene.send(ada, protocol::Move{{7, 0}});
    scene.finish_searches();
    if (then == Then::waits) scene.wait(11s);
    if (then == Then::stops) scene.send(ada, protocol::Stop{});
    const auto move = scene.send(bo, protocol::Move{{0, 0}});
    scene.finish_searches();
    EXPECT_TRUE(std::holds_alternative<Error>(scene.answer(bo, move)));
    EXPECT_EQ(scene.goal(ada), (Tile{2, 0}));
  }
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

#include "tests/support/generated_grids.hpp"
#include "tests/world/crowd_scene.hpp"

namespace plaza::world {
namespace {

TEST(Passing, TwoWhoStandInACorridorPassWhereverItHasANiche) {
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

TEST(Passing, TwoChangePlacesInARing) {
  CrowdScene scene{{"...", ".@.", "..."}};
  const auto ada = scene.join_at({0, 2});
  const auto bo = scene.join_at({2, 0});
  scene.send(ada, protocol::Move{{2, 0}});
  scene.finish_searches();
  scene.click(bo, {0, 2});
  EXPECT_EQ(scene.goal(ada), (Tile{2, 0}));
  EXPECT_GE(scene.closest(ada), 0.5);
}

TEST(Passing, OneWhomAnotherHaltsInACorridorGoesOnWhenThatOneWantsPast) {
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

const std::vector<std::string> corridor{"............", "@@@@@.@@@@@@"};

TEST(Passing, TheNicheIsTheNearestToEither) {
  CrowdScene scene{{"..............", "@.@@@@@@@@@.@@"}};
  const auto ada = scene.join_at({5, 0});
  const auto bo = scene.join_at({10, 0});
  scene.send(ada, protocol::Move{{13, 0}});
  scene.finish_searches();
  EXPECT_THAT(scene.click(bo, {3, 0}), testing::Contains(Tile{11, 1}));
  EXPECT_EQ(tiles_of(scene.walk(ada)).size(), 9);
}

TEST(Passing, OneWhoWantsOnlyTheNearestTilePassesAsFarAsAThird) {
  CrowdScene scene{corridor};
  const auto ada = scene.join_at({3, 0});
  const auto bo = scene.join_at({7, 0});
  scene.join_at({10, 0});
  scene.click(ada, {11, 0}, true);
  scene.wait(2s);
  EXPECT_EQ(scene.click(bo, {0, 0}, true).back(), (Tile{0, 0}));
  EXPECT_EQ(scene.goal(ada), (Tile{9, 0}));
}

void let_pass(Scene& scene, Millis time) {
  for (scene.finish_searches(); time > 0ms; scene.finish_searches(), time -= 100ms)
    scene.wait(100ms);
}

TEST(Passing, AFollowerGetsByHoweverLongTheWayWasBarred) {
  for (const bool leaves : {false, true}) {
    CrowdScene scene{corridor};
    const auto ada = scene.join_at({3, 0});
    const auto bo = scene.join_at({7, 0});
    scene.send(ada, protocol::Follow{scene.join_at({11, 0})});
    let_pass(scene, 30s);
    ASSERT_EQ(scene.goal(ada), (Tile{6, 0}));
    leaves ? scene.leave(bo) : void(scene.click(bo, {0, 0}));
    let_pass(scene, 5s);
    EXPECT_EQ(scene.goal(ada), (Tile{10, 0}));
    const auto walks = scene.got<Walked>(ada).size();
    let_pass(scene, 5s);
    EXPECT_EQ(scene.got<Walked>(ada).size(), walks);
  }
}

TEST(Passing, FollowersWhoAreHeldUpComeToRestAndSayNothingNew) {
  CrowdScene scene{{".........", "@@@@@@@@@", "........."}};
  const auto [ada, bo] = std::pair{scene.join_at({2, 0}), scene.join_at({6, 0})};
  scene.join_at({4, 0});
  scene.send(ada, protocol::Follow{bo});
  scene.send(bo, protocol::Follow{ada});
  let_pass(scene, 5s);
  EXPECT_EQ(scene.room().next_deadline(), std::nullopt);

  const auto walks = scene.got<Walked>(ada).size();
  scene.command(protocol::Put{scene.join_at({0, 0}), Tile{5, 2}});
  let_pass(scene, 5s);
  EXPECT_EQ(scene.got<Walked>(ada).size(), walks + 1);
}

TEST(Passing, AFollowerWhoPassedOnlyAsFarAsAThirdGoesOnWhenThatOneLeaves) {
  CrowdScene scene{corridor};
  const auto ada = scene.join_at({1, 0});
  const auto [bo, third] = std::pair{scene.join_at({4, 0}), scene.join_at({8, 0})};
  scene.send(ada, protocol::Follow{scene.join_at({11, 0})});
  let_pass(scene, 3s);
  scene.click(bo, {0, 0});
  let_pass(scene, 6s);
  ASSERT_EQ(scene.goal(ada), (Tile{7, 0}));
  scene.leave(third);
  let_pass(scene, 3s);
  EXPECT_EQ(scene.goal(ada), (Tile{10, 0}));
}

TEST(Passing, AnEditMeanwhileStopsNeither) {
  for (int x = 1; x < 11; ++x) {
    SCOPED_TRACE(x);
    CrowdScene scene{corridor};
    const auto ada = scene.join_at({8, 0});
    const auto bo = scene.join_at({9, 0});
    scene.send(ada, protocol::Move{{11, 0}});
    scene.finish_searches();
    scene.click(bo, {0, 0});
    scene.wait(40ms);
    scene.edit({{{x, 0}, 1.5}});
    scene.finish_searches();
    EXPECT_EQ(scene.goal(ada), (Tile{11, 0}));
    EXPECT_EQ(scene.goal(bo), (Tile{0, 0}));
    EXPECT_GE(scene.closest(ada), 0.5);
  }
}

TEST(Passing, ANewSpeedMeanwhileStopsNeither) {
  for (const double speed : {2.0, 3.5, 9.0}) {
    for (const int changed : {0, 1}) {
      CrowdScene scene{corridor};
      const std::array ids{scene.join_at({8, 0}), scene.join_at({9, 0})};
      scene.send(ids[0], protocol::Move{{11, 0}});
      scene.finish_searches();
      scene.click(ids[1], {0, 0});
      scene.wait(40ms);
      scene.command(
          protocol::Set{.player = ids.at(changed), .speed = {.given = true, .value = speed}});
      scene.finish_searches();
      EXPECT_EQ(scene.goal(ids[0]), (Tile{11, 0})) << speed << ' ' << changed;
      EXPECT_EQ(scene.goal(ids[1]), (Tile{0, 0}));
    }
  }
}

TEST(Passing, ARefusedJourneyTakesNobodyThroughItsFirstDoor) {
  CrowdScene scene{{"...........D", corridor[1]}};
  const auto ada = scene.join_at({3, 0});
  const auto bo = scene.join_at({7, 0});
  const auto journey = scene.send(ada, protocol::Move{.to = {1, 1}, .room = "far"});
  const auto ticket = scene.routes().at(0).ticket;
  scene.take(scene.room().routed(scene.now(), ada, ticket, Leg{Tile{11, 0}}));
  scene.finish_searches();
  ASSERT_EQ(scene.error(ada, journey), ErrorCode::no_path);
  scene.send(bo, protocol::Move{{0, 0}});
  scene.finish_searches();
  EXPECT_EQ(scene.goal(ada), (Tile{3, 0}));
}

TEST(Passing, NobodyIsMovedForAWishThatIsOverOrCannotBeMet) {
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

constexpr std::array<Tile, 4> straight_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Winding corridors of mixed factors, dug from the top left.
struct Burrow {
  static constexpr int side = 9;

  explicit Burrow(tests::Dice& dice) {
    Tile at;
    for (int turns = dice.between(2, 7); turns > 0; --turns) {
      if (dice.chance(30)) at = dice.one_of(tiles);
      const Tile step = dice.one_of(straight_steps);
      for (int steps = dice.between(1, 6); steps > 0; --steps) {
        at = {std::clamp(at.x + step.x, 0, side - 1), std::clamp(at.y + step.y, 0, side - 1)};
        if (is_open(at)) continue;
        rows[at.y][at.x] = dice.chance(20) ? '3' : '.';
        tiles.push_back(at);
      }
    }
    rows[0][0] = '.';
  }

  [[nodiscard]] bool is_open(Tile tile) const { return std::ranges::count(tiles, tile) > 0; }

  /// By trying every way in which two can take single steps in turn.
  [[nodiscard]] bool lets_two_get(std::array<Tile, 2> from, std::array<Tile, 2> to) const {
    std::vector reached{from};
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const int mover : {0, 1}) {
        for (const Tile step : straight_steps) {
          auto pair = reached[next];
          auto& tile = pair.at(mover);
          tile = {tile.x + step.x, tile.y + step.y};
          if (is_open(tile) && pair[0] != pair[1] && std::ranges::count(reached, pair) == 0)
            reached.push_back(pair);
        }
      }
    }
    return std::ranges::count(reached, to) > 0;
  }

  std::vector<std::string> rows{side, std::string(side, '@')};
  std::vector<Tile> tiles{{0, 0}};
};

TEST(Passing, TwoWhoBarEachOtherPassWheneverThatIsPossible) {
  std::array<int, 2> standoffs{};
  for (unsigned seed = 0; seed < 4000; ++seed) {
    SCOPED_TRACE(seed);
    tests::Dice dice{seed};
    const Burrow burrow{dice};
    const auto some_tile = [&] { return dice.one_of(burrow.tiles); };
    const std::array from{some_tile(), some_tile()};
    const std::array to{some_tile(), some_tile()};
    // Whoever stands on the spawn is moved for another reason.
    if (from[0] == from[1] || to[0] == to[1] || std::ranges::count(from, Tile{}) > 0) continue;
    const auto arrives = [&](std::initializer_list<int> clickers) {
      CrowdScene scene{burrow.rows};
      const std::array ids{scene.join_at(from[0]), scene.join_at(from[1])};
      for (const int who : clickers) {
        scene.send(ids.at(who), protocol::Move{to.at(who)});
        scene.finish_searches();
      }
      EXPECT_GE(scene.closest(ids[0]), 0.5);
      return std::ranges::all_of(clickers,
                                 [&](int who) { return scene.goal(ids.at(who)) == to.at(who); });
    };
    if (arrives({0}) || arrives({1})) continue;
    const bool is_possible = burrow.lets_two_get(from, to);
    ++standoffs.at(is_possible ? 1 : 0);
    ASSERT_EQ(arrives({0, 1}), is_possible)
        << testing::PrintToString(std::tie(burrow.rows, from, to));
  }
  EXPECT_THAT(standoffs, testing::Each(testing::Gt(30)));
}

}  // namespace
}  // namespace plaza::world

// What each fault does to a cluster, on the simulation's clock.

#include <gmock/gmock.h>

#include "sim/world/maps.hpp"
#include "sim/world/scene.hpp"
#include "store/sql/query.hpp"

namespace plaza::cluster {
namespace {

using namespace std::chrono_literals;
using Health = sim::Database::Health;
using protocol::Join;

/// The hall is node 0's, and the garden node 1's.
struct ThreeNodes : testing::Test {
  sim::Scene scene{3, {{"cluster.lease_seconds", "10"}}};
  sim::Guest& ada = scene.join({.room = "hall"}, 0);
  sim::Guest& bo = scene.join({.room = "garden"}, 1);

  void cut_off(unsigned machine) {
    for (unsigned other = 0; other < 3; ++other) scene.network.cut(machine, other);
    scene.machines[machine].cut_from_database(true);
  }
};

TEST_F(ThreeNodes, AFrozenNodeHoldsUpNobodyAndWhatWasRefusedDoesNotHappenLater) {
  scene.machines[1].freeze(6s);
  const auto start = scene.scheduler.now();
  const auto grant =
      scene.begin_order("PUT", "/api/people/" + bo.person() + "/role", R"({"role":"admin"})");
  EXPECT_EQ(ada.refusal(protocol::Visit{"garden"}), ErrorCode::unavailable);
  EXPECT_EQ(ada.refusal(protocol::Move{{6, 4}}), std::nullopt);
  EXPECT_LT(scene.scheduler.now() - start, 5s);

  scene.run_for(20s);
  EXPECT_EQ(*grant, 503);
  EXPECT_EQ(ada.welcome().room.id, "hall");
  EXPECT_TRUE(bo.socket->is_open());
  EXPECT_THAT(bo.all<protocol::Changed>(), testing::IsEmpty());
  EXPECT_THAT(bo.all<protocol::Entered>(), testing::IsEmpty());
}

TEST_F(ThreeNodes, AnEmptyRoomKeepsItsGameForABackEndThatComesBackThroughAnyNode) {
  ASSERT_EQ(scene.order("POST", "/api/rooms", R"({"template":"hall","id":"arena"})"), 201);
  const protocol::Control control{"arena", std::string{sim::admin_token}};
  const protocol::Data data{{"round", {"3"}}};
  auto* back_end = &scene.connect(0);
  ASSERT_EQ(back_end->refusal(control), std::nullopt);
  ASSERT_EQ(back_end->refusal(protocol::Set{.data = data}), std::nullopt);

  for (const unsigned machine : {0, 2}) {
    back_end->socket->hang_up(false);
    scene.run_for(30s);
    back_end = &scene.connect(machine);
    ASSERT_EQ(back_end->refusal(control), std::nullopt);
    EXPECT_EQ(back_end->welcome().data, data);
  }
}

TEST_F(ThreeNodes, ARecallRightAfterASplitMissesNobody) {
  std::vector guests{&ada};
  for (unsigned more = 0; more < 8; ++more)
    guests.push_back(&scene.join({.room = "hall"}, more % 3));
  ASSERT_EQ(scene.order("POST", "/api/rooms/hall/split", R"({"template":"hall","groups":3})"), 201);
  ASSERT_EQ(scene.order("POST", "/api/rooms/hall/recall"), 200);
  scene.run_for(5s);
  for (const auto* guest : guests) {
    EXPECT_EQ(guest->all<protocol::Welcome>().size(), 3);
    EXPECT_EQ(guest->welcome().room.id, "hall");
  }
}

TEST_F(ThreeNodes, AJoinThatWasHeldUpDoesNotCloseANewerSocket) {
  const Join join{.token = ada.welcome().token};
  auto& stale = scene.connect(2);
  scene.network.cut(0, 2);
  stale.send(join);
  scene.run_for(1500ms);
  auto& fresh = scene.join(join, 1);
  scene.network.mend();
  EXPECT_EQ(stale.await_close(), CloseCode::replaced);
  EXPECT_EQ(fresh.refusal(protocol::Ping{}), std::nullopt);
}

TEST_F(ThreeNodes, AClientWhoseNextRoomCannotReachItsGatewayIsSentAwayToResume) {
  auto& cy = scene.join({.room = "hall"}, 2);
  scene.network.cut(1, 2);
  scene.network.reset(1, 2);
  scene.run_for(1s);
  cy.send(protocol::Visit{"garden"});
  EXPECT_EQ(cy.await_close(), CloseCode::restart);
  EXPECT_EQ(scene.join({.resume = cy.welcome().resume}).player(), cy.player());
}

TEST_F(ThreeNodes, ABanOnAnAddressThatDiesWithItsNodeIsGoneFromTheOthersToo) {
  auto& eve = scene.join({.room = "garden"}, 1, "203.0.113.9");
  scene.run_for(5s);
  scene.machines[1].cut_from_database(true);
  ASSERT_EQ(scene.order("POST", "/api/people/" + eve.person() + "/sanctions",
                        R"({"action":"ban","by_address":true})", 1),
            202);
  const auto neighbour_tries = [&] {
    return scene.connect(0, "203.0.113.9").refusal(Join{.name = "Cy"});
  };
  EXPECT_EQ(neighbour_tries(), ErrorCode::banned);
  scene.machines[1].kill();
  scene.run_for(30s);
  EXPECT_EQ(neighbour_tries(), std::nullopt);
}

TEST(HandOver, OneThatIsRefusedClosesTheSocketWheneverTheOldNodeDies) {
  constexpr nav::Tile door_to_garden{2, 0};
  for (Millis wait{}; wait < 60ms; wait += 2ms) {
    sim::Scene scene{3, {{"limits.room_players", "2"}}};
    scene.join({.room = "garden"}, 1);
    scene.join({.room = "hall"}, 0);
    auto& cy = scene.join({.room = "hall"}, 2);
    const auto walk = std::get<protocol::Walked>(cy.ask(protocol::Move{door_to_garden})).walk;
    const auto run_to = [&](Millis after_the_walk) {
      const auto end = walk.start + walk.path.back().after_start;
      scene.run_for(end + after_the_walk - scene.scheduler.now());
    };
    // So that the hall's node needn't ask the store where the garden is.
    ASSERT_EQ(scene.order("GET", "/api/rooms/garden/grid"), 200);

    // The last space is taken after Cy is admitted, and before Cy arrives.
    run_to(-1ms);
    scene.database.stall_once = 500ms;
    run_to(100ms);
    scene.join({.room = "garden"}, 1);
    run_to(500ms + wait);
    scene.network.cut(0, 1);
    scene.run_for(100ms);
    scene.machines[0].kill();
    ASSERT_EQ(cy.await_close(), CloseCode::restart) << wait.count();
  }
}

TEST(HandOver, OneThatFailsLeavesASessionThatEndsInTime) {
  // Sessions are renewed every ten seconds, and one of these falls in the middle of it.
  for (const auto wait : {2s, 4s, 6s, 8s, 10s}) {
    sim::Scene scene{3, {{"cluster.lease_seconds", "60"}, {"resume.seconds", "10"}}};
    scene.join({.room = "hall"}, 0);
    scene.join({.room = "garden"}, 1);
    auto& cy = scene.join({.room = "hall"}, 2);
    scene.run_for(wait);
    scene.network.cut(1, 2);
    scene.network.reset(1, 2);
    cy.send(protocol::Visit{"garden"});
    EXPECT_EQ(cy.await_close(), CloseCode::restart);
    scene.network.mend();
    scene.run_for(20s);
    EXPECT_EQ(scene.connect().refusal(Join{.resume = cy.welcome().resume}), ErrorCode::bad_token);
  }
}

TEST_F(ThreeNodes, ALostLeaseKeepsBlocksAndLosesOnlyUnstoredChat) {
  ada.ask(protocol::Say{"Stored"});
  ASSERT_EQ(ada.refusal(protocol::Block{bo.player(), true}), std::nullopt);
  scene.run_for(1s);
  cut_off(0);
  ada.ask(protocol::Say{"Unstored"});
  scene.run_for(15s);
  scene.network.mend();
  scene.machines[0].cut_from_database(false);
  EXPECT_EQ(ada.await_close(), CloseCode::restart);

  bo.ask(protocol::Visit{"hall"});
  const auto welcome = scene.join({.resume = ada.welcome().resume}, 2).welcome();
  EXPECT_EQ(welcome.you, ada.player());
  EXPECT_THAT(welcome.blocked, testing::ElementsAre(bo.player()));
  ASSERT_EQ(welcome.history.size(), 1U);
  EXPECT_EQ(welcome.history[0].text, "Stored");
}

TEST_F(ThreeNodes, AfterAnOutageOfTheDatabaseEveryNodeHasALeasesTimeToRenew) {
  scene.run_for(30s);
  scene.database.health = Health::down;
  scene.machines[1].cut_from_database(true);
  scene.run_for(1min);
  EXPECT_EQ(ada.refusal(protocol::Move{{6, 4}}), std::nullopt);
  scene.database.health = Health::working;
  scene.run_for(7s);
  scene.machines[1].cut_from_database(false);
  scene.run_for(1min);
  EXPECT_TRUE(ada.socket->is_open());
  EXPECT_TRUE(bo.socket->is_open());
}

TEST_F(ThreeNodes, ARemovedRoomsPeopleTryAgainIfTheDefaultRoomIsOutOfReach) {
  ASSERT_EQ(scene.order("PUT", "/api/rooms/den", sim::upload_json(""), 2), 201);
  auto& cy = scene.join({.room = "den"}, 2);
  scene.machines[0].freeze(9s);
  EXPECT_EQ(scene.order("DELETE", "/api/rooms/den", "", 2), 204);
  EXPECT_EQ(cy.await_close(), CloseCode::restart);
}

TEST_F(ThreeNodes, ANodeGivesNoIdAgainAfterTheDatabaseHasLostItsLastWrites) {
  // Back to before this node's block, whichever of the three that was.
  store::sql::run(scene.database.direct(), "UPDATE counters SET value = $1",
                  number_of(ada.player()) - 1);
  std::set<PlayerId> ids{ada.player()};
  for (int count = 0; count < 4200; ++count) {
    auto& guest = scene.join({}, 0, "address " + std::to_string(count));
    ASSERT_TRUE(ids.insert(guest.player()).second) << count;
    guest.socket->hang_up(true);
  }
}

TEST_F(ThreeNodes, NothingIsClaimedForARoomThatDoesNotExist) {
  EXPECT_EQ(scene.call(scene.machines[2], "GET", "/api/rooms/nope/grid", "").status, 404);
  EXPECT_EQ(ada.refusal(protocol::Visit{"nope"}), ErrorCode::no_room);
  EXPECT_THAT(store::sql::select<int>(scene.database.direct(),
                                      "SELECT 1 FROM claims WHERE subject = 'nope'"),
              testing::IsEmpty());
}

}  // namespace
}  // namespace plaza::cluster

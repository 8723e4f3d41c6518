#include <gmock/gmock.h>

#include "sim/world/scene.hpp"

namespace plaza::people {
namespace {

using namespace std::chrono_literals;
using Health = sim::Database::Health;
using protocol::Join;
using protocol::Role;
using sim::Scene;

TEST(People, JoinsAtOneMomentMakeOnePlayer) {
  Scene scene;
  auto& watcher = scene.join();
  const Join join{.name = "Ada", .token = scene.jwt({"ada"})};
  const std::array sockets{&scene.connect(), &scene.connect(), &scene.connect()};
  for (auto* socket : sockets) socket->send(join);
  scene.run_for(5s);

  EXPECT_EQ(watcher.all<protocol::Entered>().size(), 1U);
  EXPECT_EQ(std::ranges::count_if(sockets, [](auto* each) { return each->socket->is_open(); }), 1);
  for (auto* socket : sockets) EXPECT_EQ(socket->player(), sockets[0]->player());
}

TEST(People, ADemotionDuringAJoinHolds) {
  Scene scene{1, {{"rooms.garden.room.password", "sesame"}}};
  auto& first = scene.join();
  ASSERT_EQ(scene.grant(first.person(), "moderator"), 204);
  first.socket->hang_up(true);

  auto& second = scene.connect();
  const auto join = second.send(
      Join{.room = "garden", .token = first.welcome().token, .arrival = {.password = "sesame"}});
  scene.run_for(20ms);
  ASSERT_TRUE(second.all<protocol::Welcome>().empty());
  ASSERT_EQ(scene.grant(first.person(), "visitor"), 204);
  std::ignore = second.answer_to(join);

  EXPECT_EQ(second.refusal(protocol::Moderate{scene.join().player(), {protocol::Penalty::kick}}),
            ErrorCode::forbidden);
  scene.crash();
  EXPECT_EQ(scene.join({.token = first.welcome().token}).welcome().role, Role::visitor);
}

TEST(People, ASessionOutlastsItsTokenAndACrash) {
  Scene scene;
  const auto before =
      scene.join({.room = "garden", .token = scene.jwt({"ada", {}, Role::builder})}).welcome();
  scene.run_for(45min);
  scene.crash();
  const auto after = scene.join({.resume = before.resume}).welcome();
  EXPECT_EQ(std::tie(after.you, after.role, after.room.id),
            std::tie(before.you, before.role, before.room.id));
}

TEST(People, ASessionEndsWithTheTimeToResumeWhetherOrNotTheServerRestarts) {
  for (const bool restarts : {false, true}) {
    Scene scene{1, {{"resume.seconds", "10"}}};
    auto& ada = scene.join();
    ada.socket->hang_up(false);
    scene.run_for(6s);
    if (restarts) scene.crash();
    scene.run_for(6s);
    EXPECT_EQ(scene.connect().refusal(Join{.resume = ada.welcome().resume}), ErrorCode::bad_token);
  }
}

TEST(People, AJoinWhileTheServerStartsGetsAWholeSession) {
  Scene scene;
  scene.machines[0].kill();
  scene.database.health = Health::slow;
  scene.machines[0].start();
  auto* early = &scene.connect();
  for (; !early->socket->is_open(); early = &scene.connect()) scene.run_for(5ms);
  ASSERT_FALSE(scene.machines[0].is_serving());
  ASSERT_EQ(early->refusal(Join{.name = "Ada"}), std::nullopt);
  scene.database.health = Health::working;
  scene.run_for(5min);
  scene.crash();
  EXPECT_EQ(scene.join({.resume = early->welcome().resume}).player(), early->player());
}

TEST(People, ASessionKeepsItsPlaceInAFullRoomOverARestart) {
  Scene scene{1, {{"limits.room_players", "1"}}};
  const auto ada = scene.join().welcome();
  scene.crash();
  scene.join();
  EXPECT_EQ(scene.join({.resume = ada.resume}).player(), ada.you);
  EXPECT_EQ(scene.connect().refusal(Join{.name = "Bo"}), ErrorCode::room_full);
}

TEST(People, AnIdThatWasNeverStoredIsNotGivenAgain) {
  Scene scene;
  scene.database.health = Health::full;
  const auto lost = scene.join().player();
  scene.machines[0].kill();
  scene.database.health = Health::working;
  scene.start_all();
  EXPECT_GT(scene.join().player(), lost);
}

TEST(People, OneAddressLeavesOnlySoManyAbsentPlayersBehind) {
  Scene scene{1, {{"limits.connections_per_address", "3"}}};
  for (int visit = 0; visit < 6; ++visit) scene.join().socket->hang_up(false);
  scene.run_for(1s);
  EXPECT_EQ(scene.join({}, 0, "203.0.113.9").welcome().players.size(), 3U + 1);
}

TEST(People, RequestsSentBetweenTwoRoomsArriveInTheSecond) {
  Scene scene;
  auto& listener = scene.join({.room = "garden"});
  auto& ada = scene.join();
  ada.send(protocol::Visit{"garden"});
  ada.send(protocol::Say{"One"});
  ada.send(protocol::Say{"Two"});
  scene.run_for(1s);
  const auto heard = listener.all<protocol::Said>();
  ASSERT_EQ(heard.size(), 2U);
  EXPECT_EQ(heard[0].line.text + heard[1].line.text, "OneTwo");
}

}  // namespace
}  // namespace plaza::people

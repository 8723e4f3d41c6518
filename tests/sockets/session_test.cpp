#include <gmock/gmock.h>

#include "sim/world/scene.hpp"

namespace plaza::sockets {
namespace {

using namespace std::chrono_literals;
using protocol::Join;

TEST(ClientSession, OnlyPingAndJoinComeBeforeAWelcomeAndNoJoinAfterIt) {
  sim::Scene scene;
  auto& ada = scene.connect();
  EXPECT_EQ(ada.refusal(protocol::Ping{}), std::nullopt);
  EXPECT_EQ(ada.refusal(protocol::Move{}), ErrorCode::not_joined);
  EXPECT_EQ(ada.refusal(protocol::Visit{"garden"}), ErrorCode::not_joined);
  EXPECT_EQ(ada.refusal(Join{.name = "Ada", .room = "nowhere"}), ErrorCode::no_room);
  EXPECT_EQ(ada.refusal(Join{.name = "Ada"}), std::nullopt);
  EXPECT_EQ(ada.refusal(Join{.name = "Ada"}), ErrorCode::already_joined);
}

TEST(ClientSession, AResumeSecretIsNoToken) {
  sim::Scene scene;
  const auto secret = scene.join().welcome().resume;
  EXPECT_EQ(scene.connect().refusal(Join{.name = "Ada", .token = secret}), ErrorCode::bad_token);
}

TEST(ClientSession, AFloodIsAnsweredInFullButReadSlowly) {
  sim::Scene scene;
  auto& ada = scene.join();
  constexpr int flood = 2000;
  const auto start = scene.scheduler.now();
  for (int count = 1; count < flood; ++count) ada.send(protocol::Ping{});
  EXPECT_EQ(ada.refusal(protocol::Ping{}), ErrorCode::rate_limited);
  EXPECT_GT(scene.scheduler.now() - start, 500ms);
  scene.run_for(1s);
  EXPECT_EQ(ada.all<protocol::Pong>().size() + ada.all<Error>().size(), flood);
}

TEST(ClientSession, AClickDoesNotWaitForTheStore) {
  sim::Scene scene;
  auto& ada = scene.join();
  scene.database.health = sim::Database::Health::down;
  EXPECT_EQ(ada.refusal(protocol::Move{{6, 4}}), std::nullopt);
  EXPECT_EQ(ada.refusal(protocol::Visit{"garden"}), std::nullopt);
}

TEST(ClientSession, ABlockThatWaitsForTheStoreHoldsUpNobody) {
  sim::Scene scene;
  auto& moderator = scene.join({.token = scene.jwt({"mod", {}, protocol::Role::moderator})});
  auto& ada = scene.join();
  auto& bo = scene.join();
  scene.database.stall_once = 10s;
  const auto start = scene.scheduler.now();
  const auto block = ada.send(protocol::Block{moderator.player(), true});
  scene.run_for(100ms);

  EXPECT_EQ(ada.refusal(protocol::Move{{6, 4}}), std::nullopt);
  EXPECT_EQ(bo.refusal(protocol::Whisper{ada.player(), "Psst"}), std::nullopt);
  moderator.send(protocol::Moderate{ada.player(), {protocol::Penalty::mute}});
  scene.run_for(500ms);
  EXPECT_EQ(ada.refusal(protocol::Say{"Hello"}), ErrorCode::muted);
  EXPECT_LT(scene.scheduler.now() - start, 2s);
  EXPECT_TRUE(std::holds_alternative<protocol::Blocks>(ada.answer_to(block)));
  EXPECT_GE(scene.scheduler.now() - start, 10s);
}

TEST(ClientSession, WhispersKeepTheirOrderAndComeBeforeAGoodbye) {
  sim::Scene scene{3, {{"limits.chat_per_minute", "0"}}};
  auto& ada = scene.join();
  auto& bo = scene.join({.room = "garden"}, 1);
  const std::string alphabet = "abcdefghijklmnopqrstuvwxyz";
  for (const char letter : alphabet) ada.send(protocol::Whisper{bo.player(), {letter}});
  ada.socket->hang_up(true);
  scene.run_for(5s);
  std::string heard;
  for (const auto& said : bo.all<protocol::Said>()) heard += said.line.text;
  EXPECT_EQ(heard, alphabet);
}

}  // namespace
}  // namespace plaza::sockets

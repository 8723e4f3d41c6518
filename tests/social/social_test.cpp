#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "sim/world/scene.hpp"
#include "store/sql/query.hpp"

namespace plaza::social {
namespace {

using namespace std::chrono_literals;
using Health = sim::Database::Health;
using protocol::Join;
using protocol::Role;
using sim::Scene;

TEST(Moderation, AMuteHoldsWhileTheStoreIsFullAndIsStoredLater) {
  Scene scene;
  auto& moderator = scene.join({.token = scene.jwt({"mod", {}, Role::moderator})});
  auto& ada = scene.join();
  scene.database.health = Health::full;
  const auto answer = moderator.ask(protocol::Moderate{ada.player(), {protocol::Penalty::mute}});
  EXPECT_EQ(std::get<protocol::Done>(answer).stored, false);
  EXPECT_EQ(ada.refusal(protocol::Say{"Hello"}), ErrorCode::muted);

  scene.database.health = Health::working;
  scene.run_for(2s);
  scene.crash();
  EXPECT_EQ(scene.join({.resume = ada.welcome().resume}).refusal(protocol::Say{"Hello"}),
            ErrorCode::muted);
}

/// Each of these joins holds Ada's turn for the 3 s that it waits for a back end.
struct ABusyTurn : testing::Test {
  Scene scene{1, {{"rooms.garden.room.controlled", "true"}}};
  sim::Guest& ada = scene.join({.room = "hall"});

  ABusyTurn() {
    for (int more = 0; more < 100; ++more) {
      scene.connect().send(Join{.room = "garden", .token = ada.welcome().token});
    }
    scene.run_for(100ms);
  }
};

TEST_F(ABusyTurn, PutsOffNoBan) {
  const auto status = scene.begin_order("POST", "/api/people/" + ada.person() + "/sanctions",
                                        R"({"action":"ban"})");
  scene.run_for(3500ms);
  EXPECT_EQ(*status, 204);
}

TEST_F(ABusyTurn, HasOnlyAFewJoinsWaiting) {
  const auto began = scene.scheduler.now();
  scene.run_for(25s);
  std::ignore = ada.ask(protocol::Looking{true});
  EXPECT_LT(scene.scheduler.now() - began, 35s);
}

TEST_F(ABusyTurn, PutsOffNoClosingOfTheRoom) {
  ASSERT_EQ(scene.order("PATCH", "/api/rooms/hall/settings", R"({"room.requires":"key"})"), 200);
  scene.run_for(3500ms);
  EXPECT_EQ(ada.all<protocol::Closed>().size(), 1);
}

TEST_F(ABusyTurn, IsNotTakenByTheOwnerOfAnotherRoom) {
  ASSERT_EQ(
      scene.order("POST", "/api/rooms", R"({"template":"hall","id":"own","owner":"member:bo"})"),
      201);
  auto& owner = scene.join({.room = "own", .token = scene.jwt({"bo"})});
  const auto began = scene.scheduler.now();
  EXPECT_EQ(owner.refusal(protocol::Moderate{ada.player(), {protocol::Penalty::kick}}),
            ErrorCode::forbidden);
  EXPECT_LT(scene.scheduler.now() - began, 1s);
}

TEST(Doors, ClicksOnOneThatIsSlowToRefuseDoNotPileUp) {
  constexpr nav::Tile door_to_garden{2, 0};
  Scene scene{1, {{"rooms.garden.room.controlled", "true"}}};
  auto& ada = scene.join({.room = "hall"});
  for (int click = 0; click < 100; ++click) {
    ada.send(protocol::Move{door_to_garden});
    scene.run_for(200ms);
  }
  const auto began = scene.scheduler.now();
  EXPECT_EQ(ada.refusal(protocol::Looking{true}), std::nullopt);
  EXPECT_LT(scene.scheduler.now() - began, 7s);
  EXPECT_GT(ada.all<Error>().size(), 3);
}

TEST(Reports, AnAddressesGuestsCanMakeOnlySoManyADay) {
  Scene scene{1, {{"limits.chat_per_minute", "0"}, {"limits.moves_per_second", "0"}}};
  const protocol::Report report{scene.join().player(), "Rude"};
  for (int guest = 0; guest < 30; ++guest) {
    auto& reporter = scene.join();
    // Those that are refused don't count.
    ASSERT_EQ(reporter.refusal(protocol::Report{reporter.player(), "Me"}), ErrorCode::no_player);
    for (int made = 0; made < 20; ++made) ASSERT_EQ(reporter.refusal(report), std::nullopt);
    ASSERT_EQ(reporter.refusal(report), ErrorCode::rate_limited);
  }
  EXPECT_EQ(scene.join().refusal(report), ErrorCode::rate_limited);
  EXPECT_EQ(scene.join({.token = scene.jwt({"ada"})}).refusal(report), std::nullopt);
  EXPECT_EQ(scene.join({}, 0, "203.0.113.9").refusal(report), std::nullopt);
}

TEST(Blocks, AnAddressCanStoreOnlySoManyADayBeyondEachPersonsFirst) {
  Scene scene{1, {{"limits.moves_per_second", "0"}}};
  auto& ada = scene.join();
  protocol::Block block{{}, true};
  for (int first = 0; first < 20; ++first) {
    block.player = scene.join().player();
    ASSERT_EQ(ada.refusal(block), std::nullopt);
  }
  int further = 0;
  while (further < 7000 && !ada.refusal(block)) ++further;
  EXPECT_THAT(further, testing::AllOf(testing::Ge(6000), testing::Lt(7000)));
  EXPECT_EQ(ada.refusal(protocol::Block{block.player, false}), std::nullopt);
  EXPECT_EQ(scene.join().refusal(block), std::nullopt);
}

TEST(Moderation, ABanTakesHoldOfAnAdminWhoIsDemoted) {
  Scene scene;
  ASSERT_EQ(scene.order("POST", "/api/people/member:ada/sanctions", R"({"action":"ban"})"), 204);
  ASSERT_EQ(scene.grant("member:ada", "admin"), 204);
  auto& ada = scene.join({.token = scene.jwt({"ada"})});
  ASSERT_EQ(scene.grant("member:ada", "builder"), 204);
  EXPECT_EQ(ada.await_close(), CloseCode::removed);
  EXPECT_EQ(ada.all<protocol::Sanctioned>().size(), 1U);
}

TEST(Moderation, ANewBanDoesNotTakeOverTheAddressOfOneThatHasEnded) {
  Scene scene;
  const auto first = scene.join().welcome();
  const auto path = "/api/people/" + Scene::guest_of(*first.token) + "/sanctions";
  ASSERT_EQ(scene.order("POST", path, R"({"action":"ban","by_address":true,"seconds":1})"), 204);
  scene.run_for(2s);
  scene.join({.token = first.token});
  auto& neighbour = scene.join();
  ASSERT_EQ(scene.order("POST", path, R"({"action":"ban"})"), 204);
  EXPECT_EQ(neighbour.refusal(protocol::Stop{}), std::nullopt);
}

TEST(Moderation, AGuestWhoLosesTheirRoleLeavesAServerWithoutGuests) {
  Scene scene;
  auto& before = scene.join();
  ASSERT_EQ(scene.grant(before.person(), "builder"), 204);
  scene.settings["auth.guests"] = "false";
  scene.crash();
  auto& ada = scene.join({.token = before.welcome().token});
  ASSERT_EQ(scene.grant(before.person(), "visitor"), 204);
  EXPECT_EQ(ada.await_close(), CloseCode::removed);
}

TEST(Moderation, AKickEndsASessionThatOutlastedARestart) {
  Scene scene;
  auto& ada = scene.join();
  scene.crash();
  EXPECT_EQ(
      scene.order("POST", "/api/people/" + ada.person() + "/sanctions", R"({"action":"kick"})"),
      204);
  EXPECT_EQ(scene.connect().refusal(Join{.resume = ada.welcome().resume}), ErrorCode::bad_token);
}

TEST(Moderation, AGrantThatTheStoreFailedToAcknowledgeIsTakenBackThere) {
  Scene scene;
  auto& ada = scene.join();
  std::string_view held = "visitor";
  for (int status = 204; status == 204;) {
    const std::string_view next = held == "visitor" ? "admin" : "visitor";
    scene.run_for(2s);
    scene.database.health = Health::losing_replies;
    status = scene.grant(ada.person(), next);
    scene.database.health = Health::working;
    if (status == 204) held = next;
  }
  scene.run_for(2s);
  scene.crash();
  EXPECT_EQ(name_of(scene.join({.resume = ada.welcome().resume}).welcome().role), held);
}

TEST(Erasure, ReadingWithAnErasedMembersTokenStoresNothing) {
  Scene scene;
  const auto token = scene.jwt({"ada", {}, Role::moderator});
  scene.join({.token = token});
  ASSERT_EQ(scene.order("DELETE", "/api/people/member:ada"), 204);
  EXPECT_EQ(scene.call(scene.machines[0], "GET", "/api/rooms", token).status, 200);
  scene.run_for(1s);
  EXPECT_EQ(*scene.call(scene.machines[0], "GET", "/api/people").body, "[]");
}

TEST(Erasure, ARequestThatWaitedBehindItDoesNotBringAGuestBack) {
  Scene scene;
  auto& ada = scene.join();
  const auto token = ada.welcome().token.value();
  scene.run_for(10s);
  scene.database.stall_once = 2s;
  const auto erased = scene.begin_order("DELETE", "/api/people/" + ada.person());
  scene.run_for(1s);
  const auto late =
      scene.call(scene.machines[0], "PATCH", "/api/me", token, R"({"findable":false})");
  scene.run_for(1s);

  ASSERT_EQ(*erased, 204);
  EXPECT_EQ(late.status, 404);
  EXPECT_EQ(scene.connect().refusal(protocol::Join{.name = "Ada", .token = token}),
            ErrorCode::bad_token);
}

TEST(Conversation, BusyRoomsDoNotPushAWhisperOutOfTheEvidence) {
  Scene scene{1, {{"limits.chat_per_minute", "0"}, {"limits.moves_per_second", "0"}}};
  auto& ada = scene.join();
  auto& eve = scene.join();
  auto& talker = scene.join();
  eve.ask(protocol::Whisper{ada.player(), "Something rude"});
  for (int line = 0; line < 300; ++line) talker.ask(protocol::Say{std::to_string(line)});
  ASSERT_EQ(ada.refusal(protocol::Report{eve.player(), "Rude"}), std::nullopt);
  EXPECT_THAT(*scene.call(scene.machines[0], "GET", "/api/reports").body,
              testing::HasSubstr("Something rude"));
}

TEST(Erasure, ThePersonAndTheirRoomAreTold) {
  Scene scene;
  auto& bo = scene.join();
  auto& ada = scene.join();
  ada.ask(protocol::Say{"Hello"});
  ASSERT_EQ(scene.order("DELETE", "/api/people/" + ada.person()), 204);
  EXPECT_EQ(ada.await_close(), CloseCode::removed);
  scene.run_for(1s);
  for (const auto* guest : {&ada, &bo}) {
    EXPECT_EQ(guest->all<protocol::Erased>().at(0).player, ada.player());
  }
  EXPECT_THAT(scene.join().welcome().history, testing::IsEmpty());
}

TEST(Erasure, OneThatTheStoreFailedToAcknowledgeStillTakesTheLines) {
  Scene scene;
  for (int status = 204; status == 204;) {
    auto& guest = scene.join();
    guest.ask(protocol::Say{"Hello"});
    scene.run_for(2s);
    scene.database.health = Health::losing_replies;
    status = scene.order("DELETE", "/api/people/" + guest.person());
    scene.database.health = Health::working;
  }
  scene.run_for(61s);
  EXPECT_THAT(scene.join().welcome().history, testing::IsEmpty());
}

TEST(Erasure, TakesAnOwnersRoomThoughTheStoreFailsRightAfterIt) {
  Scene scene;
  ASSERT_EQ(
      scene.order("POST", "/api/rooms", R"({"template":"hall","id":"own","owner":"member:ada"})"),
      201);
  const auto is_hers = [&] {
    return scene.join({.room = "own", .token = scene.jwt({"ada"})}).welcome().room.yours == true;
  };
  ASSERT_TRUE(is_hers());

  const auto status = scene.begin_order("DELETE", "/api/people/member:ada");
  const auto is_stored = [&] {
    return store::sql::select<int>(scene.database.direct(),
                                   "SELECT 1 FROM uploads WHERE owner <> ''")
        .empty();
  };
  ASSERT_TRUE(scene.run_until(is_stored, 5s));
  scene.database.health = Health::down;
  scene.run_for(2s);
  scene.database.health = Health::working;
  scene.run_for(2s);
  EXPECT_EQ(*status, 204);
  EXPECT_FALSE(is_hers());
}

TEST(Conversation, AWhisperToOneWhoseSocketHasDroppedIsRefused) {
  Scene scene;
  auto& ada = scene.join();
  auto& bo = scene.join({.room = "garden"});
  const protocol::Whisper whisper{bo.player(), "Psst"};
  EXPECT_EQ(ada.refusal(whisper), std::nullopt);
  bo.socket->hang_up(false);
  scene.run_for(1s);
  EXPECT_EQ(ada.refusal(whisper), ErrorCode::no_player);
}

TEST(Conversation, ABlockIsStoredBeforeItIsAcknowledged) {
  Scene scene;
  auto& ada = scene.join();
  auto& bo = scene.join();
  scene.database.health = Health::slow;
  ASSERT_EQ(ada.refusal(protocol::Block{bo.player(), true}), std::nullopt);
  scene.machines[0].kill();
  scene.database.health = Health::working;
  scene.start_all();
  scene.join({.resume = bo.welcome().resume});
  EXPECT_THAT(scene.join({.resume = ada.welcome().resume}).welcome().blocked,
              testing::ElementsAre(bo.player()));
}

TEST(BackEnds, ARevocationHoldsThoughTheStoreFailsRightAfterIt) {
  Scene scene;
  const auto back_end_of = [&](const std::string& name) -> sim::Guest& {
    const auto made = scene.call(scene.machines[0], "POST", "/api/services", sim::admin_token,
                                 R"({"rooms":["hall"],"name":")" + name + "\"}");
    auto& back_end = scene.connect();
    protocol::Control control;
    control.token = nlohmann::json::parse(*made.body).at("token").get<std::string>();
    EXPECT_EQ(back_end.refusal(control), std::nullopt);
    return back_end;
  };
  auto& revoked = back_end_of("old");
  const auto& other = back_end_of("new");

  const auto status = scene.begin_order("DELETE", "/api/services/old");
  const auto is_stored = [&] {
    return store::sql::select<int>(scene.database.direct(), "SELECT 1 FROM services").size() == 1;
  };
  ASSERT_TRUE(scene.run_until(is_stored, 5s));
  scene.database.health = Health::down;
  EXPECT_EQ(revoked.await_close(), CloseCode::restart);
  scene.run_for(5s);
  EXPECT_EQ(*status, 204);
  EXPECT_TRUE(other.socket->is_open());
}

}  // namespace
}  // namespace plaza::social

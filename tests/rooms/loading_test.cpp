// Rooms that are loaded when they are wanted, and unloaded when they are not.

#include <gmock/gmock.h>

#include "sim/world/maps.hpp"
#include "sim/world/scene.hpp"

namespace plaza::rooms {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

struct RoomLoading : testing::Test {
  sim::Scene scene{1, {{"limits.idle_rooms", "0"}}};

  std::string get(std::string_view target, std::string_view token = sim::admin_token) {
    return *scene.call(scene.machines[0], "GET", target, token).body;
  }
};

TEST_F(RoomLoading, ARoomComesBackWithItsChatEditsAndHeat) {
  auto& ada = scene.join({.room = "garden"});
  ada.ask(protocol::Say{"Hello"});
  ada.ask(protocol::Move{{3, 6}});
  const std::string bench = R"({"tiles":[{"at":[0,4],"furniture":"bench"}]})";
  ASSERT_EQ(scene.order("PATCH", "/api/rooms/garden/tiles", bench), 200);
  scene.run_for(5s);
  const auto heat = get("/api/rooms/garden/heat");
  ASSERT_THAT(heat, HasSubstr(",1,"));
  ada.socket->hang_up(true);
  scene.run_for(2s);

  const auto again = scene.join({.room = "garden"}).welcome();
  EXPECT_NE(again.room.revision, ada.welcome().room.revision) << "it was never unloaded";
  EXPECT_EQ(again.history.at(0).text, "Hello");
  EXPECT_EQ(again.room.edits.value.at(0).furniture, "bench");
  EXPECT_EQ(get("/api/rooms/garden/heat"), heat);
}

TEST_F(RoomLoading, ARoomStaysLoadedUntilItsChatIsStored) {
  auto& ada = scene.join({.room = "garden"});
  scene.database.health = sim::Database::Health::full;
  ada.ask(protocol::Say{"Hello"});
  ada.socket->hang_up(true);
  scene.run_for(5s);

  EXPECT_EQ(scene.join({.room = "garden"}).welcome().history.size(), 1);
}

TEST_F(RoomLoading, OneWhoMayResumeKeepsTheRoomLoaded) {
  auto& ada = scene.join({.room = "garden"});
  ada.socket->hang_up(false);
  scene.run_for(40s);

  const auto back = scene.join({.resume = ada.welcome().resume}).welcome();
  EXPECT_EQ(back.room.revision, ada.welcome().room.revision);
}

TEST_F(RoomLoading, ARoomThatWasNeverLoadedIsAsClosedAsItWas) {
  const std::string members = R"("room.access":"members")";
  ASSERT_EQ(scene.order("PUT", "/api/rooms/den", sim::upload_json(members)), 201);
  ASSERT_EQ(scene.order("PATCH", "/api/rooms/garden/settings", '{' + members + '}'), 200);
  scene.crash();

  EXPECT_THAT(get("/api/rooms"), testing::AllOf(HasSubstr("den"), HasSubstr("garden")));
  EXPECT_THAT(get("/api/rooms", ""), testing::Not(testing::ContainsRegex("den|members")));
  for (const auto* room : {"den", "garden"}) {
    EXPECT_EQ(scene.connect().refusal(protocol::Join{.name = "Ada", .room = room}),
              ErrorCode::members_only);
  }
}

TEST_F(RoomLoading, ARoomThatCanNotBeLoadedForNowIsStillThere) {
  scene.database.health = sim::Database::Health::down;
  EXPECT_EQ(scene.connect().refusal(protocol::Join{.name = "Ada", .room = "garden"}),
            ErrorCode::unavailable);
  scene.database.health = sim::Database::Health::working;

  EXPECT_EQ(scene.join({.room = "garden"}).welcome().room.id, "garden");
}

}  // namespace
}  // namespace plaza::rooms

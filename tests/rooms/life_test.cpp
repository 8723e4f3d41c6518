// A room from its upload to its removal.

#include <gmock/gmock.h>

#include "sim/world/maps.hpp"
#include "sim/world/scene.hpp"

namespace plaza::rooms {
namespace {

using namespace std::chrono_literals;
using Health = sim::Database::Health;

const std::string closed_upload = sim::upload_json(R"("room.access":"members")");

std::optional<ErrorCode> guest_tries(sim::Scene& scene, const char* room) {
  return scene.connect().refusal(protocol::Join{.name = "Ada", .room = room});
}

TEST(RoomLife, ARemovalAndAReplacementHappenInOneOrder) {
  for (Millis lead{}; lead < 3s; lead += 150ms) {
    sim::Scene scene;
    ASSERT_EQ(scene.order("PUT", "/api/rooms/den", closed_upload), 201);
    scene.database.health = Health::slow;
    const auto replaced = scene.begin_order("PUT", "/api/rooms/den", sim::upload_json(""));
    scene.run_for(lead - 150ms);
    EXPECT_EQ(scene.order("DELETE", "/api/rooms/den"), 204);
    scene.run_for(30s);
    scene.database.health = Health::working;

    const auto expected = *replaced == 200 ? std::optional{ErrorCode::no_room} : std::nullopt;
    EXPECT_EQ(guest_tries(scene, "den"), expected);
    scene.crash();
    EXPECT_EQ(guest_tries(scene, "den"), expected);
  }
}

TEST(RoomLife, ChatThatWasStillToBeStoredNeverReachesTheNextRoomOfThatId) {
  sim::Scene scene;
  ASSERT_EQ(scene.order("PUT", "/api/rooms/den", closed_upload), 201);
  auto& member = scene.join({.room = "den", .token = scene.jwt({"ada"})});
  scene.database.health = Health::full;
  member.ask(protocol::Say{"A secret"});
  scene.run_for(100ms);
  scene.database.health = Health::working;
  ASSERT_EQ(scene.order("DELETE", "/api/rooms/den"), 204);
  ASSERT_EQ(scene.order("PUT", "/api/rooms/den", sim::upload_json("")), 201);
  scene.run_for(5s);

  EXPECT_EQ(member.all<protocol::Closed>().size(), 1U);
  EXPECT_EQ(member.welcome().room.id, "hall");
  scene.crash();
  EXPECT_THAT(scene.join({.room = "den"}).welcome().history, testing::IsEmpty());
}

TEST(RoomLife, ARoomThatTheSettingsCloseCannotBeRemoved) {
  sim::Scene scene;
  ASSERT_EQ(scene.order("PUT", "/api/rooms/den", sim::upload_json("")), 201);
  scene.settings["rooms.den.room.access"] = "members";
  scene.crash();
  EXPECT_EQ(scene.order("DELETE", "/api/rooms/den"), 400);
  scene.crash();
  EXPECT_EQ(guest_tries(scene, "den"), ErrorCode::members_only);
}

TEST(RoomLife, AnUploadWhoseReplyWasLostShowsWithoutARestart) {
  sim::Scene scene;
  scene.database.health = Health::losing_replies;
  std::string id = "room";
  while (scene.order("PUT", "/api/rooms/" + (id += 's'), closed_upload) == 201) continue;
  scene.database.health = Health::working;
  scene.run_for(1s);
  const auto before = guest_tries(scene, id.c_str());
  scene.crash();
  EXPECT_EQ(before, guest_tries(scene, id.c_str()));
}

TEST(RoomLife, AChangeWhoseReplyWasLostIsNotUndoneByTheNext) {
  sim::Scene scene;
  scene.database.health = Health::losing_replies;
  const auto set = [&](const std::string& json) {
    return scene.order("PATCH", "/api/rooms/garden/settings", json);
  };
  int speed = 1;
  while (set(R"({"walk.speed":)" + std::to_string(++speed) + '}') == 200) continue;
  scene.database.health = Health::working;
  ASSERT_EQ(set(R"({"room.name":"Yard"})"), 200);
  EXPECT_EQ(scene.join({.room = "garden"}).welcome().room.speed, speed);
}

}  // namespace
}  // namespace plaza::rooms

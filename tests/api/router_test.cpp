#include <gmock/gmock.h>

#include "sim/world/scene.hpp"

namespace plaza::api {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Router, RightsCountAsTheyAreWhenTheBodyHasCome) {
  sim::Scene scene;
  ASSERT_EQ(scene.grant("member:ada", "admin"), 204);
  int status = 0;
  scene.send(scene.machines[0], "PUT", "/api/people/member:bo/role", scene.jwt({"ada"}),
             {.body = R"({"role":"admin"})",
              .body_delay = 5s,
              .on_response = [&](const HttpResponse& response) { status = response.status; }});
  scene.run_for(1s);
  ASSERT_EQ(scene.grant("member:ada", "visitor"), 204);
  scene.run_for(10s);
  EXPECT_EQ(status, 403);
}

TEST(Router, AStrangersBodyIsNeverRead) {
  sim::Scene scene;
  for (const auto& token : {std::string{}, scene.jwt({"ada"})}) {
    int status = 0;
    scene.send(scene.machines[0], "PUT", "/api/rooms/den", token,
               {.on_body = [] { ADD_FAILURE() << "The body was read."; },
                .on_response = [&](const HttpResponse& response) { status = response.status; }});
    scene.run_for(1s);
    EXPECT_EQ(status, token.empty() ? 401 : 403);
  }
}

TEST(Router, AnAddressesOwnersSendOnlySoMuchAtATime) {
  sim::Scene scene{1, {{"rooms.garden.room.template", "true"}}};
  auto& machine = scene.machines[0];
  const auto owner = scene.jwt({"ada"});
  ASSERT_EQ(scene.call(machine, "POST", "/api/rooms", owner, R"({"template":"garden","id":"own"})")
                .status,
            201);
  const auto bodies_read = [&](std::string_view token, std::size_t bytes) {
    int read = 0;
    for (int call = 0; call < 20; ++call) {
      scene.send(machine, "POST", "/api/rooms/own/files", token,
                 {.body = std::string(bytes, 'x'),
                  .body_delay = 1s,
                  .on_body = [&] { ++read; },
                  .on_response = [](auto&) {}});
    }
    scene.run_for(10s);
    return read;
  };
  EXPECT_EQ(bodies_read(owner, 16 << 20), 8);
  EXPECT_EQ(bodies_read(owner, 16 << 20), 8);
  EXPECT_EQ(bodies_read(owner, 2 << 20), 20);
  EXPECT_EQ(bodies_read(sim::admin_token, 16 << 20), 20);
}

TEST(Router, WrongTokensLockOutOnlyAnAdminTokenThatCouldBeGuessed) {
  for (const std::size_t length : {31, 32}) {
    const std::string token(length, 'x');
    sim::Scene scene{1, {{"auth.admin_token", token}}};
    const auto status = [&](std::string_view bearer) {
      return scene.call(scene.machines[0], "GET", "/api/me", bearer).status;
    };
    while (status("wrong") == 401) continue;
    EXPECT_EQ(status(token), length < 32 ? 429 : 200);
  }
}

TEST(Router, ChangesByOneAddressesOwnersDoNotAllGoFirst) {
  constexpr int owners = 20;
  sim::Scene scene{1, {{"rooms.garden.room.template", "true"}}};
  auto& machine = scene.machines[0];
  std::map<std::string, std::string> tokens_by_room;
  for (int i = 0; i < owners; ++i) {
    const auto token = scene.jwt({"owner" + std::to_string(i)});
    const auto room = "own" + std::to_string(i);
    const auto copy = R"({"template":"garden","id":")" + room + "\"}";
    ASSERT_EQ(scene.call(machine, "POST", "/api/rooms", token, copy).status, 201);
    scene.join({.room = room, .token = token});
    tokens_by_room[room] = token;
  }

  const std::string bench = R"({"tiles":[{"at":[0,4],"furniture":"bench"}]})";
  ASSERT_EQ(scene.order("PUT", "/api/rooms/hall/places/sign", R"({"tiles":[[0,4]]})"), 201);
  scene.join({.room = "hall"});
  scene.run_for(10s);
  scene.database.health = sim::Database::Health::slow;
  int done = 0;
  const auto count = [&](const HttpResponse& response) { done += response.status == 200 ? 1 : 0; };
  for (const auto& [room, token] : tokens_by_room) {
    scene.send(machine, "PATCH", "/api/rooms/" + room + "/tiles", token,
               {.body = bench, .on_response = count});
  }
  ASSERT_TRUE(scene.run_until([&] { return done > 0; }, 60s));
  ASSERT_EQ(scene.order("DELETE", "/api/rooms/hall/places/sign"), 204);
  EXPECT_LT(done, owners / 2);
  EXPECT_TRUE(scene.run_until([&] { return done == owners; }, 60s));
}

TEST(Router, AnAddressHasFewCallsToTheLabAtATime) {
  sim::Scene scene;
  const std::string trace = R"({"grid":{"width":2,"height":1,"rows":[".."]},"from":[0,0],
      "to":[1,0],"methods":[{"algorithm":"astar"}]})";
  std::vector<int> statuses;
  for (int i = 0; i < 6; ++i) {
    scene.send(scene.machines[0], "POST", "/api/lab/trace", "",
               {.body = trace, .body_delay = 5s, .on_response = [&](const HttpResponse& response) {
                  statuses.push_back(response.status);
                }});
  }
  scene.run_for(10s);
  EXPECT_THAT(statuses, testing::ElementsAre(429, 429, 200, 200, 200, 200));
}

TEST(Router, AnAddressThatSendsWrongJwtsIsCheckedSlowlyAndNotLockedOut) {
  sim::Scene scene;
  const auto good = scene.jwt({"ada"});
  const auto wrong = good.substr(0, good.size() - 4) + "AAAA";
  auto& machine = scene.machines[0];
  while (scene.call(machine, "GET", "/api/me", wrong).status == 401) continue;

  constexpr int flood = 150;
  int answered = 0;
  const auto start = scene.scheduler.now();
  for (int i = 0; i < flood; ++i)
    scene.send(machine, "GET", "/api/me", wrong, {.on_response = [&](auto&) { ++answered; }});
  ASSERT_TRUE(scene.run_until([&] { return answered == flood; }, 60s));
  EXPECT_GE(scene.scheduler.now() - start, flood * 4ms);
  EXPECT_EQ(scene.call(machine, "GET", "/api/me", good).status, 200);
}

TEST(Router, AWrongMethodIsToldTheRightOnes) {
  sim::Scene scene;
  const auto response = scene.call(scene.machines[0], "POST", "/api/rooms/hall/settings");
  EXPECT_EQ(response.status, 405);
  EXPECT_THAT(response.headers, testing::Contains(testing::Pair("Allow", "GET, PATCH")));
  EXPECT_EQ(scene.order("DELETE", "/api/rooms/hall/nothing"), 404);
}

TEST(Router, RoomsAreListedOnlyToThoseWhoMayKnock) {
  sim::Scene scene{1, {{"rooms.garden.room.access", "members"}}};
  const auto list = [&](const std::string& token) {
    return *scene.call(scene.machines[0], "GET", "/api/rooms", token).body;
  };
  EXPECT_THAT(list(""), testing::AllOf(HasSubstr("hall"), testing::Not(HasSubstr("garden"))));
  EXPECT_THAT(list(scene.jwt({"ada"})), HasSubstr("garden"));
}

}  // namespace
}  // namespace plaza::api

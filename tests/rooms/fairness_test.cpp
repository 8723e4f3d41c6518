// What one address asks for takes turns with what others do.

#include <gtest/gtest.h>

#include "sim/world/scene.hpp"

namespace plaza::rooms {
namespace {

using namespace std::chrono_literals;

constexpr int crowd_size = 20;

/// A crowd from one address sends its joins, and soon after someone else does. Returns how many of
/// the crowd are in by the time that this one is.
int admitted_before(sim::Scene& scene, const std::function<protocol::Join(int)>& join_of) {
  std::array<sim::Guest*, crowd_size> crowd{};
  for (auto& guest : crowd) guest = &scene.connect();
  scene.run_for(1s);
  for (int i = 0; i < crowd_size; ++i) crowd[i]->send(join_of(i));
  const auto admitted = [&] {
    return static_cast<int>(std::ranges::count_if(
        crowd, [](const auto* each) { return !each->template all<protocol::Welcome>().empty(); }));
  };
  scene.run_until([&] { return admitted() > 0; }, 60s);
  scene.join(join_of(crowd_size), 0, "203.0.113.9");
  const int before = admitted();
  EXPECT_TRUE(scene.run_until([&] { return admitted() == crowd_size; }, 60s));
  return before;
}

TEST(Fairness, ACrowdsPasswordsDoNotAllGoFirst) {
  sim::Scene scene{1, {{"rooms.garden.room.password", "sesame"}}};
  const auto join = [](int /*number*/) {
    protocol::Join request{.name = "Ada", .room = "garden"};
    request.arrival.password = "sesame";
    return request;
  };
  EXPECT_LT(admitted_before(scene, join), crowd_size / 2);
}

TEST(Fairness, ACrowdsPasswordsDoNotHoldUpAnOverflow) {
  sim::Scene scene{1,
                   {{"rooms.garden.room.password", "sesame"},
                    {"rooms.garden.room.overflow", "true"},
                    {"rooms.garden.limits.room_players", "1"}}};
  protocol::Join join{.name = "Ada", .room = "garden"};
  join.arrival.password = "sesame";
  scene.join(join);
  const auto began = scene.scheduler.now();
  std::array<sim::Guest*, 2 * crowd_size> crowd{};
  for (auto& guest : crowd) (guest = &scene.connect())->send(join);
  scene.run_for(2s);
  scene.join(join, 0, "203.0.113.9");
  const auto waited = scene.scheduler.now() - began - 2s;
  const auto is_in = [](const sim::Guest* each) { return !each->all<protocol::Welcome>().empty(); };
  ASSERT_TRUE(scene.run_until([&] { return std::ranges::all_of(crowd, is_in); }, 120s));
  EXPECT_LT(waited, (scene.scheduler.now() - began) / 4);
}

TEST(Fairness, ACrowdsRoomsAreNotAllLoadedFirst) {
  sim::Scene scene;
  const auto id_of = [](int number) { return "own" + std::to_string(number); };
  for (int i = 0; i <= crowd_size; ++i) {
    const auto copy = R"({"template":"garden","id":")" + id_of(i) + "\"}";
    ASSERT_EQ(scene.order("POST", "/api/rooms", copy), 201);
  }
  scene.database.health = sim::Database::Health::slow;
  const auto join = [&](int number) {
    return protocol::Join{.name = "Ada", .room = id_of(number)};
  };
  EXPECT_LT(admitted_before(scene, join), crowd_size / 2);
}

/// A room answers a click before it is done with it, so that is a moment to take its time.
void make_moves_dear(sim::Scene& scene, sim::Guest& guest) {
  guest.socket->on_event = [&scene, own = guest.player(),
                            keep = guest.socket->on_event](const protocol::Event& event) {
    const auto* walked = std::get_if<protocol::Walked>(&event.body);
    if (walked != nullptr && walked->player == own) scene.scheduler.stall(100ms);
    keep(event);
  };
}

TEST(Fairness, DearMovesAreSlowedForTheirAddressAloneAndEachIsAnswered) {
  sim::Scene scene;
  std::array<sim::Guest*, crowd_size> crowd{};
  for (auto& guest : crowd) guest = &scene.join({.room = "hall"});
  for (auto* guest : crowd) make_moves_dear(scene, *guest);
  auto& stranger = scene.join({.room = "hall"}, 0, "203.0.113.9");

  std::vector<std::pair<sim::Guest*, std::int64_t>> clicks;
  for (const int x : {0, 6, 0, 6}) {
    const protocol::Move move{{x, 4}, true};
    for (auto* guest : crowd) clicks.emplace_back(guest, guest->send(move));
    EXPECT_EQ(stranger.refusal(move), std::nullopt);
    scene.run_for(1s);
  }
  const auto is_slowed = [](const auto& click) {
    const auto answer = click.first->answer_to(click.second);
    const auto* error = std::get_if<Error>(&answer);
    return error != nullptr && error->code == ErrorCode::rate_limited;
  };
  EXPECT_GT(std::ranges::count_if(clicks, is_slowed), 0);

  scene.run_for(10s);
  EXPECT_EQ(crowd[0]->refusal(protocol::Move{{3, 6}, true}), std::nullopt);
}

TEST(Fairness, DoorsAreHeldToTheRateOfVisitsAndNoneIsRefused) {
  constexpr int doors = 40;
  constexpr int burst = 20;
  sim::Scene scene{1, {{"walk.speed", "1000"}}};
  auto& ada = scene.join({.room = "hall"});
  const auto start = ada.welcome().now;
  for (std::size_t passed = 1; passed <= doors; ++passed) {
    ASSERT_EQ(ada.refusal(protocol::Move{{passed % 2 == 0 ? 0 : 2, 0}}), std::nullopt);
    ASSERT_TRUE(scene.run_until([&] { return ada.all<protocol::Welcome>().size() > passed; }, 5s));
    scene.run_for(100ms);
  }
  EXPECT_GE(ada.welcome().now - start, (doors - burst - 1) * 1s);
  EXPECT_TRUE(ada.all<Error>().empty());
}

}  // namespace
}  // namespace plaza::rooms

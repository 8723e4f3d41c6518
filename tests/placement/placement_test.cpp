#include <gmock/gmock.h>

#include "placement/local_placement.hpp"
#include "sim/world/database.hpp"
#include "store/sql/sql_store.hpp"

namespace plaza::placement {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

/// Its handlers take 10 ms.
struct OneMachine : testing::Test {
  sim::Random random{1};
  sim::Scheduler scheduler{random, SIZE_MAX};
  sim::Process process{scheduler};
  runtime::Strand control{process};
  const settings::Settings settings;
  sim::Database database{scheduler, random};
  sim::Database::Line line;
  store::Storage storage{control, std::make_unique<store::sql::SqlStore>(database.connect(line))};
  LocalPlacement placement{control, settings, storage};
  Time start;
  std::vector<std::string> answers;

  OneMachine() {
    placement.handle<Vouch>([this](Vouch&) { return take_time(Result<>{}); });
    placement.handle<Describe>([this](Describe&) { return take_time(Result<Principal>{}); });
    control.spawn(start_placement());
    while (scheduler.step(control.now() + 1s)) continue;
    start = control.now();
  }
  Async<> start_placement() {
    const auto started = co_await placement.start();
    EXPECT_TRUE(started);
  }
  template <class Reply>
  Async<Reply> take_time(Reply reply) {
    co_await runtime::pause(control, 10ms);
    co_return reply;
  }
  template <class Message>
  Async<> call(Message message, std::string name) {
    const auto reply = co_await placement.call(message);
    answers.push_back(name + (reply ? " at " : " refused at ") +
                      std::to_string((control.now() - start).count()));
  }
  void run_until(Millis time) {
    while (scheduler.step(start + time)) continue;
  }
};

TEST_F(OneMachine, OnePersonsCallsTakeTurnsButViewsAndOthersDoNotWait) {
  control.spawn(call(Vouch{"ada"}, "first"));
  control.spawn(call(Vouch{"ada"}, "second"));
  control.spawn(call(Vouch{"bo"}, "other"));
  control.spawn(call(Describe{"ada"}, "view"));
  run_until(5ms);
  EXPECT_FALSE(placement.release("ada"));
  run_until(1s);
  EXPECT_THAT(answers, ElementsAre("first at 10", "other at 10", "view at 10", "second at 20"));
  EXPECT_TRUE(placement.release("ada"));
}

TEST_F(OneMachine, DrainingFinishesWhatHasBegunAndRefusesTheRest) {
  control.spawn(call(Vouch{"ada"}, "first"));
  control.spawn(call(Vouch{"ada"}, "second"));
  run_until(5ms);
  control.spawn(placement.drain());
  run_until(1s);
  EXPECT_THAT(answers, ElementsAre("first at 10", "second refused at 10"));
  EXPECT_FALSE(placement.readiness());
}

struct CountingRoute final : Route {
  int requests = 0;
  int hang_ups = 0;

  void submit(protocol::RequestId /*re*/, protocol::RoomRequest /*request*/) override {
    ++requests;
  }
  void hang_up(bool /*goodbye*/) override { ++hang_ups; }
};

TEST(SocketTable, OnlyTheLatestRouteHearsOfASocketAndNoneAfterItsEnd) {
  SocketTable table;
  const auto socket = table.open(nullptr);
  const auto earlier = std::make_shared<CountingRoute>();
  const auto later = std::make_shared<CountingRoute>();
  EXPECT_TRUE(socket->bind(earlier));
  EXPECT_TRUE(socket->bind(later));
  socket->submit({}, protocol::Stop{});
  table.close(*socket, false);
  EXPECT_FALSE(socket->bind(earlier));
  socket->submit({}, protocol::Stop{});

  EXPECT_EQ(earlier->requests + earlier->hang_ups, 0);
  EXPECT_EQ(later->requests, 1);
  EXPECT_EQ(later->hang_ups, 1);
  EXPECT_EQ(table.find(socket->number), nullptr);
}

}  // namespace
}  // namespace plaza::placement

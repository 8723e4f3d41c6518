#include "rooms/feed.hpp"

#include <gmock/gmock.h>

#include "protocol/codec.hpp"

namespace plaza::rooms {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using world::Audience;

/// Keeps each frame as the texts of its announcements, run together.
struct Recorder final : ClientSink {
  std::vector<std::string> frames;

  void send(std::span<const std::string_view> parts) override {
    std::string json;
    for (const auto part : parts) json += part;
    const auto events = protocol::parse_events(json).value();
    frames.emplace_back();
    for (const auto& event : events)
      frames.back() += std::get<protocol::Announcement>(event.body).text;
  }
  void close(CloseCode /*code*/) override {}
};

struct Feeding : testing::Test {
  Feed feed{70ms};
  Time time{1000ms};
  std::vector<std::shared_ptr<Recorder>> clients;

  void subscribe(std::size_t count, bool sees_all = true) {
    for (; count > 0; --count) {
      const PlayerId player{std::ssize(clients)};
      feed.subscribe(player, clients.emplace_back(std::make_shared<Recorder>()), sees_all);
    }
  }

  void publish(const char* text, Audience audience = Audience::everyone()) {
    feed.publish({{{}, protocol::Announcement{text}}, std::move(audience)});
  }

  /// Calls the feed whenever it asks to be. Returns whether it still has something to do.
  bool run_for(Millis span) {
    const auto end = time + span;
    auto due = feed.sweep(time);
    while (due && *due <= end) due = feed.sweep(time = std::max(time, *due));
    time = end;
    return due.has_value();
  }
};

TEST_F(Feeding, AQuietRoomSendsAtOnceAndABusyOneGathers) {
  subscribe(2);
  publish("a");
  run_for(10ms);
  publish("b");
  publish("c");
  run_for(10ms);
  EXPECT_THAT(clients[1]->frames, ElementsAre("a"));

  EXPECT_FALSE(run_for(1s)) << "an idle room must cost nothing";
  EXPECT_THAT(clients[1]->frames, ElementsAre("a", "bc"));
}

TEST_F(Feeding, TheAskerGetsAllBeforeTheAnswerAndNothingTwice) {
  subscribe(2);
  publish("a");
  publish("b", Audience::only(PlayerId{0}));
  publish("c");
  feed.flush(PlayerId{0});
  EXPECT_THAT(clients[1]->frames, IsEmpty());

  run_for(1s);
  EXPECT_THAT(clients[0]->frames, ElementsAre("abc"));
  EXPECT_THAT(clients[1]->frames, ElementsAre("ac"));
}

TEST_F(Feeding, EachAudienceGetsItsOwnInTheOneOrder) {
  subscribe(2);
  subscribe(2, false);
  publish("a");
  publish("b", {Audience::Group::all_seeing, {PlayerId{2}}});
  publish("c", {Audience::Group::everyone, {}, {PlayerId{1}, PlayerId{3}}});
  publish("d");
  run_for(0ms);

  EXPECT_THAT(clients[0]->frames, ElementsAre("abcd"));
  EXPECT_THAT(clients[1]->frames, ElementsAre("abd"));
  EXPECT_THAT(clients[2]->frames, ElementsAre("abcd"));
  EXPECT_THAT(clients[3]->frames, ElementsAre("ad"));
}

TEST_F(Feeding, ALateJoinerGetsOnlyWhatFollowsAndALeaverAllBefore) {
  subscribe(1);
  publish("a");
  subscribe(1);
  publish("b");
  feed.unsubscribe(PlayerId{0});
  publish("c");
  run_for(1s);

  EXPECT_THAT(clients[0]->frames, ElementsAre("ab"));
  EXPECT_THAT(clients[1]->frames, ElementsAre("b", "c"));
}

TEST_F(Feeding, InACrowdNobodyWaitsLongerThanTheIntervalOrGetsMoreFramesThanItAllows) {
  subscribe(300);
  for (std::size_t sent = 1; sent <= 100; ++sent) {
    publish("x");
    if (sent % 10 == 0) feed.unsubscribe(static_cast<PlayerId>(sent));
    run_for(5ms);

    std::size_t got = 0;
    for (const auto& frame : clients.back()->frames) got += frame.size();
    ASSERT_LE(sent - got, 70 / 5);
  }
  EXPECT_LE(clients[200]->frames.size(), 2 + 500 / 70);
}

}  // namespace
}  // namespace plaza::rooms

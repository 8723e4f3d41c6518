#include "rooms/feed.hpp"

#include <gmock/gmock.h>

#include "protocol/codec.hpp"

namespace plaza::rooms {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using world::Audience;

/// Keeps each frame as the texts of its events, run together.
struct Recorder final : ClientSink {
  std::vector<std::string> frames;
  SharedBytes shared;
  Millis last_arrival{};
  protocol::CompactReader records;

  void send(const Frame& frame) override {
    std::string bytes;
    for (const auto part : frame.parts) bytes += part;
    const auto events = frame.encoding == Encoding::json ? protocol::parse_events(bytes)
                                                         : protocol::parse_events(bytes, records);
    std::string text;
    for (const auto& [re, body] : events.value()) {
      if (const auto* news = std::get_if<protocol::Renamed>(&body)) text += news->name;
      if (const auto* talk = std::get_if<protocol::Announcement>(&body)) text += talk->text;
      if (const auto* walked = std::get_if<protocol::Walked>(&body)) {
        text += std::to_string(walked->walk.start.time_since_epoch().count()) + ' ';
        last_arrival = walked->walk.path.back().after_start;
      }
    }
    if (!text.empty()) frames.push_back(text);
    shared = frame.shared;
  }
  void close(CloseCode /*code*/) override {}
};

/// Every other client has the compact wire.
struct Feeding : testing::Test {
  Feed feed{70ms};
  Time time{1000ms};
  std::vector<std::shared_ptr<Recorder>> clients;

  void subscribe(std::size_t count, bool sees_all = true) {
    for (; count > 0; --count) {
      const PlayerId player{std::ssize(clients)};
      const Delivery delivery{clients.size() % 2 == 0 ? Encoding::json : Encoding::compact};
      feed.subscribe(player, clients.emplace_back(std::make_shared<Recorder>()), delivery,
                     sees_all);
    }
  }

  void publish(std::string text, Audience audience = Audience::everyone()) {
    feed.publish({{{}, protocol::Renamed{std::move(text)}}, std::move(audience)}, time);
  }
  void talk(const char* text, Audience audience = Audience::everyone()) {
    feed.publish({{{}, protocol::Announcement{text}}, std::move(audience)}, time);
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

TEST_F(Feeding, ReadersLearnOfANewSpeedBeforeItsFirstWalk) {
  subscribe(2);
  subscribe(2, false);
  for (const int speed : {4, 2, 5}) {
    feed.expect_speed(speed);
    const protocol::Walk walk{time, {{{0, 0}}, {{1, 0}, Millis{1000 / speed}}}};
    feed.publish({{{}, protocol::Walked{PlayerId{0}, walk, 1}}, Audience::everyone()}, time);
    run_for(1s);
    for (const auto& client : clients) EXPECT_EQ(client->last_arrival, Millis{1000 / speed});
  }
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

TEST_F(Feeding, WhereNobodyIsLookingEventsWaitASecondButTalkDoesNot) {
  subscribe(2);
  subscribe(2, false);
  for (const int hidden : {1, 2, 3}) feed.set_looking(PlayerId{hidden}, false);
  for (const auto* text : {"a", "b", "c"}) {
    publish(text);
    run_for(300ms);
  }
  EXPECT_THAT(clients[0]->frames, ElementsAre("a", "b", "c"));
  EXPECT_THAT(clients[1]->frames, IsEmpty());
  EXPECT_FALSE(run_for(200ms));

  publish("d");
  talk("!", Audience::only(PlayerId{2}));
  run_for(70ms);
  EXPECT_THAT(clients[1]->frames, ElementsAre("abc"));
  talk("?");
  run_for(70ms);
  EXPECT_THAT(clients[1]->frames, ElementsAre("abc", "d?"));
  EXPECT_THAT(clients[2]->frames, ElementsAre("abc", "d!", "?"));
  EXPECT_THAT(clients[3]->frames, ElementsAre("abc", "d?"));
}

TEST_F(Feeding, ShortTimesAreRightForClientsWhoCameAtAnyTime) {
  for (int round = 0; round < 4; ++round) {
    subscribe(2, round % 2 == 0);
    const protocol::Walked walked{PlayerId{1}, {time, {{}}}};
    feed.publish({{{}, walked}, Audience::everyone()}, time);
    time += 10s;
  }
  run_for(0ms);

  EXPECT_THAT(clients[1]->frames, ElementsAre("1000 11000 21000 31000 "));
  EXPECT_THAT(clients[3]->frames, ElementsAre("11000 21000 31000 "));
  EXPECT_THAT(clients[5]->frames, ElementsAre("21000 31000 "));
}

TEST_F(Feeding, ALargeEventKeepsItsPlaceAndIsTheSameBytesForAll) {
  subscribe(2);
  const std::string large(100'000, 'x');
  publish("a");
  publish(large);
  EXPECT_TRUE(clients[0]->shared && clients[0]->shared == clients[1]->shared);
  publish("b");
  run_for(1s);

  EXPECT_THAT(clients[1]->frames, ElementsAre("a", large, "b"));
}

}  // namespace
}  // namespace plaza::rooms

#include <gmock/gmock.h>

#include "bot/endpoint.hpp"
#include "bot/event_view.hpp"
#include "bot/frames.hpp"
#include "bot/latency_histogram.hpp"
#include "bot/verifier.hpp"
#include "protocol/codec.hpp"

namespace plaza::bot {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr PlayerId ada{7};

std::string frame_of(const std::vector<Event>& events) {
  std::string frame = "[";
  for (const auto& event : events) {
    if (frame.size() > 1) frame += ',';
    write_event(frame, event);
  }
  return frame + ']';
}

Walked walk(Millis start, protocol::Path path) { return {ada, {Time{start}, std::move(path)}}; }

/// Ada walks along the top row, a tile each 250 ms:
///   ....
///   .@..
std::vector<std::string> faults_after(const std::vector<EventBody>& bodies) {
  std::vector<std::string> faults;
  const std::vector<double> factors{1, 1, 1, 1, 1, nav::blocked, 1, 1};
  Verifier verifier{"yard", {4, 2, factors}, [&](const auto& fault) { faults.push_back(fault); }};
  Welcome welcome{.you = ada, .room = {.id = "yard"}};
  welcome.players.push_back({ada, "Ada", {}, {}, walk(0ms, {{{0, 0}}, {{3, 0}, 750ms}}).walk});
  verifier.take(frame_of({{{}, welcome}}));
  for (const auto& body : bodies) verifier.take(frame_of({{{}, body}}));
  return faults;
}

TEST(Verifier, TakesWalksThatCarryOn) {
  EXPECT_THAT(faults_after({walk(250ms, {{{1, 0}}, {{2, 0}, 250ms}, {{3, 1}, 604ms}}),
                            walk(9s, {{{3, 1}}}), Left{ada}}),
              IsEmpty());
}

TEST(Verifier, NoticesAJump) {
  EXPECT_THAT(faults_after({walk(250ms, {{{2, 0}}})}), ElementsAre("In yard, player 7 jumped."));
  EXPECT_THAT(faults_after({walk(270ms, {{{1, 0}}})}), ElementsAre(HasSubstr("jumped")));
  auto placed = walk(250ms, {{{3, 1}}});
  placed.placed = true;
  EXPECT_THAT(faults_after({placed}), IsEmpty());
}

TEST(Verifier, NoticesWallsCutCornersCrookedLinesAndStoppedClocks) {
  for (const WalkPoint end : {WalkPoint{{1, 1}, 250ms}, WalkPoint{{2, 1}, 354ms},
                              WalkPoint{{3, 1}, 600ms}, WalkPoint{{2, 0}, 0ms}}) {
    EXPECT_THAT(faults_after({walk(250ms, {{{1, 0}}, end})}),
                ElementsAre(HasSubstr("can't be walked")));
  }
}

TEST(Verifier, LetsOnlyTheStepInProgressIntoANewWall) {
  const TilesEdited wall{{{.at = {2, 0}, .factor = nav::blocked, .blocked = true}}};
  EXPECT_THAT(faults_after({wall, walk(250ms, {{{1, 0}}, {{3, 0}, 500ms}})}), IsEmpty());
  EXPECT_THAT(faults_after({wall, walk(0ms, {{{0, 0}}, {{3, 0}, 750ms}})}),
              ElementsAre(HasSubstr("can't be walked")));
}

TEST(Verifier, NoticesTwinsAndGhosts) {
  const Entered again{{ada, "Ada", {}, {}, walk(0ms, {{{0, 0}}}).walk}};
  EXPECT_THAT(faults_after({again}), ElementsAre(HasSubstr("twice")));
  EXPECT_THAT(faults_after({Left{ada}, walk(0ms, {{{0, 0}}}), Left{ada}}),
              ElementsAre(HasSubstr("walked without"), HasSubstr("left without")));
}

TEST(Verifier, ComparesTheOrderOfWhatBothGot) {
  const auto agree = [](std::vector<Verifier::Answer> other) {
    return in_one_order(std::vector<Verifier::Answer>{{ada, 3}, {ada, 1}, {ada, 2}}, other);
  };
  EXPECT_TRUE(agree({{ada, 3}, {ada, 9}, {ada, 2}}));
  EXPECT_FALSE(agree({{ada, 2}, {ada, 3}}));
  EXPECT_FALSE(agree({{ada, 9}, {ada, 9}}));
}

TEST(EventView, ReadsWhatTheServerWritesAndNothingThatPeopleType) {
  const std::string bait = R"({"type":"walk","re":1,"player":2,"code":"bait"})";
  const auto json = frame_of({{{}, Said{{.text = bait}}},
                              {12, walk(0ms, {{{0, 0}}})},
                              {{}, Welcome{.you = ada, .resume = "secret"}},
                              {13, Error{ErrorCode::no_path, bait}}});
  std::string_view frame = json;
  const auto walked = next_event(frame).value();
  EXPECT_EQ(walked.re, 12);
  EXPECT_EQ(walked.player, 7);
  const auto welcome = next_event(frame).value();
  EXPECT_EQ(welcome.number("you"), 7);
  EXPECT_EQ(welcome.text("resume"), "secret");
  EXPECT_EQ(next_event(frame).value().text("code"), "no_path");
  EXPECT_FALSE(next_event(frame));
}

TEST(FrameReader, FindsTheSameMessagesHoweverTheBytesAreCut) {
  using namespace std::string_literals;
  const std::string medium(300, 'm');
  const std::string large(0x10001, 'l');
  const auto bytes = "\x01\x02he"s + "\x89\x01!" + "\x80\x03llo" + "\x81\x7E\x01\x2C" + medium +
                     "\x81\x7F\0\0\0\0\0\x01\0\x01"s + large;
  for (const std::size_t piece : {1, 2, 7, 1000, 100'000}) {
    FrameReader reader;
    std::vector<std::string> messages;
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
      reader.take(bytes.substr(at, piece), [&](Opcode, auto text) { messages.emplace_back(text); });
    }
    EXPECT_THAT(messages, ElementsAre("!", "hello", medium, large));
  }
}

TEST(LatencyHistogram, AreAtMostOnePercentTooHigh) {
  LatencyHistogram latencies;
  EXPECT_EQ(latencies.quantile(0.5), 0);
  for (int i = 1; i <= 1000; ++i) latencies.add(i * 1ms);
  EXPECT_NEAR(latencies.quantile(0.5), 502.5, 2.5);
  EXPECT_NEAR(latencies.quantile(0.99), 995, 5);
  EXPECT_EQ(latencies.quantile(1), 1000);
}

TEST(Url, IsThatOfThePageOrOfItsSocket) {
  const auto parts = [](std::string_view text) {
    const auto url = parse_url(text);
    return url.host + ' ' + url.port + ' ' + url.path;
  };
  EXPECT_EQ(parts("localhost:8080"), "localhost 8080 /");
  EXPECT_EQ(parts("ws://[::1]:81/ws"), "::1 81 /");
  EXPECT_EQ(parts("HTTPS://example.org/town?room=cafe"), "example.org 443 /town/");
  for (const auto* bad : {"", "ftp://a", "http://a:0", "http://a:99999", "http://a b"}) {
    EXPECT_THROW(parts(bad), SetupError) << bad;
  }
}

}  // namespace
}  // namespace plaza::bot

#include "tests/world/scene.hpp"

namespace plaza::world {
namespace {

using protocol::Say;

struct Talk : testing::Test {
  Scene scene{{"qq......."}, {.nearby_tiles = 3, .keep_chat = 1h}};
  PlayerId inside = scene.join_at({0, 0});
  PlayerId also_inside = scene.join_at({1, 0});
  PlayerId outside = scene.join_at({2, 0});
  PlayerId far = scene.join_at({8, 0});

  [[nodiscard]] std::vector<std::string> heard(PlayerId listener) const {
    std::vector<std::string> texts;
    for (const auto& said : scene.got<protocol::Said>(listener)) texts.push_back(said.line.text);
    return texts;
  }

  std::vector<protocol::Line> history() {
    return scene.got<protocol::Welcome>(scene.join())[0].history;
  }
};

TEST_F(Talk, EachKindCarriesAsFarAsItShould) {
  scene.send(outside, Say{"room"});
  scene.send(outside, Say{"nearby", true});
  scene.send(inside, Say{"quiet"});

  EXPECT_THAT(heard(also_inside), ElementsAre("room", "quiet"));
  EXPECT_THAT(heard(outside), ElementsAre("room", "nearby"));
  EXPECT_THAT(heard(far), ElementsAre("room"));
  EXPECT_EQ(history().size(), 1);
}

TEST_F(Talk, ABlockedPersonIsNotHeardInAnyWay) {
  scene.send(outside, Say{"before"});
  scene.ignore(far, outside);
  scene.send(outside, Say{"after"});
  scene.send(outside, protocol::Typing{true});
  scene.send(outside, protocol::Emote{});
  scene.take(scene.room().whisper_to(scene.now(), far, {"p3", {.text = "psst"}}));

  EXPECT_THAT(heard(far), ElementsAre("before"));
  EXPECT_THAT(scene.got<protocol::Typed>(far), IsEmpty());
  EXPECT_THAT(scene.got<protocol::Emoted>(far), IsEmpty());
  EXPECT_EQ(scene.got<protocol::Emoted>(inside).size(), 1);
  EXPECT_THAT(scene.room().welcome(far).history, IsEmpty());
  EXPECT_THAT(scene.room().welcome(far).blocked, ElementsAre(outside));
}

TEST_F(Talk, HistoryIsShortAndExpires) {
  for (int line = 0; line < 60; ++line) scene.send(far, Say{std::to_string(line)});
  EXPECT_EQ(history().front().text, "10");
  scene.wait(1h);
  EXPECT_THAT(history(), IsEmpty());
}

TEST_F(Talk, AReportShowsOnlyWhatTheReporterHeard) {
  const auto evidence = [&](PlayerId id) {
    return scene.room().players().at(id).heard.from(outside);
  };
  scene.send(outside, Say{"nearby", true});
  scene.send(outside, Say{"room"});
  scene.ignore(far, outside);
  scene.send(outside, Say{"blocked"});
  EXPECT_THAT(evidence(outside), ElementsAre("nearby", "room", "blocked"));
  EXPECT_THAT(evidence(inside), ElementsAre("room", "blocked"));
  EXPECT_THAT(evidence(far), ElementsAre("room"));
  EXPECT_THAT(evidence(scene.join()), ElementsAre("room", "blocked"));

  scene.take(scene.room().forget(scene.now(), outside));
  EXPECT_THAT(evidence(inside), IsEmpty());
  EXPECT_THAT(history(), IsEmpty());
  EXPECT_EQ(scene.got<protocol::Erased>(far).at(0).player, outside);
}

TEST(Heard, ShortenedKeepsTheNewestLongLinesAndWhispers) {
  Heard heard;
  const auto hear = [&](PlayerId speaker, std::string text, protocol::Scope scope) {
    heard.add(std::make_shared<Remark>(Remark{"", {speaker, "", std::move(text), scope}}));
  };
  hear(PlayerId{1}, "psst", protocol::Scope::whisper);
  for (char letter = 'a'; letter <= 'z'; ++letter)
    hear(PlayerId{2}, std::string(4000, letter), protocol::Scope::room);
  const auto rest = heard.shortened();
  EXPECT_THAT(rest.from(PlayerId{1}), ElementsAre("psst"));
  std::string letters;
  for (const auto& text : rest.from(PlayerId{2})) letters += text.front();
  EXPECT_EQ(letters, "uvwxyz");
}

TEST_F(Talk, TypingInAQuietAreaIsSeenOnlyThere) {
  scene.send(inside, protocol::Typing{true});
  EXPECT_EQ(scene.got<protocol::Typed>(also_inside).size(), 1);
  EXPECT_THAT(scene.got<protocol::Typed>(outside), IsEmpty());
}

TEST_F(Talk, AResumeRepeatsWhispersToTheirListenerAlone) {
  scene.take(scene.room().whisper_to(scene.now(), far, {"p3", {.text = "psst", .to = far}}));
  EXPECT_EQ(scene.room().welcome(far, true).history.at(0).text, "psst");
  EXPECT_THAT(scene.room().welcome(far).history, IsEmpty());
  EXPECT_THAT(scene.room().welcome(inside, true).history, IsEmpty());
}

}  // namespace
}  // namespace plaza::world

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

  EXPECT_THAT(heard(also_inside), ElementsAre("room", "nearby", "quiet"));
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
  scene.send(outside, Say{"nearby", true});
  scene.wait(1ms);
  scene.send(outside, Say{"room"});
  EXPECT_THAT(scene.room().chat().heard_from("p3", inside), ElementsAre("nearby", "room"));
  EXPECT_THAT(scene.room().chat().heard_from("p3", far), ElementsAre("room"));

  scene.room().forget("p3");
  EXPECT_THAT(scene.room().chat().heard_from("p3", inside), IsEmpty());
}

}  // namespace
}  // namespace plaza::world

#include <gmock/gmock.h>

#include "settings/load.hpp"
#include "settings/room.hpp"
#include "tests/support/scratch_folder.hpp"

namespace plaza::settings {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using tests::ScratchFolder;

Sources set(const std::string& key, const std::string& text) {
  return {.command_line = {{key, {.text = text, .origin = "--set"}}}};
}

std::string refusal(const Sources& sources) {
  const auto loaded = load(sources);
  return loaded ? "accepted" : loaded.error();
}

TEST(Settings, TheCommandLineBeatsTheEnvironmentWhichBeatsTheFile) {
  const ScratchFolder folder;
  auto sources = set("walk.speed", "9");
  sources.environment = {"PLAZA_WALK_SPEED=8", "PLAZA_RESUME_SECONDS=7", "HOME=/"};
  sources.file = folder.write("a.toml", "walk.speed = 1\nresume.seconds = 2\nlisten.port = 3");

  const auto settings = load(sources).value().settings;
  EXPECT_EQ(settings.room.speed, 9);
  EXPECT_EQ(settings.resume.count(), 7);
  EXPECT_EQ(settings.port, 3U);
  EXPECT_THAT(settings.given.at("listen.port").origin, HasSubstr("a.toml:3"));
}

TEST(Settings, AnUnknownKeyNamesTheNearest) {
  EXPECT_THAT(refusal(set("walk.sped", "1")), HasSubstr("Did you mean walk.speed?"));
  EXPECT_THAT(refusal(set("port", "1")), HasSubstr("listen.port"));
  EXPECT_THAT(refusal(set("rooms.cafe.walk.sped", "1")), HasSubstr("rooms.cafe.walk.speed?"));
}

TEST(Settings, AnUnknownVariableOnlyWarns) {
  const auto loaded = load({.environment = {"PLAZA_PORT=tcp://plaza:80"}});
  EXPECT_THAT(loaded.value().warnings, ElementsAre(HasSubstr("PLAZA_LISTEN_PORT")));
}

TEST(Settings, ABadValueSaysWhatItMustBe) {
  for (const auto* text : {"0", "1001", "nan", "fast", "4x", ""}) {
    EXPECT_THAT(refusal(set("walk.speed", text)), HasSubstr("walk.speed must be a number from"));
  }
  EXPECT_THAT(refusal(set("listen.port", "80.5")), HasSubstr("whole number"));
  EXPECT_THAT(refusal(set("walk.terrain", "fly")), HasSubstr("cheapest, stay"));
  EXPECT_THAT(refusal(set("map.costs", "r=0")), HasSubstr("CHAR=FACTOR"));
  EXPECT_THAT(refusal(set("rooms.a.listen.port", "1")), HasSubstr("whole server"));
}

TEST(Settings, AnOrdinaryFileReadsLikeACleanOne) {
  const ScratchFolder folder;
  const auto file = folder.write(
      "a.toml", "\xEF\xBB\xBF[Walk]\r\n\r\nTerrain = 'Stay'\r\n[paths]\r\nmaps = ['a,b', 'c']\r\n");
  const auto settings = load({.file = file}).value().settings;
  EXPECT_EQ(settings.room.terrain, nav::Terrain::stay);
  EXPECT_THAT(settings.paths.maps, ElementsAre("a,b", "c"));
}

TEST(Settings, ABadFileGetsItsNameAndLine) {
  const ScratchFolder folder;
  EXPECT_THAT(refusal({.file = folder.write("a.toml", "\nwalk.speed = =")}),
              HasSubstr("a.toml:2:"));
  EXPECT_THAT(refusal({.file = folder.path() / "b.toml"}), HasSubstr("b.toml: can't open"));
  std::string endless_key;
  for (int i = 0; i < 100'000; ++i) endless_key += "a.";
  EXPECT_THAT(refusal({.file = folder.write("c.toml", endless_key + "a = 1")}), HasSubstr("dots"));
}

TEST(Settings, ASecretMayComeFromAFileAndIsNeverRepeated) {
  const ScratchFolder folder;
  const auto file = folder.write("token", "open sesame\r\n").string();
  const auto loaded = load({.environment = {"PLAZA_AUTH_ADMIN_TOKEN_FILE=" + file}});
  EXPECT_EQ(loaded.value().settings.auth.admin_token, "open sesame");
  EXPECT_THAT(refusal({.file = folder.write("a.toml", "auth.admin_token = ['sesame']")}),
              AllOf(HasSubstr("not a list"), Not(HasSubstr("sesame"))));
}

TEST(RoomSettings, TheMapThenTheHostThenTheAdminHaveTheirSay) {
  auto sources = set("rooms.my.cafe.walk.speed", "2");
  sources.environment = {"PLAZA_ROOMS_PARK_WALK_SPEED=6"};
  const auto server = load(sources).value().settings;
  const TextByKey map{{"walk.speed", "3"}};

  EXPECT_EQ(for_room(server, "square").settings.speed, 4);
  EXPECT_EQ(for_room(server, "square", map).settings.speed, 3);
  EXPECT_EQ(for_room(server, "Park", map).settings.speed, 6);
  EXPECT_EQ(for_room(server, "my.cafe", map).settings.speed, 2);
  EXPECT_EQ(for_room(server, "my.cafe", map, {{"walk.speed", "1"}}).settings.speed, 1);
}

TEST(RoomSettings, AMapCannotOpenItsRoomOrPickAnInexactMethod) {
  const auto server = load(set("room.access", "members")).value().settings;
  const auto room =
      for_room(server, "a",
               {{"room.access", "open"}, {"search.heuristic", "manhattan"}, {"walk.speed", "x"}});
  EXPECT_EQ(room.settings.access, Access::members);
  EXPECT_EQ(room.settings.method.heuristic, nav::Heuristic::octile);
  EXPECT_THAT(room.warnings, ElementsAre(HasSubstr("walk.speed")));
}

}  // namespace
}  // namespace plaza::settings

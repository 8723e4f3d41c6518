#include "protocol/json_writer.hpp"
#include "tests/maps/drafts.hpp"

namespace plaza::maps {
namespace {

TEST(WorkAdventure, BlocksByThePropertyAlone) {
  const auto floor = objects("floorLayer", "");
  const auto painted = layer("ground", "1111 1111 3111") + layer("collisions", "1200 0000 0000");
  EXPECT_EQ(rows_of(tmx(painted)), (Rows{"@@..", "....", "@..."}));
  EXPECT_EQ(rows_of(tmx(painted + floor)), (Rows{".@..", "....", "...."}));
  EXPECT_EQ(rows_of(tmx(painted + floor), {.block_layers = {"collisions"}}),
            (Rows{"@@..", "....", "...."}));
  EXPECT_EQ(rows_of(tmx(painted + floor + layer("more collisions", "0001 0000 0000"))),
            (Rows{".@.@", "....", "...."}));
}

TEST(WorkAdventure, PropertiesBecomeContentTitleAndCredits) {
  const auto marked = [](std::string_view name, const std::string& properties) {
    return layer(name, "0000 0010 0000", "<properties>" + properties + "</properties>");
  };
  const auto map = loaded(
      tmx("<properties>" + property("mapDescription", "By the sea") +
          property("mapCopyright", "CC-BY 4.0, the club") + "</properties>" +
          R"(<tileset firstgid="8">)" + with("tilesetCopyright", "Art: CC0") + "</tileset>" +
          layer("ground", "2111 1111 1111") +
          marked("poster", property("openWebsite", "https://example.org/timetable")) +
          marked("shop", property("openTab", "https://example.org") +
                             property("openWebsiteTrigger", "onaction") +
                             property("openWebsiteTriggerMessage", "Buy")) +
          marked("talk", property("jitsiRoom", "corner")) +
          marked("waves", property("playAudioLoop", "sea.mp3") + property("audioVolume", "0.5")) +
          marked("radio", property("playAudio", "rain.mp3"))),
      {{"sea.mp3", "\xFF\xFB\x90"}});
  const auto after_tiles = [&](std::string_view id) {
    const auto json = protocol::to_json(place_of(map, id));
    return json.substr(json.find("]]") + 3);
  };
  EXPECT_EQ(after_tiles("poster"), R"("embed":"https://example.org/timetable","trigger":"enter"})");
  EXPECT_EQ(after_tiles("shop"), R"("link":"https://example.org","prompt":"Buy","trigger":"use"})");
  EXPECT_EQ(after_tiles("talk"), R"("quiet":true,"meeting":"corner","trigger":"enter"})");
  EXPECT_EQ(after_tiles("waves"),
            R"("audio":"files/map-0","loop":true,"volume":0.5,"trigger":"enter"})");
  EXPECT_THAT(map.warnings, ElementsAre(AllOf(HasSubstr("rain.mp3"), HasSubstr("missing"))));
  EXPECT_THAT(scene_json(map), AllOf(HasSubstr(R"("credits":["CC-BY 4.0, the club","Art: CC0"])"),
                                     HasSubstr(R"("description":"By the sea")")));
}

TEST(Wam, AddsAreasAndFurnitureToItsMap) {
  const auto map = load_map("tests/maps/files/office.wam");
  ASSERT_TRUE(map) << map.error().message;
  EXPECT_EQ(map->properties.at("name"), "Office");
  EXPECT_THAT(map->credits, ElementsAre("CC0"));
  const auto layout = layout_of(*map);
  EXPECT_EQ(layout.spawn, (Tiles{{0, 1}}));
  EXPECT_EQ(layout.entries.at("arrive"), (Tiles{{0, 1}}));
  EXPECT_EQ(place_of(*map, "stairs").door, (protocol::Door{"roof", "arrive"}));

  const auto& board = place_of(*map, "board-room");
  EXPECT_EQ(board.meeting, "board");
  EXPECT_EQ(board.requirement, "staff");
  EXPECT_EQ(board.capacity, 4);
  EXPECT_TRUE(board.stage && board.quiet);
  EXPECT_EQ(place_of(*map, "kiosk").link, "https://example.org/");
  EXPECT_THAT(map->warnings, AllOf(warns("1 of 2 pieces"), warns(R"(no effect: "focusable")"),
                                   warns(R"("Board room" ("staff"))")));
}

TEST(Wam, NamesWhatItLeavesOut) {
  const auto files = beside(tmx(ground()), {{"a.wam", R"({"mapUrl":"map.tmx",
      "settings":{"megaphone":{"enabled":true}},
      "areas":[{"id":"a","name":"Kiosk","x":0,"y":0,"width":16,"height":16,"properties":[
        {"type":"openWebsite","link":"https://example.org/1"},
        {"type":"openWebsite","link":"https://example.org/2"}]}]})"}});
  EXPECT_THAT(load_map(files, "a.wam").value().warnings,
              AllOf(warns("megaphone"), warns(R"("Kiosk" ("openWebsite"))")));
}

TEST(Wam, DrawsAndBlocksFurnitureWhoseArtIsAtHand) {
  const auto files = beside(
      tmx(ground()),
      {{"a.wam", R"({"mapUrl":"map.tmx","entityCollections":[{"url":"things/all.json"}],
         "entities":{"e":{"x":32,"y":-32,"prefabRef":{"id":"c:Desk:red:Down"}}}})"},
       {"things/all.json", R"({"collectionName":"c","collection":[{"name":"Desk","color":"red",
         "direction":"Down","imagePath":"desk.png","collisionGrid":[[0],[1]]}]})"},
       {"things/desk.png", tests::png_header(32, 64)}});
  const auto map = load_map(files, "a.wam").value();
  EXPECT_EQ(rows_of(map), (Rows{"..@@", "..@@", "...."}));
  EXPECT_EQ(map.images.back().file, "things/desk.png");
  EXPECT_THAT(scene_json(map), HasSubstr(R"("matrix":[1,0,0,1,32,-32])"));
  EXPECT_THAT(map.warnings, IsEmpty());
}

TEST(Wam, LooksBesideItselfForAMapOnTheWeb) {
  const auto load = [](std::string wam) {
    const auto files = beside(tmx(with("room.access", "members")), {{"a.wam", std::move(wam)}});
    const auto map = load_map(files, "a.wam");
    if (map) {
      EXPECT_EQ(skim_map(files, "a.wam").value().properties, map->properties);
    }
    return map ? map->properties.at("room.access") : map.error().message;
  };
  EXPECT_EQ(load(R"({"mapUrl":"https://example.org/v2/map.tmx?x=1"})"), "members");
  EXPECT_THAT(load(R"({"mapUrl":"https://example.org/b.tmj"})"),
              HasSubstr(R"(a.wam:1: can't open the map "https://example.org/b.tmj")"));
  EXPECT_THAT(load(R"({"areas":[]})"), HasSubstr(R"("mapUrl" is missing)"));
  EXPECT_THAT(load(R"({"mapUrl":"a.wam"})"), HasSubstr("neither a Tiled map"));
}

}  // namespace
}  // namespace plaza::maps

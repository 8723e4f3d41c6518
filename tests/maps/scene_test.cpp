#include "maps/scene.hpp"

#include "maps/image_header.hpp"
#include "tests/maps/drafts.hpp"

// How a scene looks is checked against Tiled in tests/e2e/drawing.test.ts.
namespace plaza::maps {
namespace {

using namespace std::string_literals;

/// Such as "ground:under trees:sorted".
std::string planes_of(const std::string& body) {
  constexpr std::array names{"under", "sorted", "over"};
  const auto map = loaded(tmx(body));
  std::string text;
  for (const auto& drawn : map.scene->layers) {
    text += fmt::format("{}{}:{}", text.empty() ? "" : " ", drawn.name,
                        names.at(static_cast<std::size_t>(drawn.plane)));
  }
  return text;
}

std::string flat_layer(std::string_view name, std::string_view inside = "") {
  return layer(name, "1000 0000 0000", inside);
}

std::string tall_layer(std::string_view name) { return layer(name, "0000 7000 0000"); }

TEST(Planes, LayersAreSortedWithPlayersFromTheFirstThatStands) {
  EXPECT_EQ(planes_of(tall_layer("ground") + flat_layer("rugs") + tall_layer("trees") +
                      flat_layer("signs") + flat_layer("Above Player")),
            "ground:under rugs:under trees:sorted signs:sorted Above Player:over");
}

TEST(Planes, FloorLayerPartsWhatIsUnderFromWhatCovers) {
  EXPECT_EQ(
      planes_of(ground() + tall_layer("desks") + objects("floorLayer", "") + flat_layer("lamps")),
      "ground:under desks:under lamps:over");
}

TEST(Planes, GroupsAndThePropertyDecide) {
  EXPECT_EQ(planes_of(ground() + flat_layer("a", with("plane", "Sorted")) + "<group>" +
                      with("plane", "under") + tall_layer("b") + R"(</group><group name="above">)" +
                      flat_layer("c") + "</group>"),
            "ground:under a:sorted b:under c:over");
}

TEST(Planes, HiddenAndCollisionLayersAreNotDrawn) {
  EXPECT_EQ(planes_of(ground() + flat_layer("collision") + R"(<group visible="0">)" +
                      flat_layer("hidden") + "</group>" + objects("areas", area(0, 0, 1, 1, ""))),
            "ground:under");
}

TEST(Depths, AThingIsNeverBehindWhatTiledDrawsItOver) {
  const auto depths = [](const std::string& inside) {
    const auto map = loaded(tmx(ground() + objects("trees", R"(<object gid="7" y="48"/>)") +
                                objects("signs", inside + R"(<object gid="1" y="32"/>)"
                                                          R"(<object gid="1" x="16" y="32"/>)")));
    std::vector<double> found;
    for (const auto& sprite : std::get<SceneSprites>(map.scene->layers.at(2).content).sprites) {
      found.push_back(sprite.depth);
    }
    return found;
  };
  EXPECT_THAT(depths(""), ElementsAre(40, 24));
  EXPECT_THAT(depths(with("plane", "sorted")), ElementsAre(24, 24));
}

TEST(Depths, ALayerThatCoversPlayersStaysUnderLaterOnes) {
  const auto map = loaded(tmx(ground() + flat_layer("above") + layer("signs", "1100 0000 0000")));
  const auto depths_of = [&](std::size_t index) {
    return std::get<SceneCells>(map.scene->layers.at(index).content).depths->bytes;
  };
  const char map_height = 48;
  EXPECT_EQ(depths_of(1), std::string{map_height});
  EXPECT_EQ(depths_of(2), (std::string{map_height, 0}));
}

TEST(Images, OnlyThoseDrawnAreListed) {
  const auto map = loaded(tmx(ground() + tall_layer("collision")));
  ASSERT_EQ(map.images.size(), 1);
  EXPECT_EQ(map.images[0].file, "tiles.png");
  EXPECT_EQ(map.images[0].media_type, "image/png");
}

TEST(Images, AFileThatIsNoPictureIsNeverListed) {
  for (const auto* content : {"password=1", R"(<svg onload="x"/>)"}) {
    const auto map = loaded(tmx(ground() + flat_layer("above")), {{"tiles.png", content}});
    EXPECT_EQ(map.images.at(0).file, "");
    EXPECT_TRUE(map.scene->images.at(0).missing);
    EXPECT_EQ(map.scene->layers.size(), 1) << "plain tiles would cover the players";
    EXPECT_THAT(map.warnings, warns(R"(tiles.tsx:2: the image "tiles.png" is not a PNG)"));
  }
}

TEST(Images, ATilePastTheEndOfItsSheetIsGroundButNotDrawn) {
  const auto map = loaded(tmx(layer("ground", "9999 9999 9999")));
  EXPECT_EQ(rows_of(map), Rows(3, "...."));
  EXPECT_THAT(map.scene->layers, IsEmpty());
  EXPECT_THAT(map.warnings, warns("past the end"));
}

TEST(Images, HeadersGiveTypeAndSize) {
  const std::vector<std::pair<std::string, std::string>> files{
      {"png", tests::png_header(300, 2)},
      {"gif", "GIF89a\x2C\x01\x02\x00"s},
      {"jpeg", "\xFF\xD8\xFF\xE0\x00\x04xx\xFF\xFF\xC2\x00\x11\x08\x00\x02\x01\x2C"s},
      {"bmp", "BM............\x28\0\0\0\x2C\x01\0\0\xFE\xFF\xFF\xFF"s},
      {"webp", "RIFF....WEBPVP8X........\x2B\x01\x00\x01\x00\x00"s},
      {"webp", "RIFF....WEBPVP8L.....\x2B\x41\x00\x00"s},
      {"webp", "RIFF....WEBPVP8 ..........\x2C\x01\x02\x00"s},
  };
  for (const auto& [type, bytes] : files) {
    const auto header = read_image_header(bytes).value_or(ImageHeader{});
    EXPECT_EQ(fmt::format("{} {}x{}", header.media_type, header.width, header.height),
              "image/" + type + " 300x2");
  }
}

TEST(SceneTiles, KeepTheirAnimations) {
  const auto map = loaded(tmx(ground()), {{"tiles.tsx", R"(<tileset tilewidth="16" tileheight="16">
      <image source="tiles.png"/><tile id="0"><animation><frame tileid="4" duration="100"/>
      <frame tileid="0" duration="250"/></animation></tile></tileset>)"}});
  const auto& tiles = map.scene->tiles;
  const auto& frames = tiles.at(0).frames;
  ASSERT_EQ(frames.size(), 2);
  EXPECT_EQ(tiles.at(frames[0].tile).rect, (Rect{16, 16, 16, 16}));
  EXPECT_EQ(frames[1].tile, 0);
  EXPECT_EQ(frames[1].ms, 250);
}

TEST(SceneTiles, MayBePartOfAnImageAndFitTheGrid) {
  const auto map =
      loaded(tmx(ground()),
             {{"tiles.tsx", R"(<tileset tilerendersize="grid" fillmode="preserve-aspect-fit">
      <tile id="0" x="8" y="0" width="32" height="16"><image source="tiles.png"/></tile></tileset>)"}});
  const auto& tile = map.scene->tiles.at(0);
  EXPECT_EQ(tile.rect, (Rect{8, 0, 32, 16}));
  EXPECT_EQ(tile.size, (Point{16, 8}));
  EXPECT_EQ(tile.offset, (Point{0, -4}));
}

TEST(SceneTexts, KeepTheirWordsAndStyle) {
  const auto map = loaded(tmx(
      objects("o", area(1, 0, 2, 1, "",
                        R"(<text bold="1" halign="center" color="#ff0000">&lt;b&gt; é</text>)"))));
  EXPECT_THAT(scene_json(map),
              AllOf(HasSubstr(R"("text":"<b> é")"), HasSubstr(R"("matrix":[1,0,0,1,16,0])"),
                    HasSubstr(R"("align":"center","bold":true,"color":"#ff0000")")));
}

}  // namespace
}  // namespace plaza::maps

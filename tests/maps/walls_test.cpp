#include "tests/maps/drafts.hpp"

namespace plaza::maps {
namespace {

Rows rows_under(std::string_view object) { return rows_of(tmx(objects("collision", object))); }

TEST(Walls, EachRuleBlocksAndIsCounted) {
  const auto map = loaded(tmx(layer("ground", "1231 1110 1111") +
                              layer("My Collisions", "0100 0000 1000", "", R"(visible="0")") +
                              objects("Colliders", area(2, 2, 2, 1, ""))));
  EXPECT_EQ(rows_of(map), (Rows{".@@.", "...@", "@.@@"}));
  const auto by = *map.blocked_by;
  EXPECT_THAT((std::array{by.property, by.layer, by.object, by.shape, by.empty}),
              ElementsAre(1, 2, 2, 1, 1));
}

TEST(Walls, OnlyATruePropertyOfAKnownNameBlocks) {
  const auto blocks = [](std::string_view name, std::string_view value) {
    const auto tileset =
        fmt::format(R"(<tileset><tile id="0">{}</tile></tileset>)", with(name, value));
    return !loaded(tmx(ground()), {{"tiles.tsx", tileset}}).grid.walkable({0, 0});
  };
  for (const auto* name :
       {"collides", "collide", "COLLISION", "collidable", "ge_collide", "solid", "blocked"}) {
    EXPECT_TRUE(blocks(name, "true")) << name;
    EXPECT_FALSE(blocks(name, "false")) << name;
  }
  EXPECT_FALSE(blocks("collides", "1"));
  EXPECT_FALSE(blocks("wall", "true"));
}

TEST(Walls, ACollisionLayerIsKnownByItsOwnName) {
  EXPECT_EQ(rows_of(tmx(ground() + layer("Blocked", "1000 0000 0000") +
                        layer("unblocked", "0100 0000 0000") + R"(<group name="collision">)" +
                        layer("inner", "0010 0000 0000") + "</group>")),
            (Rows{"@...", "....", "...."}));
}

TEST(Walls, VoidIsGroundWithoutTilesOrOverAPicture) {
  const Rows open(3, "....");
  const auto one_tile = layer("ground", "1000 0000 0000");
  const std::string picture = R"(<imagelayer><image source="tall.png"/></imagelayer>)";
  EXPECT_EQ(rows_of(tmx("")), open);
  EXPECT_EQ(rows_of(tmx(layer("ground", "0000 0000 0000"))), open);
  EXPECT_EQ(rows_of(tmx("<group>" + picture + "</group>" + one_tile)), open);
  EXPECT_EQ(rows_of(tmx(one_tile + picture)), (Rows{".@@@", "@@@@", "@@@@"}));
}

TEST(Walls, TopAndLeftEdgesAreInside) {
  const Rows expected{"@@..", "....", "...."};
  EXPECT_EQ(rows_under(R"(<object x="8" y="8" width="32" height="16"/>)"), expected);
  EXPECT_EQ(rows_under(R"(<object x="8" y="8"><polygon points="0,0 32,0 32,16 0,16"/></object>)"),
            expected);
}

TEST(Walls, ShapesCoverTheCentresInsideThem) {
  EXPECT_EQ(rows_under(area(0, 0, 4, 3, "", "<ellipse/>")), (Rows{".@@.", "@@@@", ".@@."}));
  EXPECT_EQ(rows_under(R"(<object x="2" width="60" height="48"><capsule/></object>)"),
            (Rows{".@@.", "@@@@", ".@@."}));
  EXPECT_EQ(rows_under(R"(<object x="8" y="8"><point/></object><object x="24" y="8"/>)"),
            Rows(3, "...."));
  EXPECT_EQ(rows_under(area(-9, -9, 10, 99, "")), Rows(3, "@..."));
}

TEST(Walls, PolygonsAreEvenOdd) {
  EXPECT_EQ(rows_under(R"(<object><polygon points="0,0 48,0 48,48 0,48 0,0 )"
                       R"(16,16 32,16 32,32 16,32 16,16"/></object>)"),
            (Rows{"@@@.", "@.@.", "@@@."}));
}

TEST(Walls, APolylineBlocksWhatItPassesThrough) {
  const auto line = [](std::string_view points) {
    return rows_under(fmt::format(R"(<object><polyline points="{}"/></object>)", points));
  };
  EXPECT_EQ(line("1,1 63,30"), (Rows{"@@@.", "..@@", "...."}));
  EXPECT_EQ(line("0,0 47,47"), (Rows{"@...", ".@..", "..@."}));
  EXPECT_EQ(line("16,-900 16,16 900,16"), (Rows{".@..", ".@@@", "...."}));
}

TEST(Walls, RotationAndOffsetsApply) {
  EXPECT_EQ(rows_under(area(1, 0, 3, 1, R"(rotation="90")")), Rows(3, "@..."));
  EXPECT_EQ(rows_of(tmx(R"(<group offsetx="32"><objectgroup name="collision" offsety="16">)" +
                        area(0, 0, 1, 1, "") + "</objectgroup></group>")),
            (Rows{"....", "..@.", "...."}));
}

TEST(Walls, ATileObjectCoversItsBox) {
  const std::string tall = R"(<object gid="7" x="16" y="32"/>)";
  EXPECT_EQ(rows_under(tall), (Rows{".@..", ".@..", "...."}));
  const auto aligned = loaded(tmx(objects("collision", tall)),
                              {{"tiles.tsx", R"(<tileset objectalignment="topright">)"
                                             R"(<tile id="6"><image source="tall.png"/></tile>)"
                                             "</tileset>"}});
  EXPECT_EQ(rows_of(aligned), (Rows{"....", "....", "@..."}));
}

TEST(Walls, IsometricObjectsDivideByTheTileHeight) {
  const auto rows = [](const std::string& body) { return rows_of(isometric_tmx(body)); };
  EXPECT_EQ(rows(objects("collision", area(1, 2, 2, 1, ""))), (Rows{"....", "....", ".@@."}));
  // An offset is on the screen: half a tile right and down is one step along x.
  EXPECT_EQ(rows(R"(<objectgroup name="collision" offsetx="16" offsety="8">)" +
                 area(0, 0, 1, 1, "") + "</objectgroup>"),
            (Rows{".@..", "....", "...."}));
  // A tile object stands upright on its bottom centre.
  EXPECT_EQ(rows(objects("collision", R"(<object gid="7" x="48" y="32"/>)")),
            (Rows{".@..", "..@.", "...."}));
}

struct Override {
  std::string key;
  std::string value;
  BlockRules rules;
  std::string row;
};

TEST(Walls, SettingsAndMapPropertiesOverrideTheRules) {
  const auto layers = layer("ground", "2306 1111 1111") + R"(<group name="Props">)" +
                      layer("fence", "0001 0000 0000") + "</group>";
  ASSERT_EQ(rows_of(tmx(layers)).front(), "@@@.");
  const std::vector<Override> overrides{
      {"block_if_present", "lava, Water", {.present_properties = {"WATER"}}, "@@@@"},
      {"block_properties", "water", {.properties = {"water"}}, "@@@."},
      {"block_layers", "Fence", {.block_layers = {"props"}}, "@@@@"},
      {"map.ignore_layers", "ground", {.ignore_layers = {"Ground"}}, "..@."},
      {"walkable_tiles", "2, 99", {.walkable_tiles = {2}}, ".@@."},
      {"void_blocks", "false", {.void_blocks = false}, "@@.."},
      {"Map.Shapes_Block", "false", {.shapes_block = false}, "@.@."},
  };
  for (const auto& [key, value, rules, row] : overrides) {
    EXPECT_EQ(rows_of(tmx(with(key, value) + layers)).front(), row) << key;
    EXPECT_EQ(rows_of(tmx(layers), rules).front(), row) << key;
  }
}

TEST(Walls, MorePropertiesBlockWhenTrue) {
  const auto tileset = R"(<tileset><tile id="0">)" + with("wall", "true") + "</tile></tileset>";
  EXPECT_EQ(
      rows_of(loaded(tmx(with("block_properties", "Wall") + ground()), {{"tiles.tsx", tileset}})),
      Rows(3, "@@@@"));
}

TEST(Walls, AnOverrideThatMakesNoSenseWarns) {
  EXPECT_THAT(loaded(tmx(with("void_blocks", "never"))).warnings, warns("true or false"));
  EXPECT_THAT(loaded(tmx(with("walkable_tiles", "1-3"))).warnings, warns(R"("1-3")"));
  EXPECT_THAT(loaded(tmx(with("block_layers", "wals"))).warnings, warns("no such layer"));
}

TEST(Factors, TheTopmostCostWins) {
  const auto map = loaded(tmx(layer("ground", "4441 2111 1111", with("cost", "2")) +
                              layer("road", "0110 0000 0000", with("Cost", "0.5")) +
                              objects("zones", area(2, 0, 1, 2, "", with("cost", "7"))) +
                              layer("flowers", "1111 0000 0000")));
  const auto& grid = map.grid;
  EXPECT_THAT((std::array{grid.factor({0, 0}), grid.factor({1, 0}), grid.factor({2, 0}),
                          grid.factor({3, 0})}),
              ElementsAre(3, 0.5, 7, 2));
}

TEST(Factors, AreKeptUnderWalls) {
  const auto map =
      loaded(tmx(layer("ground", "1441 1111 1114") + layer("collision", "1111 0000 0001")));
  const auto& hidden = map.factors_under_walls;
  EXPECT_THAT((std::array{hidden.at(0), hidden.at(1), hidden.at(2), hidden.at(3), hidden.at(11)}),
              ElementsAre(1, 3, 3, 1, 3));
}

TEST(Factors, AnOddCostWarns) {
  for (const auto& [cost, factor] : std::map<std::string, double>{
           {"250", 100}, {"0.01", 0.1}, {"0", 1}, {"-2", 1}, {"1,5", 1}, {"nan", 1}}) {
    const auto map = loaded(tmx(layer("ground", "1111 1111 1111", with("cost", cost))));
    EXPECT_EQ(map.grid.factor({0, 0}), factor);
    EXPECT_THAT(map.warnings, warns("map.tmx:2: the cost \"" + cost));
  }
}

}  // namespace
}  // namespace plaza::maps

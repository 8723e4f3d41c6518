#include "maps/limits.hpp"

#include "tests/maps/drafts.hpp"
#include "tests/support/scratch_folder.hpp"

namespace plaza::maps {
namespace {

std::string sized_tmx(int width, int height, std::string_view body) {
  return fmt::format(R"(<map width="{}" height="{}" tilewidth="1" tileheight="1">{}</map>)", width,
                     height, body);
}

TEST(Limits, OfTheGrid) {
  EXPECT_EQ(loaded(sized_tmx(4096, 1, "")).grid.width(), 4096);
  EXPECT_THAT(refusal(sized_tmx(1, 4097, "")),
              HasSubstr("1x4097 tiles, and the limit is 4096x4096"));
  EXPECT_THAT(refusal(tmx(R"(<layer width="99999999" height="99999999"><data/></layer>)")),
              HasSubstr("too large"));
  EXPECT_THAT(refusal(R"(<map width="1e30"/>)"), HasSubstr("limit"));
}

TEST(Limits, OfAnInfiniteMapsSpan) {
  const auto spanning = [](int x) {
    return tmx(
        fmt::format(R"(<layer><data><chunk x="-1" width="1" height="1">1</chunk></data></layer>)"
                    R"(<layer><data><chunk x="{}" width="1" height="1">1</chunk></data></layer>)",
                    x),
        R"(infinite="1")");
  };
  EXPECT_EQ(loaded(spanning(4094)).grid.width(), 4096);
  EXPECT_THAT(refusal(spanning(4095)), HasSubstr("its chunks span 4097x1"));
}

TEST(Limits, OfAllLayersComeBeforeAnyIsDecoded) {
  EXPECT_THAT(refusal(sized_tmx(4096, 4096, repeated("<layer><data>broken</data></layer>", 9))),
              HasSubstr("in all layers together"));
  EXPECT_THAT(refusal(tmx(repeated("<group/>", limits::layers + 1))), HasSubstr("too many layers"));
}

TEST(Limits, DecompressionStopsAtTheLayersSize) {
  for (const auto& format : tests::tiled_formats) {
    if (format.compression.empty()) continue;
    EXPECT_THAT(refusal(tests::tiled_text(2, 2, {tests::Gids(50'000)}, format)),
                HasSubstr("too many once decompressed"));
  }
}

TEST(Limits, OfFileSizes) {
  const tests::ScratchFolder folder;
  const auto file = folder.write("map.tmx", tmx(ground()));
  folder.write("tiles.tsx", tileset_text());
  std::filesystem::resize_file(folder.write("tiles.png", tests::png_header(48, 32)),
                               limits::image_bytes + 1);
  EXPECT_THAT(load_map(file)->warnings, warns(R"("tiles.png" is too large)"));
  std::filesystem::resize_file(file, limits::file_bytes + 1);
  EXPECT_THAT(load_map(file).error().message, HasSubstr("the file is too large"));
}

TEST(Limits, OfNesting) {
  EXPECT_EQ(refusal(tmx(repeated("<group>", 50) + repeated("</group>", 50))), "it loads");
  EXPECT_THAT(refusal(tmx(repeated("<group>", 50'000) + repeated("</group>", 50'000))),
              HasSubstr("nested too deeply"));
  EXPECT_THAT(refusal(R"({"layers":)" + std::string(50'000, '[')), HasSubstr("nested too deeply"));
}

TEST(Limits, OfElementsComeBeforeParsing) {
  EXPECT_THAT(refusal(tmx(std::string(limits::values, '<'))), HasSubstr("too many elements"));
}

TEST(Limits, OfTemplates) {
  const auto leading_to = [](int next) {
    return fmt::format(R"(<template><object template="{}.tx"/></template>)", next);
  };
  const auto map = tmx(objects("o", R"(<object template="0.tx"/>)"));
  EXPECT_THAT(refusal(map, {{"0.tx", leading_to(1)}, {"1.tx", leading_to(0)}}), HasSubstr("cycle"));
  Bundle chain;
  for (int i = 0; i < 20; ++i) chain[fmt::format("{}.tx", i)] = leading_to(i + 1);
  EXPECT_THAT(refusal(map, chain), HasSubstr("chain of templates"));
}

TEST(Limits, CopiesOfATemplateCount) {
  const auto heavy =
      "<template><object>" + with("a", std::string(1 << 20, 'x')) + "</object></template>";
  EXPECT_THAT(
      refusal(tmx(objects("o", repeated(R"(<object template="a.tx"/>)", 1000))), {{"a.tx", heavy}}),
      HasSubstr("too many elements"));
}

TEST(Limits, OfWhatObjectsCover) {
  const auto comb =
      R"(<object><polygon points=")" + repeated("0,0 0,4096 ", 33'000) + R"("/></object>)";
  EXPECT_THAT(refusal(sized_tmx(1, 4096, objects("collision", comb))), HasSubstr("cover too much"));
}

TEST(Limits, XmlEntitiesAreNotExpanded) {
  const auto map = loaded(R"(<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;">)"
                          R"(<!ENTITY c SYSTEM "tiles.tsx">]>)" +
                          tmx(with("name", "&b;&c; &amp; &#233;")));
  EXPECT_EQ(map.properties.at("name"), "&b;&c; & é");
}

TEST(Limits, OfWarnings) {
  const auto map =
      loaded(tmx(repeated(objects("o", area(0, 0, 1, 1, "", with("cost", "x"))) + '\n', 500)));
  EXPECT_LT(map.warnings.size(), 60);
  EXPECT_THAT(map.warnings, warns("more warnings"));
}

}  // namespace
}  // namespace plaza::maps

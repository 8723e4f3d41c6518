#include <gmock/gmock.h>

#include "maps/load.hpp"
#include "maps/outline.hpp"

namespace plaza::maps {
namespace {

TEST(Skimming, GivesThePropertiesAndDoorsThatLoadingDoes) {
  std::vector<std::filesystem::path> folders{"town", "tests/maps/files"};
  if (const char* corpus = std::getenv("PLAZA_TEST_CORPUS")) {
    folders.push_back(std::filesystem::path{corpus} / "tiled");
  }
  int with_properties = 0;
  for (const auto& folder : folders) {
    for (const auto& file : std::filesystem::recursive_directory_iterator{folder}) {
      const auto map = load_map(file.path());
      if (!map) continue;
      const auto skimmed = skim_map(Outliner(DiskFiles()).read(file.path(), 0), {}).value();
      EXPECT_EQ(skimmed.properties, map->properties) << file;
      for (const auto& place : map->places) {
        if (!place.door || !place.door->room) continue;
        EXPECT_THAT(skimmed.doors, testing::Contains(*place.door->room)) << file;
      }
      with_properties += map->properties.empty() ? 0 : 1;
    }
  }
  EXPECT_GE(with_properties, 3);
}

TEST(Skimming, IsNotMisledByWhatLayersOrCommentsHold) {
  const std::string layers =
      R"("layers":[{"name":"]\"}\\","properties":[{"name":"room.access","value":"open"}]}])";
  const std::string closed = R"("properties":[{"name":"Room.Access","value":"members"}])";
  const std::array orders{layers + ',' + closed, closed + ",\r\n" + layers,
                          R"("class":"layers",)" + closed + ',' + layers,
                          R"(/* "layers":[ */)" + closed + "/* ] */," + layers};
  for (const auto& members : orders) {
    const Bundle files{{"m.tmj", "\xEF\xBB\xBF{\"type\":\"map\"," + members + '}'}};
    EXPECT_EQ(skim_map(files, "m.tmj").value().properties,
              (OwnProperties{{"room.access", "members"}}))
        << members;
  }
}

TEST(Skimming, GivesNothingForWhatIsNoMapOrCutShort) {
  for (const auto* text : {"", "Hello", R"({"name":"package"})", R"({"type":"map","layers":[{)",
                           "<tileset/>", "<map><layer>"}) {
    EXPECT_FALSE(skim_map({{"m", text}}, "m")) << text;
  }
}

}  // namespace
}  // namespace plaza::maps

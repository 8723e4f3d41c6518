#include "rooms/map_folder.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch_folder.hpp"

namespace plaza::rooms {
namespace {

struct Scanning : testing::Test {
  tests::ScratchFolder folder;
  DiskMapFolder files{{folder.path()}};

  /// Each changed room, with the names of its files.
  std::vector<std::string> scan() {
    std::vector<std::string> changes;
    for (const auto& change : files.scan()) {
      changes.push_back(change.room + ':');
      for (const auto& file : change.files) changes.back() += ' ' + file.filename().string();
    }
    return changes;
  }
};

TEST_F(Scanning, FindsEachChangeOnceAndPassesOverWhatEditorsLeave) {
  for (const auto* name : {"a.TMX", "a.tmx~", "a.tmx.Xk2f9A", ".b.tmj", "c.png"})
    folder.write(name, "1");
  EXPECT_THAT(scan(), testing::ElementsAre("a: a.TMX"));
  EXPECT_THAT(scan(), testing::IsEmpty());

  const auto map = folder.write("a.TMX", "22");
  EXPECT_THAT(scan(), testing::ElementsAre("a: a.TMX"));
  std::filesystem::remove(map);
  EXPECT_THAT(scan(), testing::ElementsAre("a:"));
  EXPECT_THAT(scan(), testing::IsEmpty());
}

TEST_F(Scanning, PutsTheNewerOfTwoFirst) {
  const auto older = folder.write("a.tmx", "1");
  last_write_time(folder.write("a.json", "1"), last_write_time(older) + std::chrono::seconds{5});
  EXPECT_THAT(scan(), testing::ElementsAre("a: a.json a.tmx"));
}

TEST_F(Scanning, ARoomChangesWithATilesetThatTurnsUp) {
  folder.write("a.tmx", "1");
  scan();
  files.depend_on("a", {folder.path() / "tiles.tsx"});
  EXPECT_THAT(scan(), testing::IsEmpty());
  folder.write("tiles.tsx", "1");
  EXPECT_THAT(scan(), testing::ElementsAre("a: a.tmx"));
}

}  // namespace
}  // namespace plaza::rooms

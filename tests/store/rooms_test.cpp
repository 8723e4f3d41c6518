// What every kind of store must keep of rooms.

#include "tests/store/any_store.hpp"

namespace plaza::store {
namespace {

using namespace samples;
using testing::ElementsAre;
using testing::IsEmpty;

TEST_P(AnyStore, AnEditReplacesItsTileAndAnEmptyOneRemovesIt) {
  must(store->save_edits("cafe", edits));
  must(store->save_edits("park", edits));
  const TileEdit last{.at = {4, 5}, .cost = 1.0 / 3};
  must(store->save_edits(
      "cafe", std::vector<TileEdit>{{.at = {4, 5}, .cost = 9}, last, {{-3, -2}}, {{70, 70}}}));
  EXPECT_THAT(room(*store, "cafe").edits, ElementsAre(last));
  EXPECT_EQ(room(*store, "park").edits, edits);
}

TEST_P(AnyStore, AnUploadReplacesTheSettingsAndKeepsTheRestOnlyIfAsked) {
  save_all(*store);
  const TextByKey fewer{{"room.name", ""}};
  const Upload other{"b.tmj", {{"b.tmj", "{}"}, {"empty", ""}}};
  const UploadStamp next{stamp.incarnation, "second"};
  must(store->save_upload("cafe", other, next, fewer, true));
  EXPECT_EQ(room(*store, "cafe"), (StoredRoom{next, other, fewer, edits, {line}}));
  EXPECT_EQ(must(store->room("cafe", next.revision, 0)).upload, std::nullopt);

  must(store->save_upload("cafe", other, next, fewer, false));
  EXPECT_EQ(room(*store, "cafe"), (StoredRoom{next, other, fewer}));
}

TEST_P(AnyStore, ARemovedRoomLeavesNothingAndTakesNoMoreChat) {
  save_all(*store);
  must(store->save_upload("park", upload, stamp, {}, false));
  must(store->save_edits("park", edits));
  must(store->remove_room("cafe"));
  must(store->save({.chat = {line}}));

  EXPECT_THAT(must(store->uploaded_rooms()), ElementsAre("park"));
  EXPECT_EQ(room(*store, "cafe"), StoredRoom{});
  EXPECT_EQ(room(*store, "park"), (StoredRoom{stamp, upload, {}, edits}));
  must(store->save_upload("cafe", upload, {2, "second"}, {}, true));
  must(store->save({.chat = {line}}));
  EXPECT_THAT(room(*store, "cafe").chat, IsEmpty());
}

TEST_P(AnyStore, RenamingARoomSetsAsideWhatWasInTheWay) {
  must(store->save_edits("Cafe", edits));
  must(store->save_room_settings("cafe", settings));
  must(store->rename_room("Cafe", "cafe"));
  must(store->rename_room("Cafe", "cafe"));
  EXPECT_EQ(room(*store, "cafe"), StoredRoom{.edits = edits});
  EXPECT_EQ(room(*store, "cafe/before Cafe"), StoredRoom{.settings = settings});
}

TEST_P(AnyStore, GivesTheNewestChatInTheOrderSaid) {
  std::vector lines(4, line);
  for (char letter = 'a'; auto& each : lines) each.text = letter++;
  lines[2].room = {"park"};
  must(store->save_upload("cafe", upload, stamp, {}, false));
  must(store->save({.chat = lines}));
  EXPECT_THAT(room(*store, "cafe", 2).chat, ElementsAre(lines[1], lines[3]));
  EXPECT_THAT(room(*store, "cafe", 0).chat, IsEmpty());
}

TEST_P(AnyStore, KeepsOnlySoManyLinesOfARoom) {
  must(store->save_upload("cafe", upload, stamp, {}, false));
  std::vector lines(most_lines_of_a_room + 2, line);
  lines[0].room = {"park"};
  lines[1].text = "The oldest";
  must(store->save({.chat = lines}));

  const auto kept = room(*store, "cafe", lines.size()).chat;
  EXPECT_EQ(kept.size(), most_lines_of_a_room);
  EXPECT_EQ(kept.front(), line);
  EXPECT_EQ(room(*store, "park", 1).chat.size(), 1);

  for (int said = 0; said < 150; ++said) must(store->save({.chat = {line}}));
  EXPECT_LT(room(*store, "cafe", 2 * lines.size()).chat.size(), most_lines_of_a_room + 100);
}

TEST_P(AnyStore, CountsAnOwnersRoomsAsItSavesOne) {
  const auto copy = [&](std::string key, std::string owner) {
    return must(store->save_copy({std::move(key), 2}, {.of = "hall", .owner = std::move(owner)}, {},
                                 {}, 1));
  };
  EXPECT_EQ(copy("first", "guest:ada"), Copied::yes);
  EXPECT_EQ(copy("second", "guest:ada"), Copied::owner_has_enough);
  EXPECT_EQ(copy("first", "guest:bo"), Copied::key_is_taken);
  EXPECT_EQ(copy("second", "guest:bo"), Copied::yes);
}

TEST_P(AnyStore, GivesRoomsHeadsWithTheMapAlone) {
  const Upload files{"m.tmj", {{"m.tmj", "the map"}, {"tiles.png", "a picture"}}};
  must(store->save_upload("cafe", files, stamp, {{"room.name", "Café"}}, false));
  must(store->save_room_settings("park", {{"room.access", "members"}}));
  const std::vector<std::string> rooms{"park", "none", "cafe"};
  const auto heads = must(store->room_heads(rooms, Maps::with));

  EXPECT_EQ(heads.at(0).settings, (TextByKey{{"room.access", "members"}}));
  EXPECT_FALSE(heads.at(1).upload);
  EXPECT_EQ(heads.at(2).stamp, stamp);
  EXPECT_EQ(heads.at(2).upload, (Upload{"m.tmj", {{"m.tmj", "the map"}}}));
  EXPECT_EQ(must(store->room_heads(rooms, Maps::without)).at(2),
            (RoomHead{stamp, std::nullopt, {{"room.name", "Café"}}}));
}

TEST_P(AnyStore, AFileIsKeptForAsLongAsAPlaceOfAnyRoomNamesIt) {
  using namespace std::chrono_literals;
  const Time start{1'000'000ms};
  const File picture{"0a1b", "image/png", std::string{"\0png", 4}};
  const auto is_in = [&](std::string_view room) {
    return must(store->file(room, picture.id)) == picture;
  };
  const auto tidy = [&](Millis later) { ASSERT_TRUE(store->forget(start + later, {}, {})); };
  EXPECT_FALSE(must(store->save_file("hall", picture, 3, start + 1h)));
  ASSERT_TRUE(must(store->save_file("hall", picture, 4, start + 1h)));
  tidy(59min);
  ASSERT_TRUE(store->save_place("hall", "art", R"({"audio":"files/ff","image":"files/0a1b#top"})",
                                start + 2h));
  ASSERT_EQ(must(store->save_copy({"copy", 2}, {"hall"}, {}, {}, {})), Copied::yes);
  tidy(3h);
  ASSERT_TRUE(store->save_place("hall", "art", std::nullopt, start + 4h));
  tidy(4h);
  EXPECT_TRUE(is_in("hall"));
  tidy(5h);
  EXPECT_FALSE(is_in("hall"));
  EXPECT_TRUE(is_in("copy"));
}

}  // namespace
}  // namespace plaza::store

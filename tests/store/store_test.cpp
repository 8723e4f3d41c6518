// What every kind of store must do with all that it keeps. A new kind adds itself at the end.

#include "store/postgres/database.hpp"
#include "store/sqlite/database.hpp"
#include "tests/store/any_store.hpp"
#include "tests/support/postgres.hpp"

namespace plaza::store {
namespace {

using namespace samples;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

TEST_P(AnyStore, StartsEmpty) {
  EXPECT_EQ(contents(*store), decltype(all()){});
  EXPECT_THAT(must(store->uploaded_rooms()), IsEmpty());
  EXPECT_EQ(person(*store, bo.id), Person{.account = {.id = bo.id}});
}

TEST_P(AnyStore, KeepsEverythingOverARestart) {
  save_all(*store);
  restart();
  EXPECT_EQ(contents(*store), all());
  EXPECT_THAT(must(store->uploaded_rooms()), ElementsAre("cafe"));
  const std::array players{PlayerId{999}, bo.player, bo.player};
  EXPECT_EQ(must(store->accounts_of(players)),
            (std::vector<std::optional<Account>>{std::nullopt, bo, bo}));
}

TEST_P(AnyStore, TheFirstSecretStays) {
  const std::string bytes{"\0\xff first", 8};
  EXPECT_EQ(must(store->secret("key", bytes)), bytes);
  restart();
  EXPECT_EQ(must(store->secret("key", "second")), bytes);
  EXPECT_EQ(must(store->secret("other", "third")), "third");
}

TEST_P(AnyStore, TextStaysText) {
  for (const auto& text : std::vector<std::string>{"'); DROP TABLE chat; --",
                                                   "$1 ?",
                                                   "007",
                                                   "",
                                                   "a\r\n\tb",
                                                   {"a\0b", 3},
                                                   "\00100\001",
                                                   "caf\xE9 \xED\xA0\x80 \xF0\x9F"}) {
    const ChatLine said{{text}, text, PlayerId{1}, text, text, at(1)};
    must(store->save({.chat = {said}}));
    EXPECT_THAT(room(*store, text).chat, ElementsAre(said));
  }
}

TEST_P(AnyStore, ListsArePagedNewestFirst) {
  for (const auto* word : {"a", "b", "c"}) {
    must(store->save_report({.reason = word}));
    must(store->save({.acts = {{.detail = word}}}));
  }
  const auto reports = must(store->reports({.limit = 2}));
  ASSERT_THAT(reports, ElementsAre(Field(&Report::reason, "c"), Field(&Report::reason, "b")));
  EXPECT_THAT(must(store->reports({.before = reports.back().id})),
              ElementsAre(Field(&Report::reason, "a")));
  const auto newest = must(store->audit_log({.limit = 1})).at(0);
  EXPECT_THAT(must(store->audit_log({.before = newest.id, .limit = 1})),
              ElementsAre(Field(&AuditEntry::detail, "b")));
}

TEST_P(AnyStore, ForgetsOnlyWhatIsPastItsTime) {
  for (const auto& [id, seen] : std::map<std::string, int>{{"guest:recent", 20},
                                                           {"guest:old", 19},
                                                           {"guest:builder", 2},
                                                           {"member:guest:old", 1}}) {
    must(store->save(with_account({.id = id, .player = PlayerId{seen}, .seen = at(seen)})));
  }
  must(store->set_role("guest:builder", Role::builder, act));
  must(store->save({.chat = {{.at = at(9)}, {.at = at(10)}}}));
  must(store->save(with_sanction({.person = "ended", .until = at(29)})));
  must(store->save(with_sanction({.person = "ending", .until = at(30)})));
  must(store->save(with_sanction({.person = "for good"})));
  must(store->forget(at(30), at(10), at(20)));

  EXPECT_THAT(everyone(*store), ElementsAre("guest:recent", "guest:builder", "member:guest:old"));
  EXPECT_THAT(room(*store, "").chat, ElementsAre(Field(&ChatLine::at, at(10))));
  EXPECT_THAT(must(store->sanctions()),
              testing::UnorderedElementsAre(Field(&Sanction::person, "ending"),
                                            Field(&Sanction::person, "for good")));
}

TEST_P(AnyStore, ACallThatFailsAtAnyStepChangesNothing) {
  save_all(*store);
  auto batch = with_account({.id = "guest:n", .player = PlayerId{1}},
                            with_sanction({.person = ada.account.id, .until = at(1)}));
  batch.chat = {line, line};
  const std::vector<TileEdit> more_edits{{{4, 5}}, {{1, 1}, true}};
  const TextByKey pair{{"m", "1"}, {"n", "2"}};
  const std::vector<std::function<StoreResult<>()>> calls{
      [&] { return store->save_edits("cafe", more_edits); },
      [&] { return store->save_room_settings("cafe", pair); },
      [&] { return store->save(batch); },
      [&] { return store->set_role(bo.id, Role::admin, act); },
      [&] { return set_block(*store, bo.id, ada.account.id, true); },
      [&] { return store->save_report(report).map([](bool) {}); },
      [&] { return store->erase_person(bo.id, act); },
      [&] { return store->forget(at(9), at(9), at(9)); },
      [&] {
        return store->save_upload("cafe", {"m", pair}, stamp, {}, false);
      },
      [&] { return store->remove_room("cafe"); },
  };
  for (const auto& call : calls) {
    SCOPED_TRACE(&call - calls.data());
    const auto before = contents(*store);
    int step = 1;
    for (fail_at = step; !call(); fail_at = ++step) {
      ASSERT_EQ(fail_at, 0) << "failed by itself";
      ASSERT_EQ(contents(*store), before) << "step " << step;
    }
    fail_at = 0;
    EXPECT_GT(step, 3);
    EXPECT_NE(contents(*store), before);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Store, AnyStore,
    testing::Values(Backend{
        "SQLite", [](const auto& folder) { return sqlite::open_database(folder / "plaza.db"); }}),
    testing::PrintToStringParamName());

std::unique_ptr<sql::Connection> connect_to_postgres(const std::filesystem::path& folder) {
  return postgres::open_database(tests::Postgres::shared().url_for(folder), postgres::Use::alone);
}

INSTANTIATE_TEST_SUITE_P(PostgreSQL, AnyStore,
                         testing::Values(Backend{"PostgreSQL", connect_to_postgres}),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace plaza::store

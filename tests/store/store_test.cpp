// What every kind of store must do. A new kind adds itself at the end.

#include <functional>

#include <gmock/gmock.h>

#include "store/postgres/database.hpp"
#include "store/sql/sql_store.hpp"
#include "store/sqlite/database.hpp"
#include "tests/store/samples.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/scratch_folder.hpp"

namespace plaza::store {
namespace {

using namespace samples;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

struct Backend {
  std::string name;
  /// Connects to the database that belongs to this folder, which is empty at first.
  std::function<std::unique_ptr<sql::Connection>(const std::filesystem::path&)> connect;
};

void PrintTo(const Backend& backend, std::ostream* out) { *out << backend.name; }

/// Fails the statement or commit at which a countdown reaches zero.
class FailingConnection final : public sql::Connection {
 public:
  FailingConnection(std::unique_ptr<sql::Connection> real, int& countdown)
      : real_{std::move(real)}, countdown_{countdown} {}

  void execute(std::string_view statement, std::span<const sql::Parameter> parameters,
               const sql::RowReader& read) override {
    count();
    real_->execute(statement, parameters, read);
  }
  void commit() override {
    count();
    real_->commit();
  }
  void begin(sql::Access access) override { real_->begin(access); }
  void roll_back() noexcept override { real_->roll_back(); }
  void wipe_deleted(sql::Wipe wipe) noexcept override { real_->wipe_deleted(wipe); }

 private:
  void count() {
    if (countdown_ <= 0) return;
    if (--countdown_ == 0) throw sql::Error{"planned"};
  }

  std::unique_ptr<sql::Connection> real_;
  int& countdown_;
};

class AnyStore : public testing::TestWithParam<Backend> {
 protected:
  void SetUp() override { restart(); }

  void restart() {
    store.reset();
    store = std::make_unique<sql::SqlStore>(
        std::make_unique<FailingConnection>(GetParam().connect(folder.path()), fail_at));
  }

  tests::ScratchFolder folder;
  int fail_at = 0;
  std::unique_ptr<Store> store;
};

TEST_P(AnyStore, StartsEmpty) {
  EXPECT_EQ(contents(*store), decltype(all()){});
  EXPECT_THAT(must(store->uploaded_rooms()), IsEmpty());
  EXPECT_THAT(must(store->people({&ada.id, 1})), IsEmpty());
  EXPECT_EQ(must(store->highest_player()), protocol::PlayerId{0});
}

TEST_P(AnyStore, KeepsEverythingOverARestart) {
  save_all(*store);
  restart();
  EXPECT_EQ(contents(*store), all());
  EXPECT_THAT(must(store->uploaded_rooms()), ElementsAre("cafe"));
  EXPECT_EQ(must(store->highest_player()), ada.player);
}

TEST_P(AnyStore, TheFirstSecretStays) {
  const std::string bytes{"\0\xff first", 8};
  EXPECT_EQ(must(store->secret("key", bytes)), bytes);
  restart();
  EXPECT_EQ(must(store->secret("key", "second")), bytes);
  EXPECT_EQ(must(store->secret("other", "third")), "third");
}

TEST_P(AnyStore, AnEditReplacesItsTileAndAnEmptyOneRemovesIt) {
  must(store->save_edits("cafe", edits));
  must(store->save_edits("park", edits));
  const TileEdit last{.at = {4, 5}, .cost = 1.0 / 3};
  must(store->save_edits(
      "cafe", std::vector<TileEdit>{{.at = {4, 5}, .cost = 9}, last, {{-3, -2}}, {{70, 70}}}));
  EXPECT_THAT(must(store->edits("cafe")), ElementsAre(last));
  EXPECT_EQ(must(store->edits("park")), edits);
}

TEST_P(AnyStore, SettingsUploadsAndPeopleAreReplacedWhole) {
  save_all(*store);
  const TextByKey fewer{{"room.name", ""}};
  const Upload other{"b.tmj", {{"b.tmj", "{}"}, {"empty", ""}}};
  const Person plain{.id = ada.id, .name = "A", .seen = at(5)};
  must(store->save_room_settings("cafe", fewer));
  must(store->save_upload("cafe", other));
  must(store->save_people(std::vector{plain}));

  EXPECT_EQ(must(store->room_settings("cafe")), fewer);
  EXPECT_EQ(must(store->upload("cafe")), other);
  EXPECT_THAT(must(store->people({&ada.id, 1})), ElementsAre(plain));
  EXPECT_EQ(must(store->edits("cafe")), edits);
}

TEST_P(AnyStore, RemovingARoomSparesTheOthers) {
  save_all(*store);
  must(store->save_upload("park", upload));
  must(store->save_edits("park", edits));
  must(store->remove_room("cafe"));

  EXPECT_THAT(must(store->uploaded_rooms()), ElementsAre("park"));
  EXPECT_THAT(must(store->edits("cafe")), IsEmpty());
  EXPECT_THAT(must(store->room_settings("cafe")), IsEmpty());
  EXPECT_THAT(must(store->chat("cafe", 9)), IsEmpty());
  EXPECT_EQ(must(store->upload("park")), upload);
  EXPECT_EQ(must(store->edits("park")), edits);
}

TEST_P(AnyStore, GivesAnyNumberOfPeopleWithTheirBlocks) {
  must(store->save_people(std::vector{ada, bo}));
  EXPECT_THAT(must(store->people({})), IsEmpty());
  for (std::vector ids{ada.id, bo.id}; ids.size() < 6; ids.emplace_back("nobody")) {
    std::ranges::reverse(ids);
    EXPECT_THAT(must(store->people(ids)), testing::UnorderedElementsAre(ada, bo));
  }
}

TEST_P(AnyStore, FindsPeopleByPartOfANameOrId) {
  const Person odd{.id = "guest:z", .name = "100%_\\", .seen = at(1)};
  must(store->save_people(std::vector{ada, odd, bo}));

  EXPECT_THAT(must(store->find_people("aDA", 9)), ElementsAre(ada));
  EXPECT_THAT(must(store->find_people("达", 9)), ElementsAre(ada));
  EXPECT_THAT(must(store->find_people("GUEST:", 9)), ElementsAre(ada, odd));
  EXPECT_THAT(must(store->find_people("", 2)), ElementsAre(bo, ada));
  for (const auto* wildcard : {"%", "_", "\\"}) {
    EXPECT_THAT(must(store->find_people(wildcard, SIZE_MAX)), ElementsAre(odd));
  }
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
    const ChatLine said{text, text, text, text, at(1)};
    must(store->save_chat(std::vector{said}));
    EXPECT_THAT(must(store->chat(text, 9)), ElementsAre(said));
  }
}

TEST_P(AnyStore, GivesTheNewestChatInTheOrderSaid) {
  std::vector lines(4, line);
  for (char letter = 'a'; auto& each : lines) each.text = letter++;
  lines[2].room = "park";
  must(store->save_chat(lines));
  EXPECT_THAT(must(store->chat("cafe", 2)), ElementsAre(lines[1], lines[3]));
  EXPECT_THAT(must(store->chat("cafe", 0)), IsEmpty());
}

TEST_P(AnyStore, APersonHasOneSanctionOfEachKindAndEveryActIsLogged) {
  const Sanction mute{.person = bo.id, .kind = SanctionKind::mute, .since = at(1)};
  const Sanction for_good{.person = bo.id, .kind = SanctionKind::ban, .since = at(2)};
  for (const auto& each : {ban, mute, for_good}) must(store->save_sanction(each, act));
  EXPECT_THAT(must(store->sanctions()), testing::UnorderedElementsAre(mute, for_good));

  must(store->lift_sanction(bo.id, SanctionKind::ban, {.action = "unban"}));
  EXPECT_THAT(must(store->sanctions()), ElementsAre(mute));
  const auto log = must(store->audit_log({}));
  ASSERT_EQ(log.size(), 4U);
  EXPECT_EQ(log.front().action, "unban");
}

TEST_P(AnyStore, ListsArePagedNewestFirst) {
  for (const auto* word : {"a", "b", "c"}) {
    must(store->save_report({.reason = word}));
    must(store->save_audit({.detail = word}));
  }
  const auto reports = must(store->reports({.limit = 2}));
  ASSERT_THAT(reports, ElementsAre(Field(&Report::reason, "c"), Field(&Report::reason, "b")));
  EXPECT_THAT(must(store->reports({.before = reports.back().id})),
              ElementsAre(Field(&Report::reason, "a")));
  const auto newest = must(store->audit_log({.limit = 1})).at(0);
  EXPECT_THAT(must(store->audit_log({.before = newest.id, .limit = 1})),
              ElementsAre(Field(&AuditEntry::detail, "b")));
}

TEST_P(AnyStore, AReportsIdIsNeverGivenAgain) {
  must(store->save_report(report));
  const auto first = must(store->reports({})).at(0).id;
  EXPECT_TRUE(must(store->resolve_report(first)));
  EXPECT_TRUE(must(store->reports({})).at(0).resolved);

  must(store->erase_person(bo.id));
  must(store->save_report(report));
  EXPECT_FALSE(must(store->resolve_report(first)));
  EXPECT_GT(must(store->reports({})).at(0).id, first);
}

TEST_P(AnyStore, AnErasedPersonLeavesOnlyTheirId) {
  save_all(*store);
  must(store->save_report({.reporter = bo.id, .person = ada.id}));
  must(store->save_report({.reporter = ada.id, .person = "guest:c3"}));
  must(store->erase_person(bo.id));

  auto nameless_ban = ban;
  nameless_ban.name.clear();
  auto nameless_act = act;
  nameless_act.target_name.clear();
  EXPECT_THAT(must(store->find_people("", 9)), ElementsAre(ada));
  EXPECT_THAT(must(store->chat("cafe", 9)), IsEmpty());
  EXPECT_THAT(must(store->reports({})), ElementsAre(Field(&Report::person, "guest:c3")));
  EXPECT_THAT(must(store->sanctions()), ElementsAre(nameless_ban));
  EXPECT_THAT(must(store->audit_log({})), ElementsAre(nameless_act));

  must(store->erase_person(ada.id));
  EXPECT_EQ(must(store->audit_log({})).at(0).actor_name, "");
}

TEST_P(AnyStore, ForgetsOnlyWhatIsPastItsTime) {
  const std::vector<Person> kept{{.id = "guest:recent", .seen = at(20)},
                                 {.id = "guest:builder", .role = Role::builder, .seen = at(2)},
                                 {.id = "member:guest:old", .seen = at(1)}};
  must(store->save_people(kept));
  must(store->save_people(std::vector<Person>{{.id = "guest:old", .seen = at(19)}}));
  must(store->save_chat(std::vector<ChatLine>{{.at = at(9)}, {.at = at(10)}}));
  must(store->save_sanction({.person = "ended", .until = at(29)}, act));
  must(store->save_sanction({.person = "ending", .until = at(30)}, act));
  must(store->save_sanction({.person = "for good"}, act));
  must(store->forget(at(30), at(10), at(20)));

  EXPECT_EQ(must(store->find_people("", 9)), kept);
  EXPECT_THAT(must(store->chat("", 9)), ElementsAre(Field(&ChatLine::at, at(10))));
  EXPECT_THAT(must(store->sanctions()),
              testing::UnorderedElementsAre(Field(&Sanction::person, "ending"),
                                            Field(&Sanction::person, "for good")));
}

TEST_P(AnyStore, ACallThatFailsAtAnyStepChangesNothing) {
  save_all(*store);
  const std::vector<std::function<Outcome<>()>> calls{
      [&] {
        return store->save_edits("cafe", std::vector<TileEdit>{{{4, 5}}, {{1, 1}, true}});
      },
      [&] {
        return store->save_room_settings("cafe", {{"a", "1"}, {"b", "2"}});
      },
      [&] {
        return store->save_upload("cafe", {"m", {{"m", "1"}, {"n", "2"}}});
      },
      [&] {
        return store->save_people(std::vector<Person>{{.id = ada.id}, {.id = "guest:n"}});
      },
      [&] {
        return store->save_chat(std::vector{line, line});
      },
      [&] { return store->save_report(report); },
      [&] { return store->save_sanction({.person = ada.id, .until = at(1)}, act); },
      [&] { return store->erase_person(bo.id); },
      [&] { return store->lift_sanction(bo.id, SanctionKind::ban, act); },
      [&] { return store->forget(at(9), at(9), at(9)); },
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

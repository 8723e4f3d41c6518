// What every kind of store must keep of people.

#include "tests/store/any_store.hpp"

namespace plaza::store {
namespace {

using namespace samples;
using testing::ElementsAre;
using testing::IsEmpty;

TEST_P(AnyStore, NoPlayerIdIsReservedTwice) {
  EXPECT_EQ(must(store->reserve_players(10, {})), PlayerId{10});
  restart();
  EXPECT_EQ(must(store->reserve_players(10, PlayerId{3})), PlayerId{20});
  EXPECT_EQ(must(store->reserve_players(10, PlayerId{100})), PlayerId{110});
}

TEST_P(AnyStore, AnUpdateWritesOnlyTheFieldsThatItHas) {
  save_all(*store);
  auto expected = ada;
  const auto update = [&](PersonUpdate fields) {
    fields.seen = ada.account.seen;
    must(store->save({.people = {{ada.account.id, fields}}}));
    EXPECT_EQ(person(*store, ada.account.id), expected);
  };
  expected.session = {"digest", {"key", Role::admin, true}, at(9), at(8)};
  update({.session = {true, expected.session}});
  expected.account.profile = {"A"};
  update({.profile = expected.account.profile});
  expected.position = {{"park"}};
  update({.position = expected.position});
  expected.account.vouched_role = Role::moderator;
  update({.vouched_role = Role::moderator});
  expected.session->ends = at(5);
  must(store->limit_sessions(at(5)));
  must(store->limit_sessions(at(6)));
  update({});
  expected.session.reset();
  update({.session = {true}});
}

TEST_P(AnyStore, GivesAnyNumberOfPeopleInTheOrderAsked) {
  save_all(*store);
  EXPECT_THAT(must(store->people({})), IsEmpty());
  for (std::vector ids{ada.account.id, bo.id}; ids.size() < 6; ids.emplace_back("nobody")) {
    std::ranges::reverse(ids);
    const auto people = must(store->people(ids));
    EXPECT_TRUE(
        std::ranges::equal(ids, people, {}, {}, [](auto& each) { return each.account.id; }));
    EXPECT_THAT(people, testing::Contains(ada));
  }
}

TEST_P(AnyStore, TheOldestBlockGivesWay) {
  must(store->save(with_account(bo)));
  for (std::size_t other = 0; other <= most_blocks; ++other) {
    must(set_block(*store, bo.id, std::to_string(other), true));
  }
  must(set_block(*store, bo.id, "2", false));
  const std::array changes{BlockChange{"member:nobody", "2", true}, BlockChange{bo.id, "2", false}};
  EXPECT_EQ(must(store->set_blocks(changes)), (std::vector{false, true}));
  const auto blocked = person(*store, bo.id).account.blocked;
  ASSERT_EQ(blocked.size(), most_blocks - 1);
  EXPECT_EQ(blocked[0] + blocked[1], "13");
}

TEST_P(AnyStore, FindsPeopleByPartOfANameOrId) {
  const Account odd{.id = "guest:z", .player = PlayerId{1}, .profile = {"100%_\\"}, .seen = at(1)};
  save_all(*store);
  must(store->save(with_account(odd)));

  EXPECT_THAT(everyone(*store, "aDA"), ElementsAre(ada.account.id));
  EXPECT_THAT(everyone(*store, "达"), ElementsAre(ada.account.id));
  EXPECT_THAT(everyone(*store, "GUEST:"), ElementsAre(ada.account.id, odd.id));
  EXPECT_THAT(everyone(*store, "", 2), ElementsAre(bo.id, ada.account.id));
  for (const auto* wildcard : {"%", "_", "\\"}) {
    EXPECT_THAT(everyone(*store, wildcard, SIZE_MAX), ElementsAre(odd.id));
  }
}

TEST_P(AnyStore, ASearchOfManyPeopleTakesSeveralCallsAndMissesNobody) {
  constexpr int count = 4100;
  Batch crowd;
  for (int i = 1; i <= count; ++i) {
    auto& update = crowd.people["guest:" + std::to_string(i)];
    update.player = PlayerId{1000 + i};
    update.profile = Profile{"Émile"};
  }
  must(store->save(crowd));

  const auto first = must(store->find_people("éMILE", ""));
  const auto second = must(store->find_people("éMILE", first.next.value()));
  EXPECT_EQ(first.matches.size() + second.matches.size(), count);
  EXPECT_FALSE(second.next);
}

TEST_P(AnyStore, APersonHasOneSanctionOfEachKind) {
  const Sanction mute{.person = bo.id, .kind = SanctionKind::mute, .since = at(1)};
  const Sanction for_good{.person = bo.id, .kind = SanctionKind::ban, .since = at(2)};
  for (const auto& each : {ban, mute, for_good}) must(store->save(with_sanction(each)));
  EXPECT_THAT(must(store->sanctions()), testing::UnorderedElementsAre(mute, for_good));

  must(store->save({.sanctions = {{{bo.id, SanctionKind::ban}, std::nullopt}}}));
  EXPECT_THAT(must(store->sanctions()), ElementsAre(mute));
  EXPECT_THAT(person(*store, bo.id).sanctions, ElementsAre(mute));
}

TEST_P(AnyStore, AReportsIdIsNeverGivenAgain) {
  must(store->save_report(report));
  const auto first = must(store->reports({})).at(0).id;
  EXPECT_TRUE(must(store->resolve_report(first)));
  EXPECT_TRUE(must(store->reports({})).at(0).resolved);

  must(store->erase_person(bo.id, {}));
  must(store->save_report(report));
  EXPECT_FALSE(must(store->resolve_report(first)));
  EXPECT_GT(must(store->reports({})).at(0).id, first);
}

TEST_P(AnyStore, OnePersonHasOnlySoManyOpenReportsAndResolvedOnesExpire) {
  for (std::size_t count = 0; count < most_open_reports_of_one; ++count) {
    ASSERT_TRUE(must(store->save_report(report)));
  }
  EXPECT_FALSE(must(store->save_report(report)));
  EXPECT_TRUE(must(store->save_report({.reporter = "another"})));
  must(store->resolve_report(must(store->reports({})).back().id));
  EXPECT_TRUE(must(store->save_report(report)));

  const auto left_at = [&](Time now) {
    must(store->forget(now, {}, {}));
    return must(store->reports({})).size();
  };
  EXPECT_EQ(left_at(at(0)), most_open_reports_of_one + 2);
  EXPECT_EQ(left_at(at(1) + keep_resolved_reports), most_open_reports_of_one + 1);
}

TEST_P(AnyStore, APageOfVisitsCountsThoseThatDoNotMatchToo) {
  save_all(*store);
  PersonUpdate update{.player = bo.player};
  for (int time = 1; time <= 5; ++time) {
    const Visit visit{.person = bo.id,
                      .room = time % 4 == 1 ? "den" : "hall",
                      .entered = at(time),
                      .left = at(time)};
    update.visits[{visit.entered, visit.room}] = visit;
  }
  must(store->save({.people = {{bo.id, update}}}));
  std::vector<std::size_t> matches;
  Page page{.limit = 2};
  do {
    const auto found = must(store->visits({at(0), at(9), "den"}, page));
    matches.push_back(found.matches.size());
    page.before = found.next;
  } while (page.before);
  EXPECT_THAT(matches, ElementsAre(1, 0, 1));
}

TEST_P(AnyStore, NoRoomIsSavedForAGuestWhoHasBeenErased) {
  save_all(*store);
  must(store->erase_person(ada.account.id, {}));
  EXPECT_EQ(must(store->save_copy({"own", 2}, {.of = "hall", .owner = ada.account.id}, {}, {}, {})),
            Copied::owner_is_erased);
}

TEST_P(AnyStore, AnErasedPersonLeavesOnlyTheirId) {
  save_all(*store);
  must(store->save_report({.reporter = bo.id, .reporter_name = "Bo", .person = ada.account.id}));
  must(store->erase_person(bo.id, {.at = at(5)}));
  must(store->save({.people = {{bo.id, {.position = ada.position}}}, .chat = {line}}));
  must(store->save_report(report));

  auto nameless_ban = ban;
  nameless_ban.name.clear();
  auto nameless_act = act;
  nameless_act.target_name.clear();
  EXPECT_EQ(person(*store, bo.id),
            (Person{.account = {.id = bo.id}, .sanctions = {nameless_ban}, .erased = true}));
  EXPECT_THAT(room(*store, "cafe").chat, IsEmpty());
  EXPECT_THAT(must(store->reports({})), ElementsAre(Report{.id = 2, .person = ada.account.id}));
  EXPECT_EQ(must(store->audit_log({})).back(), nameless_act);
  EXPECT_THAT(must(store->erased_since(at(5))), ElementsAre(bo.player));
  EXPECT_THAT(must(store->erased_since(at(6))), IsEmpty());

  must(store->erase_person(ada.account.id, {}));
  EXPECT_EQ(must(store->audit_log({})).back().actor_name, "");
}

}  // namespace
}  // namespace plaza::store

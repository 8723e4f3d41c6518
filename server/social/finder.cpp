#include "social/finder.hpp"

#include "core/text.hpp"
#include "rooms/access.hpp"

namespace plaza::social {
namespace {

auto rank_of(const std::string& name, PlayerId player) {
  return std::tuple{name.size(), std::string_view{name}, player};
}

void keep_first(auto& found, const auto& rank) {
  const auto kept = std::min(found.size(), placement::LookUp::most_found);
  std::ranges::partial_sort(found, found.begin() + static_cast<std::ptrdiff_t>(kept), {}, rank);
  found.resize(kept);
}

}  // namespace

void keep_best(placement::LookUp::Reply& found) {
  keep_first(found, [](const auto& seen) { return rank_of(seen.profile.name, seen.player); });
}

Finder::Finder(const settings::Auth& auth, placement::Placement& placement, people::People& people,
               AuditLog& audit)
    : auth_{auth}, people_{people}, audit_{audit} {
  placement.handle_at_once<placement::LookUp>([this](auto& call) { return look_up(call); });
  people.handle<placement::SetFindable>(
      [this](people::Person& person, auto& call) { return set_findable(person, call); });
}

const std::u32string& Finder::letters_of(const std::string& name) {
  const auto [known, is_new] = letters_by_name_.try_emplace(name);
  if (is_new) known->second = bare_letters(name);
  return known->second;
}

placement::LookUp::Reply Finder::look_up(const placement::LookUp& call) {
  const auto wanted = bare_letters(trimmed(call.text));
  if (wanted.empty()) return {};
  if (letters_by_name_.size() > 2 * people_.all().size()) letters_by_name_.clear();
  std::vector<const people::Person*> matches;
  for (const auto& [id, person] : people_.all()) {
    if (!person->stay || !person->stay->room || id == call.asker.person) continue;
    const auto& room = *person->stay->room->summary;
    if (letters_of(person->record.account.profile.name).find(wanted) != std::u32string::npos &&
        may_enter(call.asker, room, auth_) && may_discover(call.asker, room) &&
        person->can_be_found_by(call.asker.person)) {
      matches.push_back(person.get());
    }
  }
  keep_first(matches, [](const people::Person* person) {
    return rank_of(person->record.account.profile.name, person->player());
  });
  placement::LookUp::Reply found;
  for (const auto* person : matches) {
    const auto& room = *person->stay->room->summary;
    found.push_back({person->player(), person->record.account.profile, room.id, room.name});
  }
  return found;
}

Async<Result<bool>> Finder::set_findable(people::Person& person, placement::SetFindable& call) {
  const auto made = co_await people_.ensure_account(person);
  if (!made) co_return refused(made);
  people_.set_findable(person, call.findable);
  using rooms::command::Identify;
  person.tell_room(Identify{person.player(), person.identity(), Identify::Cause::role});
  co_return co_await audit_.settle();
}

}  // namespace plaza::social

#include "rooms/room_index.hpp"

#include "rooms/room_plan.hpp"

namespace plaza::rooms {

SummaryPtr RoomIndex::skim(const Candidate& candidate, const store::RoomHead& stored) const {
  const auto& [id, files, named] = candidate;
  if (named || files.size() > (stored.copy ? 0 : 1)) return nullptr;
  const auto incarnation = stored.stamp.incarnation;
  if (stored.copy)
    return summarize_copy(settings_, {id, incarnation}, stored.settings, stored.doors,
                          *stored.copy);
  std::optional<maps::Skimmed> map;
  if (!files.empty()) {
    map = folder_.skim(files.front());
  } else if (stored.upload) {
    map = maps::skim_map(stored.upload->files, stored.upload->map);
  }
  if (!map) return nullptr;
  const auto own = settings::for_room(settings_, id, map->properties, stored.settings);
  return summarize(id, incarnation, own.settings, files.empty(),
                   doors_to(std::move(map->doors), stored.doors));
}

Async<Result<>> RoomIndex::add_page(std::span<Candidate> page, std::vector<Candidate>& left) {
  std::vector<std::string> keys;
  std::vector<runtime::Guard> turns;
  for (const auto& candidate : page) {
    keys.push_back(room_key(candidate.room));
    turns.push_back(co_await catalogue_.take_turn(keys.back()));
  }
  const auto heads = co_await storage_.call(
      [&](store::Store& store) { return store.room_heads(keys, store::Maps::with); });
  if (!heads) co_return refused(heads);

  std::vector<SummaryPtr> summaries(page.size());
  co_await runtime::run_on(loader_.worker(), [&] {
    for (std::size_t i = 0; i < page.size(); ++i) summaries[i] = skim(page[i], heads->at(i));
  });
  for (std::size_t i = 0; i < page.size(); ++i) {
    const auto known = catalogue_.find(keys[i]);
    if (summaries[i] && (!known || !known->is_running())) {
      const auto room = catalogue_.list(summaries[i]);
      room->files = std::move(page[i]);
      room->state_of_files = Room::Files::sound;
    } else {
      left.push_back(std::move(page[i]));
    }
  }
  co_return Result<>{};
}

Async<Result<store::RoomHead>> RoomIndex::head_of(std::string key, store::Maps maps) {
  const std::array keys{std::move(key)};
  auto heads =
      co_await storage_.read([&](store::Store& store) { return store.room_heads(keys, maps); });
  if (!heads) co_return refused(heads);
  co_return std::move(heads->front());
}

Async<Result<SummaryPtr>> RoomIndex::summary_by(const std::string& key, const Room* known,
                                                const store::RoomHead& head) {
  if (known != nullptr && known->listed_by == head) co_return known->summary;
  // An upload that is new, or a map that has turned out broken, is loaded to find out.
  if (known == nullptr ? !head.copy : !known->summary->walkable) co_return nullptr;
  Candidate candidate{key};
  Result<store::RoomHead> stored = head;
  if (known != nullptr && !known->summary->uploaded) {
    candidate = {known->summary->id, known->files.files};
  } else if (!head.copy) {
    stored = co_await head_of(key, store::Maps::with);
  }
  if (!stored) co_return refused(stored);
  co_return co_await runtime::ask(loader_.worker(), [&] { return skim(candidate, *stored); });
}

Async<Result<>> RoomIndex::refresh(std::string key) {
  const auto turn = co_await catalogue_.take_turn(key);
  const auto known = catalogue_.find(key);
  // Its owner may change it five times a second, and each time all of it would be read.
  if (known && known->summary->copy) co_await catalogue_.unload(known);
  if (known && (known->is_running() || known->state_of_files != Room::Files::sound))
    co_return co_await loader_.load(key);

  const auto head = co_await head_of(key, store::Maps::without);
  if (!head) co_return refused(head);
  const auto summary = co_await summary_by(key, known.get(), *head);
  if (!summary) co_return refused(summary);
  if (!*summary) co_return co_await loader_.load(key);
  catalogue_.list(*summary)->listed_by = *head;
  co_return Result<>{};
}

Async<Result<std::vector<RoomIndex::Candidate>>> RoomIndex::add(std::vector<Candidate> candidates) {
  constexpr std::size_t page_size = 64;
  if (candidates.size() <= settings_.limits.idle_rooms) co_return candidates;
  std::vector<Candidate> left;
  for (std::span rest{candidates}; !rest.empty();) {
    const auto page = rest.first(std::min(page_size, rest.size()));
    rest = rest.subspan(page.size());
    const auto added = co_await add_page(page, left);
    if (!added) co_return refused(added);
  }
  co_return left;
}

}  // namespace plaza::rooms

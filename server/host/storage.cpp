#include "host/storage.hpp"

#include "telemetry/log.hpp"

namespace plaza::host {
namespace {

/// While the store fails, chat beyond this is not kept.
constexpr std::size_t most_unsaved_lines = 10'000;
/// An outage fails every call alike.
constexpr Millis complaint_interval{10'000};

}  // namespace

protocol::Error Storage::unavailable(const store::Failure& failure) {
  telemetry::count(telemetry::Counter::store_failures);
  const auto cause = failure.message + (failure.detail.empty() ? "" : " (" + failure.detail + ')');
  if (cause != last_complaint_ || now() >= complained_ + complaint_interval) {
    telemetry::log(telemetry::Level::error, "the store failed", {{"cause", cause}});
    last_complaint_ = cause;
    complained_ = now();
  }
  return {ErrorCode::unavailable, failure.message};
}

void Storage::save(store::Person person) {
  const std::lock_guard lock{mutex_};
  auto id = person.id;
  people_.insert_or_assign(std::move(id), std::move(person));
  commit_soon();
}

void Storage::save(store::ChatLine line) {
  const std::lock_guard lock{mutex_};
  if (lines_.size() < most_unsaved_lines) lines_.push_back(std::move(line));
  commit_soon();
}

void Storage::commit_soon() {
  if (!std::exchange(commit_posted_, true)) worker_.post([this] { commit(); });
}

void Storage::commit() {
  std::unique_lock lock{mutex_};
  commit_posted_ = false;
  auto people_by_id = std::exchange(people_, {});
  auto lines = std::exchange(lines_, {});
  lock.unlock();

  std::vector<store::Person> people;
  people.reserve(people_by_id.size());
  for (const auto& [id, person] : people_by_id) people.push_back(person);

  const telemetry::Stopwatch stopwatch{telemetry::Timing::store};
  store::Outcome<> saved;
  if (!people.empty()) saved = store_->save_people(people);
  if (saved && !lines.empty()) saved = store_->save_chat(lines);
  if (saved) return;
  unavailable(saved.error());

  lock.lock();
  people_.merge(people_by_id);  // Keeps the newer of two.
  lines_.insert(lines_.begin(), lines.begin(), lines.end());
}

Async<Outcome<std::optional<store::Person>>> Storage::person(std::string id) {
  return people_to_read_.ask(std::move(id));
}

Async<Outcome<Storage::People::Answers>> Storage::read_people(const People::Questions& ids) {
  co_return co_await call([&](store::Store& store) {
    return store.people(ids).map([&](const std::vector<store::Person>& stored) {
      const std::lock_guard lock{mutex_};
      People::Answers people(ids.size());
      for (std::size_t i = 0; i < ids.size(); ++i) {
        const auto found = std::ranges::find(stored, ids[i], &store::Person::id);
        if (found != stored.end()) people[i] = *found;
        if (people_.contains(ids[i])) people[i] = people_.at(ids[i]);
      }
      return people;
    });
  });
}

Async<Outcome<>> Storage::erase_person(std::string id) {
  co_return co_await call([&](store::Store& store) {
    std::unique_lock lock{mutex_};
    people_.erase(id);
    std::erase_if(lines_, [&](const store::ChatLine& line) { return line.person == id; });
    lock.unlock();
    return store.erase_person(id);
  });
}

Async<> Storage::finish() {
  co_await run_on(worker_, [this] { commit(); });
}

Async<> Storage::discard() {
  co_await run_on(worker_, [this] {
    const std::lock_guard lock{mutex_};
    people_.clear();
    lines_.clear();
  });
}

}  // namespace plaza::host

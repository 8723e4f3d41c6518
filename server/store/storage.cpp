#include "store/storage.hpp"

#include <algorithm>
#include <set>

#include "telemetry/log.hpp"

namespace plaza::store {
namespace {

/// While the store fails, chat beyond this is not kept.
constexpr std::size_t most_unsaved_lines = 10'000;
/// An outage fails every call alike.
constexpr Millis complaint_interval{10'000};
/// A commit costs far more than a change in it, so changes that nobody waits for gather first.
constexpr Millis gathering_time{25};
constexpr Millis retry_pause{1000};

/// Puts a batch that couldn't be stored in front of the changes that have come since.
void put_back(Batch failed, Batch& newer) {
  for (auto& [id, old] : failed.people) {
    auto& update = newer.people.try_emplace(id, old).first->second;
    if (!update.profile) update.profile = old.profile;
    if (!update.vouched_role) update.vouched_role = old.vouched_role;
    if (!update.issuer) update.issuer = old.issuer;
    if (!update.position) update.position = old.position;
    if (!update.session.given) update.session = old.session;
    if (!update.sign_ins) update.sign_ins = old.sign_ins;
    if (!update.findable) update.findable = old.findable;
    if (!update.granted) update.granted = old.granted;
    update.visits.merge(old.visits);
  }
  newer.sanctions.merge(failed.sanctions);
  newer.acts.insert(newer.acts.begin(), failed.acts.begin(), failed.acts.end());
  newer.chat.insert(newer.chat.begin(), failed.chat.begin(), failed.chat.end());
  if (newer.chat.size() > most_unsaved_lines) newer.chat.resize(most_unsaved_lines);
}

}  // namespace

Error Storage::unavailable(const Failure& failure) {
  telemetry::count(telemetry::Counter::store_failures);
  const auto cause = failure.message + (failure.detail.empty() ? "" : " (" + failure.detail + ')');
  if (cause != last_complaint_ || control_.now() >= complained_ + complaint_interval) {
    telemetry::log(telemetry::Level::error, "the store failed", {{"cause", cause}});
    last_complaint_ = cause;
    complained_ = control_.now();
  }
  return {ErrorCode::unavailable, failure.message};
}

void Storage::defer(const std::function<void(Batch&)>& change) {
  const std::lock_guard lock{mutex_};
  change(pending_);
  if (pending_.chat.size() > most_unsaved_lines) pending_.chat.pop_back();
  plan_commit(gathering_time);
}

void Storage::plan_commit(Millis delay) {
  if (std::exchange(commit_planned_, true)) return;
  const auto commit_now = [this] {
    std::unique_lock lock{mutex_};
    commit_planned_ = false;
    lock.unlock();
    std::ignore = commit();
  };
  control_.post([this, delay, commit_now] {
    if (!finished_)
      timer_.set(control_.now() + delay, [this, commit_now] { worker_.post(commit_now); });
  });
}

Result<> Storage::commit() {
  std::unique_lock lock{mutex_};
  if (pending_.empty()) return {};
  if (stopping_ && failing_) return refused(ErrorCode::unavailable, "The server is stopping.");
  committing_ = std::exchange(pending_, {});
  lock.unlock();

  const telemetry::Stopwatch stopwatch{telemetry::Timing::store};
  const auto saved = store_->save(committing_);
  if (failing_.exchange(!saved) && saved) {
    telemetry::log(telemetry::Level::info, "the store works again");
  }

  lock.lock();
  auto batch = std::exchange(committing_, {});
  if (saved) return {};
  put_back(std::move(batch), pending_);
  plan_commit(retry_pause);
  return tl::make_unexpected(unavailable(saved.error()));
}

Async<> Storage::flush_into(std::shared_ptr<bool> stored) {
  const auto flushed = co_await flush();
  *stored = flushed.has_value();
}

Async<bool> Storage::flush_within(Millis patience) {
  const auto stored = std::make_shared<bool>(false);
  co_await runtime::wait_at_most(control_, patience, flush_into(stored));
  co_return *stored;
}

Async<Result<>> Storage::flush_person(const std::string& person) {
  if (!is_pending(person)) co_return Result<>{};
  co_return co_await flush();
}

bool Storage::is_pending(const std::string& person) {
  const auto has = [&](const Batch& batch) {
    return batch.people.contains(person) ||
           batch.sanctions.contains({person, SanctionKind::mute}) ||
           batch.sanctions.contains({person, SanctionKind::ban});
  };
  const std::lock_guard lock{mutex_};
  return has(pending_) || has(committing_);
}

Async<> Storage::discard() {
  co_await runtime::run_on(worker_, [this] {
    const std::lock_guard lock{mutex_};
    if (!pending_.empty()) {
      telemetry::log(telemetry::Level::warning, "unstored changes dropped",
                     {{"chat_lines", pending_.chat.size()},
                      {"people", pending_.people.size()},
                      {"sanctions", pending_.sanctions.size()}});
    }
    pending_ = {};
  });
}

Async<Result<Storage::People::Answers>> Storage::read_people(const People::Questions& ids) {
  const auto reading = [&ids](Store& store) { return store.people(ids); };
  const bool any_pending = std::ranges::any_of(ids, [this](auto& id) { return is_pending(id); });
  return any_pending ? call(reading) : read(reading);
}

Async<Result<std::vector<Person>>> Storage::find_people(std::string text, std::size_t limit) {
  auto ids = Result<std::vector<std::string>>{};
  if (text.empty()) ids = co_await call([&](Store& store) { return store.latest_people(limit); });
  if (!ids) co_return refused(ids);

  std::set<std::pair<Time, std::string>, std::greater<>> latest;
  for (std::optional<std::string> after = ""; after && !text.empty();) {
    auto found = co_await call([&](Store& store) { return store.find_people(text, *after); });
    if (!found) co_return refused(found);
    for (auto& match : found->matches) {
      latest.insert(std::move(match));
      if (latest.size() > limit) latest.erase(std::prev(latest.end()));
    }
    after = found->next;
  }
  for (const auto& [seen, id] : latest) ids->push_back(id);
  if (ids->empty()) co_return std::vector<Person>{};

  auto people = co_await call([&](Store& store) { return store.people(*ids); });
  // Some may have been erased meanwhile.
  if (people)
    std::erase_if(*people, [](auto& each) { return each.account.player == PlayerId::none; });
  co_return people;
}

Async<Result<Storage::Blocks::Answers>> Storage::save_blocks(const Blocks::Questions& changes) {
  return call([&changes](Store& store) { return store.set_blocks(changes); });
}

Async<Result<>> Storage::set_block(BlockChange change) {
  const auto known = co_await blocks_.ask(std::move(change));
  if (!known) co_return refused(known);
  if (!*known) co_return refused(ErrorCode::unavailable, "You aren't stored. Join again.");
  co_return Result<>{};
}

Async<Result<bool>> Storage::save_report(Report report) {
  const auto turn = co_await reporting_.lock();
  co_return co_await call([&](Store& store) { return store.save_report(report); });
}

Async<Result<std::vector<Sanction>>> Storage::sanctions() {
  return call([this](Store& store) {
    return store.sanctions().map([this](std::vector<Sanction> all) {
      const std::lock_guard lock{mutex_};
      std::erase_if(all, [this](const Sanction& stored) {
        return pending_.sanctions.contains({stored.person, stored.kind});
      });
      for (const auto& [key, sanction] : pending_.sanctions) {
        if (sanction) all.insert(all.begin(), *sanction);
      }
      return all;
    });
  });
}

Async<Result<>> Storage::finish() {
  finished_ = true;
  timer_.cancel();
  co_return co_await runtime::ask(worker_, [this] {
    failing_ = false;
    return commit();
  });
}

}  // namespace plaza::store

#pragma once

#include <mutex>

#include "runtime/batcher.hpp"
#include "store/store.hpp"
#include "telemetry/metrics.hpp"

namespace plaza::store {

/// Keeps the store on a thread of its own, so that no room or socket ever waits for a disk. Apart
/// from defer(), use it on the control strand.
class Storage {
 public:
  Storage(runtime::Strand control, std::unique_ptr<Store> store)
      : control_{std::move(control)}, store_{std::move(store)} {}

  /// Makes a call on the store, after all earlier calls and changes. A failure is logged, and
  /// becomes the error `unavailable`.
  template <class Call, class Value = typename std::invoke_result_t<Call, Store&>::value_type>
  [[nodiscard]] Async<Result<Value>> call(Call call) {
    return runtime::ask(worker_, [this, call]() -> Result<Value> {
      if (!failing_) std::ignore = commit();
      if (stopping_ && failing_) return refused(ErrorCode::unavailable, "The server is stopping.");
      const telemetry::Stopwatch stopwatch{telemetry::Timing::store};
      return call(*store_).map_error([this](const auto& failure) { return unavailable(failure); });
    });
  }

  /// For a call that may rewrite the whole database, which takes seconds if that is large.
  template <class Call>
  [[nodiscard]] Async<Result<>> rewrite(Call rewriting) {
    ++rewrites_;
    const runtime::Guard done{[this] { --rewrites_; }};
    co_return co_await call(std::move(rewriting));
  }
  /// Whether writes are waiting for a rewrite().
  [[nodiscard]] bool is_held_up() const { return rewrites_ > 0 && reader_ != nullptr; }
  /// For a read that a join waits for. It overtakes a rewrite(), and whatever waits behind that.
  template <class Call, class Value = typename std::invoke_result_t<Call, Store&>::value_type>
  [[nodiscard]] Async<Result<Value>> read(Call reading) {
    if (is_held_up()) {
      auto value = co_await runtime::ask(reading_worker_, [&] { return reading(*reader_); });
      if (value) co_return std::move(*value);
    }
    co_return co_await call(std::move(reading));
  }

  /// Lets `change` add to the batch that is stored next. Nobody waits for that, and it is tried
  /// again until the store takes it. Safe from any thread.
  void defer(const std::function<void(Batch&)>& change);
  /// Succeeds once all that was deferred before is stored.
  [[nodiscard]] Async<Result<>> flush() { return flush_(); }
  /// Likewise, for a caller who goes on without the store if that fails or is slow.
  [[nodiscard]] Async<bool> flush_within(Millis patience);
  /// Like flush(), but only if a change to this person is waiting.
  [[nodiscard]] Async<Result<>> flush_person(const std::string& person);
  /// Whether a change to this person is still to be stored.
  [[nodiscard]] bool is_pending(const std::string& person);
  /// Drops all that is still to be stored.
  [[nodiscard]] Async<> discard();

  [[nodiscard]] Async<Result<Person>> person(std::string id) { return people_.ask(std::move(id)); }
  [[nodiscard]] Async<Result<std::optional<Account>>> account_of(PlayerId player) {
    return accounts_.ask(player);
  }
  /// Those whose name or id contains `text`, the last seen first.
  [[nodiscard]] Async<Result<std::vector<Person>>> find_people(std::string text, std::size_t limit);
  // Anyone can ask for these two, so however many do, other calls wait for one commit at most.
  [[nodiscard]] Async<Result<>> set_block(BlockChange change);
  [[nodiscard]] Async<Result<bool>> save_report(Report report);
  /// With those that are still to be stored.
  [[nodiscard]] Async<Result<std::vector<Sanction>>> sanctions();

  /// From now on, once the store has failed, calls fail without waiting for it.
  void begin_stopping() { stopping_ = true; }
  /// Tries one last time, and no more after that.
  [[nodiscard]] Async<Result<>> finish();

 private:
  using People = runtime::Batcher<std::string, Person>;
  using Blocks = runtime::Batcher<BlockChange, bool>;

  Error unavailable(const Failure& failure);
  [[nodiscard]] Async<Result<People::Answers>> read_people(const People::Questions& ids);
  [[nodiscard]] Async<Result<Blocks::Answers>> save_blocks(const Blocks::Questions& changes);
  [[nodiscard]] Async<> flush_into(std::shared_ptr<bool> stored);
  /// Call it with `mutex_` held.
  void plan_commit(Millis delay);
  Result<> commit();

  runtime::Strand control_;
  std::unique_ptr<Store> store_;
  Store* reader_ = store_->second_reader();
  int rewrites_ = 0;
  runtime::Timer timer_{control_};
  People people_{[this](const auto& ids) { return read_people(ids); }};
  runtime::Batcher<PlayerId, std::optional<Account>> accounts_{[this](const auto& players) {
    return call([&players](Store& store) { return store.accounts_of(players); });
  }};
  Blocks blocks_{[this](const auto& changes) { return save_blocks(changes); }};
  runtime::AsyncMutex reporting_;
  runtime::SharedCall<Result<>> flush_{
      [this] { return runtime::ask(worker_, [this] { return commit(); }); }};
  bool finished_ = false;
  std::atomic<bool> stopping_ = false;
  /// Whether the last batch was refused.
  std::atomic<bool> failing_ = false;

  std::mutex mutex_;
  Batch pending_;
  /// Only the worker changes it.
  Batch committing_;
  bool commit_planned_ = false;

  // The worker's own.
  std::string last_complaint_;
  Time complained_;

  runtime::Worker worker_{control_.runtime()};
  runtime::Worker reading_worker_{control_.runtime()};
};

}  // namespace plaza::store

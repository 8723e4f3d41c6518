#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "host/batcher.hpp"
#include "host/outcome.hpp"
#include "host/worker.hpp"
#include "store/store.hpp"
#include "telemetry/metrics.hpp"

namespace plaza::host {

/// Keeps the store on a thread of its own, so that no room or socket ever waits for a disk.
class Storage {
 public:
  explicit Storage(std::unique_ptr<store::Store> store) : store_{std::move(store)} {}

  /// Makes a call on the store, after all that was saved before. A failure is logged, and becomes
  /// the error `unavailable`.
  template <class Call,
            class Value = typename std::invoke_result_t<Call, store::Store&>::value_type>
  [[nodiscard]] Async<Outcome<Value>> call(Call call) {
    return ask(worker_, [this, call] {
      const telemetry::Stopwatch stopwatch{telemetry::Timing::store};
      return call(*store_).map_error([this](const auto& failure) { return unavailable(failure); });
    });
  }

  // Nobody waits for these, so all that comes during one commit goes into the next. After a
  // failure they are tried again with the next. Safe from any thread.
  void save(store::Person person);
  void save(store::ChatLine line);

  /// Counts what was saved but couldn't be committed yet. Call it on the lobby's strand.
  [[nodiscard]] Async<Outcome<std::optional<store::Person>>> person(std::string id);
  [[nodiscard]] Async<Outcome<>> erase_person(std::string id);
  /// Commits what is left.
  [[nodiscard]] Async<> finish();
  /// Drops what couldn't be committed.
  [[nodiscard]] Async<> discard();

 private:
  using People = Batcher<std::string, std::optional<store::Person>>;

  protocol::Error unavailable(const store::Failure& failure);
  [[nodiscard]] Async<Outcome<People::Answers>> read_people(const People::Questions& ids);
  void commit_soon();
  void commit();

  std::unique_ptr<store::Store> store_;
  std::mutex mutex_;
  std::map<std::string, store::Person> people_;
  std::vector<store::ChatLine> lines_;
  bool commit_posted_ = false;
  People people_to_read_{[this](const auto& ids) { return read_people(ids); }};
  // The worker's own.
  std::string last_complaint_;
  Time complained_;
  Worker worker_;
};

}  // namespace plaza::host

#include <gmock/gmock.h>

#include "runtime/batcher.hpp"
#include "runtime/periodic_task.hpp"
#include "sim/world/scheduler.hpp"

namespace plaza::runtime {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

struct OnAStrand : testing::Test {
  sim::Random random{1};
  sim::Scheduler scheduler{random, SIZE_MAX};
  sim::Process process{scheduler};
  Strand strand{process};
  const Time start = scheduler.now();
  std::vector<std::string> notes;

  void note(const std::string& what) {
    notes.push_back(what + " at " + std::to_string((strand.now() - start).count()));
  }
  void run_until(Millis time) {
    while (scheduler.step(start + time)) continue;
  }
  Async<> hold(Async<Guard> lock, std::string name) {
    const auto held = co_await std::move(lock);
    note(name);
    co_await pause(strand, 10ms);
  }
  Async<> note_after(Async<> work, std::string what) {
    co_await std::move(work);
    note(what);
  }
};

TEST_F(OnAStrand, AKeyedMutexLetsEachKeysHoldersThroughInOrder) {
  KeyedMutex mutex;
  for (const std::string name : {"a1", "a2", "b1", "a3"}) {
    strand.spawn(hold(mutex.lock(name.substr(0, 1)), name));
  }
  run_until(25ms);
  EXPECT_THAT(notes, ElementsAre("a1 at 0", "b1 at 0", "a2 at 10", "a3 at 20"));
  EXPECT_TRUE(mutex.locked("a"));
  EXPECT_FALSE(mutex.locked("b"));
  run_until(1s);
  EXPECT_FALSE(mutex.locked("a"));
}

TEST_F(OnAStrand, TheUrgentGoFirstAndKeepTheirOrder) {
  AsyncMutex mutex;
  for (const std::string name : {"a", "b", "c!", "d!"}) {
    strand.spawn(hold(mutex.lock(name.ends_with('!') ? Urgency::urgent : Urgency::usual), name));
  }
  run_until(1s);
  EXPECT_THAT(notes, ElementsAre("a at 0", "c! at 10", "d! at 20", "b at 30"));
}

TEST_F(OnAStrand, AWaitGroupWaitsForTheLast) {
  WaitGroup group;
  auto first = group.enter();
  auto second = group.enter();
  strand.spawn(note_after(group.wait(), "done"));
  first = {};
  run_until(5ms);
  second = {};
  run_until(1s);
  EXPECT_THAT(notes, ElementsAre("done at 5"));
}

TEST_F(OnAStrand, WorkGoesOnWhenPatienceRunsOut) {
  strand.spawn(
      note_after(wait_at_most(strand, 20ms, note_after(pause(strand, 50ms), "slow")), "gave up"));
  strand.spawn(note_after(wait_at_most(strand, 20ms, pause(strand, 5ms)), "quick"));
  run_until(1s);
  EXPECT_THAT(notes, ElementsAre("quick at 5", "gave up at 20", "slow at 50"));
  EXPECT_TRUE(process.is_idle());
}

TEST_F(OnAStrand, ASharedCallNeverGivesAResultFromBeforeItsCaller) {
  int calls = 0;
  SharedCall<int> call{[&]() -> Async<int> {
    const int number = ++calls;
    co_await pause(strand, 10ms);
    co_return number;
  }};
  const auto ask_it = [&]() -> Async<> {
    const int result = co_await call();
    note(std::to_string(result));
  };
  strand.spawn(ask_it());
  run_until(5ms);
  strand.spawn(ask_it());
  strand.spawn(ask_it());
  run_until(1s);
  EXPECT_THAT(notes, ElementsAre("1 at 10", "2 at 20", "2 at 20"));
}

TEST_F(OnAStrand, APeriodicTaskNeverOverlapsItself) {
  PeriodicTask task{strand, 10ms, [&] {
                      note("run");
                      return pause(strand, notes.size() == 2 ? 25ms : 1ms);
                    }};
  strand.post([&] { task.start(); });
  run_until(50ms);
  strand.post([&] { task.stop(); });
  run_until(1s);
  EXPECT_THAT(notes, ElementsAre("run at 0", "run at 10", "run at 35", "run at 45"));
}

TEST_F(OnAStrand, WhatAWorkerThrowsReachesItsCaller) {
  Worker worker{process};
  const auto try_it = [&]() -> Async<> {
    try {
      co_await run_on(worker, [] { throw std::runtime_error{"broken"}; });
    } catch (const std::runtime_error& error) {
      note(error.what());
    }
  };
  strand.spawn(try_it());
  run_until(1s);
  EXPECT_THAT(notes, ElementsAre("broken at 0"));
}

}  // namespace
}  // namespace plaza::runtime

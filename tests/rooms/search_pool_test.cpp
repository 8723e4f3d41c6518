#include "rooms/search_pool.hpp"

#include <future>
#include <latch>

#include <gmock/gmock.h>

#include "runtime/thread_runtime.hpp"

namespace plaza::rooms {
namespace {

world::SearchJob any_job(std::stop_token cancel = {}) {
  return {.snapshot = nav::Snapshot{nav::Grid{2, 1, std::array{1.0, 1.0}}},
          .query = {.from = {0, 0}, .to = {1, 0}, .cancel = std::move(cancel)}};
}

TEST(SearchPool, OneRoomNeverTakesEveryThread) {
  std::latch release{1};
  std::promise<nav::Status> other;
  runtime::ThreadRuntime threads;
  SearchPool pool{threads, 3};
  const auto busy_room = std::make_shared<SearchPool::Queue>();
  for (int job = 0; job < 10; ++job) {
    pool.submit(busy_room, any_job(), [&](const nav::Result&) { release.wait(); });
  }
  pool.submit(std::make_shared<SearchPool::Queue>(), any_job(),
              [&](const nav::Result& result) { other.set_value(result.status); });

  EXPECT_EQ(other.get_future().get(), nav::Status::found);
  release.count_down();
}

TEST(SearchPool, CancelledSearchesDoNotPileUpBehindASlowOne) {
  std::latch release{1};
  std::latch done{10};
  runtime::ThreadRuntime threads;
  SearchPool pool{threads, 1};
  const auto room = std::make_shared<SearchPool::Queue>();
  pool.submit(room, any_job(), [&](const nav::Result&) { release.wait(); });
  for (int job = 0; job < 1000; ++job) {
    const std::stop_source overtaken;
    pool.submit(room, any_job(overtaken.get_token()),
                [&](const nav::Result&) { done.count_down(); });
    if (job % 100 != 0) overtaken.request_stop();
  }
  EXPECT_LT(pool.waiting(), 30);
  release.count_down();
  done.wait();
}

TEST(SearchPool, RoomsTakeTurnsAndCancelledSearchesAreSkipped) {
  std::latch started{1};
  std::latch release{1};
  std::latch done{4};
  std::string order;
  runtime::ThreadRuntime threads;
  SearchPool pool{threads, 1};
  const auto note = [&](char room) {
    return [&, room](const nav::Result&) {
      order += room;
      done.count_down();
    };
  };
  const auto a = std::make_shared<SearchPool::Queue>();
  const auto b = std::make_shared<SearchPool::Queue>();
  pool.submit(std::make_shared<SearchPool::Queue>(), any_job(), [&](const nav::Result&) {
    started.count_down();
    release.wait();
  });
  started.wait();

  const std::stop_source cancelled;
  cancelled.request_stop();
  for (int job = 0; job < 3; ++job) pool.submit(a, any_job(), note('a'));
  pool.submit(b, any_job(), note('b'));
  pool.submit(b, any_job(cancelled.get_token()), note('x'));
  EXPECT_EQ(pool.waiting(), 5);
  release.count_down();
  done.wait();

  EXPECT_EQ(order, "abaa");
}

}  // namespace
}  // namespace plaza::rooms

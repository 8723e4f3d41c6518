#include "rooms/position_save_queue.hpp"

#include <gtest/gtest.h>

namespace plaza::rooms {
namespace {

using namespace std::chrono_literals;

constexpr Time start{1000s};

TEST(PositionSaveQueue, ASmallRoomIsStoredInOneGoAndThenRests) {
  PositionSaveQueue queue;
  queue.add(PlayerId{1}, start);
  queue.add(PlayerId{2}, start + 1s);
  queue.add(PlayerId{1}, start + 2s);

  EXPECT_EQ(queue.due(), start + 4s);
  EXPECT_EQ(queue.take_batch(start + 4s), (std::vector{PlayerId{1}, PlayerId{2}}));
  EXPECT_EQ(queue.due(), std::nullopt);
}

TEST(PositionSaveQueue, NobodyInACrowdWaitsTooLongOrIsStoredNeedlessly) {
  constexpr int crowd = 10'000;
  PositionSaveQueue queue;
  std::vector<Time> stored(crowd, start);
  for (int id = 0; id < crowd; ++id) queue.add(PlayerId{id}, start);

  std::size_t writes = 0;
  for (auto last = start; queue.due().value() <= start + 40s;) {
    const auto time = queue.due().value();
    ASSERT_GE(time - std::exchange(last, time), PositionSaveQueue::batch_pause);
    const auto batch = queue.take_batch(time);
    ASSERT_LE(batch.size(), PositionSaveQueue::most_in_a_batch);
    for (const auto player : batch) {
      ASSERT_LE(time - std::exchange(stored[static_cast<std::size_t>(player)], time), 4s);
      queue.add(player, time);
    }
    writes += batch.size();
  }
  EXPECT_EQ(writes, 10U * crowd);
}

}  // namespace
}  // namespace plaza::rooms

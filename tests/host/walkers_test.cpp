#include "host/walkers.hpp"

#include <gtest/gtest.h>

namespace plaza::host {
namespace {

using protocol::PlayerId;
using namespace std::chrono_literals;

constexpr Time start{1000s};

TEST(Walkers, ASmallRoomIsStoredInOneGoAndThenRests) {
  Walkers walkers;
  walkers.add(PlayerId{1}, start);
  walkers.add(PlayerId{2}, start + 1s);
  walkers.add(PlayerId{1}, start + 2s);

  EXPECT_EQ(walkers.due(), start + 4s);
  EXPECT_EQ(walkers.take_batch(start + 4s), (std::vector{PlayerId{1}, PlayerId{2}}));
  EXPECT_EQ(walkers.due(), std::nullopt);
}

TEST(Walkers, NobodyInACrowdWaitsTooLongOrIsStoredNeedlessly) {
  constexpr int crowd = 10'000;
  Walkers walkers;
  std::vector<Time> stored(crowd, start);
  for (int id = 0; id < crowd; ++id) walkers.add(PlayerId{id}, start);

  std::size_t writes = 0;
  for (auto last = start; walkers.due().value() <= start + 40s;) {
    const auto time = walkers.due().value();
    ASSERT_GE(time - std::exchange(last, time), Walkers::batch_pause);
    const auto batch = walkers.take_batch(time);
    ASSERT_LE(batch.size(), Walkers::most_in_a_batch);
    for (const auto player : batch) {
      ASSERT_LE(time - std::exchange(stored[static_cast<std::size_t>(player)], time), 4s);
      walkers.add(player, time);
    }
    writes += batch.size();
  }
  EXPECT_EQ(writes, 10U * crowd);
}

}  // namespace
}  // namespace plaza::host

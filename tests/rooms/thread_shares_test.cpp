#include "rooms/thread_shares.hpp"

#include <gtest/gtest.h>

namespace plaza::rooms {
namespace {

using namespace std::chrono_literals;

struct SharingThreads : testing::Test {
  ThreadShares shares;
  Time time{1000s};

  /// For a minute, each tries a move of this cost ten times a second. Returns what they were given.
  Millis flood(int players, Millis cost) {
    Millis spent{};
    for (int round = 0; round < 600; ++round) {
      time += 100ms;
      for (int player = 1; player <= players; ++player) {
        if (shares.must_rest("school", PlayerId{player}, time)) continue;
        shares.charge("school", PlayerId{player}, cost, time);
        spent += cost;
      }
    }
    return spent;
  }
};

TEST_F(SharingThreads, DearMovesAreFreeWhileThereIsTime) { EXPECT_EQ(flood(1, 40ms), 600 * 40ms); }

TEST_F(SharingThreads, AnAddressGetsAboutHalfAThread) {
  const auto spent = flood(100, 5ms);
  EXPECT_GE(spent, 30s);
  EXPECT_LE(spent, 32s);
}

TEST_F(SharingThreads, OnlyThoseRestWhoTookTheTimeAndOnlyForAWhile) {
  const PlayerId greedy{1};
  const PlayerId neighbour{2};
  shares.charge("school", neighbour, 1ms, time);
  shares.charge("school", greedy, 2s, time);

  EXPECT_TRUE(shares.must_rest("school", greedy, time));
  EXPECT_FALSE(shares.must_rest("school", neighbour, time));
  EXPECT_FALSE(shares.must_rest("home", greedy, time));
  EXPECT_FALSE(shares.must_rest("school", greedy, time + 4s));
}

}  // namespace
}  // namespace plaza::rooms

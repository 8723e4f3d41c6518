#include "identity/rate_limits.hpp"

#include <gtest/gtest.h>

#include "settings/load.hpp"

namespace plaza::identity {
namespace {

using namespace std::chrono_literals;

constexpr Time start{1'000'000s};

TEST(TokenBucket, AllowsItsBurstAndThenItsRate) {
  constexpr Rate rate{10, 20};
  TokenBucket bucket;
  const auto taken_at = [&](Millis time) {
    int taken = 0;
    while (bucket.take(rate, start + time)) ++taken;
    return taken;
  };
  EXPECT_EQ(taken_at(0ms), 20);
  EXPECT_EQ(taken_at(99ms), 0);
  EXPECT_EQ(taken_at(550ms), 5);
  EXPECT_EQ(taken_at(60s), 20);
}

TEST(AddressLimits, EachAddressHasItsOwnWhichTidyingDoesNotReset) {
  AddressLimits addresses{{.connections_per_address = 1, .guesses_per_minute = 1}};
  EXPECT_TRUE(addresses.take(AddressLimit::wrong_passwords, "a", start));
  addresses.tidy(start);
  EXPECT_FALSE(addresses.take(AddressLimit::wrong_passwords, "a", start));
  EXPECT_TRUE(addresses.take(AddressLimit::wrong_passwords, "b", start));
}

TEST(AddressLimits, AnAddressMakesOnlySoManyNewGuestsADay) {
  AddressLimits addresses{{.connections_per_address = 600}};
  const auto taken_at = [&](Time time) {
    int taken = 0;
    while (addresses.take(AddressLimit::new_guests, "a", time)) ++taken;
    return taken;
  };
  EXPECT_NEAR(taken_at(start), 6000, 1);
  EXPECT_NEAR(taken_at(start + 12h), 3000, 1);
}

TEST(AddressLimits, NoLimitOnConnectionsLiftsTheRatesToo) {
  AddressLimits addresses{{.connections_per_address = 0, .guesses_per_minute = 1}};
  for (int guess = 0; guess < 3; ++guess) {
    EXPECT_TRUE(addresses.take(AddressLimit::wrong_passwords, "a", start));
  }
}

int lines_sent(SocketLimits& socket, Time now) {
  int lines = 0;
  while (socket.take({Limit::chat}, now)) ++lines;
  return lines;
}

TEST(SocketLimits, NewSocketsDrainTheirAddressButDoNotSilenceOneWhoStays) {
  const auto limits = settings::defaults().limits;
  AddressLimits addresses{limits};
  SocketLimits neighbour{limits, addresses, "a", start};
  const auto later = start + 10min;

  std::vector<int> bursts;
  for (int socket = 0; socket < 20; ++socket) {
    SocketLimits rejoiner{limits, addresses, "a", later};
    bursts.push_back(lines_sent(rejoiner, later));
  }
  EXPECT_GT(bursts.front(), 0);
  EXPECT_EQ(bursts.back(), 0);
  EXPECT_EQ(lines_sent(neighbour, later), bursts.front());
}

}  // namespace
}  // namespace plaza::identity

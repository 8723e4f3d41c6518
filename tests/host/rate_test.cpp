#include "host/rate.hpp"

#include <gtest/gtest.h>

#include "host/addresses.hpp"

namespace plaza::host {
namespace {

TEST(Bucket, AllowsItsBurstAndThenItsRate) {
  constexpr Rate rate{10, 20};
  Bucket bucket;
  const auto taken_at = [&](int ms) {
    int taken = 0;
    while (bucket.take(rate, Time{Millis{1'000'000 + ms}})) ++taken;
    return taken;
  };
  EXPECT_EQ(taken_at(0), 20);
  EXPECT_EQ(taken_at(99), 0);
  EXPECT_EQ(taken_at(550), 5);
  EXPECT_EQ(taken_at(60'000), 20);
}

TEST(Addresses, EachHasItsOwnLimitsWhichTidyingDoesNotReset) {
  Addresses addresses{{.connections_per_address = 1, .guesses_per_minute = 1}};
  EXPECT_TRUE(addresses.may(Addresses::Act::guess, "a"));
  EXPECT_EQ(addresses.connect("b"), 0);
  addresses.tidy();

  EXPECT_FALSE(addresses.may(Addresses::Act::guess, "a"));
  EXPECT_TRUE(addresses.may(Addresses::Act::guess, "b"));
  EXPECT_EQ(addresses.connect("b"), 1);
}

TEST(Addresses, NoLimitOnConnectionsLiftsTheRatesToo) {
  Addresses addresses{{.connections_per_address = 0, .guesses_per_minute = 1}};
  for (int guess = 0; guess < 3; ++guess) EXPECT_TRUE(addresses.may(Addresses::Act::guess, "a"));
}

}  // namespace
}  // namespace plaza::host

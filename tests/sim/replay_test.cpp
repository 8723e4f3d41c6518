#include <gtest/gtest.h>

#include "sim/history.hpp"
#include "sim/run.hpp"

namespace plaza::sim {
namespace {

TEST(Simulation, ASeedReplaysExactly) {
  for (const std::uint64_t seed : {0, 1}) {
    const auto first = run_seed(seed);
    EXPECT_NE(run_seed(seed + 2).digest, first.digest);
    const auto again = run_seed(seed);
    EXPECT_EQ(again.steps, first.steps);
    EXPECT_EQ(again.digest, first.digest);
  }
}

ActPtr act(Moment began, Moment ended, Act::Outcome outcome = Act::Outcome::stored) {
  return std::make_shared<Act>(Act{began, ended, outcome});
}

TEST(History, OnlyAnAcknowledgedActRulesOutWhatEndedBeforeIt) {
  History<char> history{'a'};
  history.write('b', act(10, 20));
  history.write('c', act(15, 25));
  history.write('d', act(30, 35, Act::Outcome::unknown));
  history.write('e', act(40, 45, Act::Outcome::refused));
  const auto possible = [&](Moment since) {
    std::string values = "abcde";
    std::erase_if(values, [&](char value) { return !history.may_equal(since, value); });
    return values;
  };
  EXPECT_EQ(possible(19), "abcd");
  EXPECT_EQ(possible(50), "bcd");
  history.write('a', act(50, 55));
  EXPECT_EQ(possible(56), "a");
}

}  // namespace
}  // namespace plaza::sim

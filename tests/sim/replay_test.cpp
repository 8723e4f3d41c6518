#include <gtest/gtest.h>

#include "sim/history.hpp"
#include "sim/run.hpp"

namespace plaza::sim {
namespace {

TEST(Simulation, ASeedReplaysExactly) {
  const auto one_node = run_seed(0);
  const auto three_nodes = run_seed(1);
  EXPECT_NE(one_node.digest, three_nodes.digest);
  EXPECT_EQ(run_seed(0).digest, one_node.digest);
  EXPECT_EQ(run_seed(1).digest, three_nodes.digest);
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

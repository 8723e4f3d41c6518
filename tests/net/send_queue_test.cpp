#include "net/send_queue.hpp"

#include <gmock/gmock.h>

namespace plaza::net {
namespace {

struct Sending : testing::Test {
  SendQueue queue;

  void add(std::string_view frame, std::size_t sent = 0) { queue.add({&frame, 1}, {}, sent); }

  std::string drain() {
    std::string bytes;
    for (; !queue.empty(); queue.pop()) {
      for (const auto part : queue.front()) bytes += part;
    }
    return bytes;
  }
};

TEST_F(Sending, WhatWasNotSentComesInOrderAndTheFirstBatchStaysPut) {
  add("abc", 1);
  const auto* const first = queue.front()[0].data();
  for (int i = 0; i < 10'000; ++i) add("de");

  EXPECT_EQ(queue.front()[0].data(), first);
  EXPECT_THAT(drain(), testing::AllOf(testing::StartsWith("bcdede"), testing::SizeIs(20'002)));
}

TEST_F(Sending, SharedBytesAreNotCopiedButCountExceptInTheLargestFrame) {
  const auto edits = std::make_shared<const std::string>(100'000, 'e');
  const std::array<std::string_view, 3> welcome{"[", *edits, "]"};
  queue.add(welcome, edits, 11);
  EXPECT_EQ(queue.front()[1].data(), edits->data() + 10);
  EXPECT_EQ(queue.backlog(), 0);

  add("walk");
  EXPECT_EQ(queue.backlog(), 4);
  queue.add(welcome, edits, 0);
  EXPECT_EQ(queue.backlog(), 100'006);
  EXPECT_EQ(drain(), edits->substr(10) + "]walk[" + *edits + "]");
}

TEST_F(Sending, TheBacklogLeavesOutTheLargestFrameThatIsLeft) {
  for (const std::size_t bytes : {20'000, 50'000, 30'000, 50'000, 40'000})
    add(std::string(bytes, 'x'));
  std::vector<std::size_t> backlogs;
  for (; !queue.empty(); queue.pop()) backlogs.push_back(queue.backlog());
  EXPECT_THAT(backlogs, testing::ElementsAre(140'000, 120'000, 70'000, 40'000, 0));
}

TEST_F(Sending, DroppingLeavesTheFrameThatHasBegun) {
  add("abc", 1);
  add("def");
  queue.drop_waiting();
  add("bye");

  EXPECT_EQ(queue.backlog(), 3);
  EXPECT_EQ(drain(), "bcbye");
}

}  // namespace
}  // namespace plaza::net

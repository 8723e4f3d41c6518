#include "runtime/batcher.hpp"

#include <gmock/gmock.h>

#include "runtime/thread_runtime.hpp"

namespace plaza::runtime {
namespace {

using testing::ElementsAre;
using Doubler = Batcher<int, int>;

/// Fails for a batch with a negative number in it.
Async<Result<Doubler::Answers>> double_all(Strand& strand, Doubler::Questions numbers) {
  co_await run_on(strand, [] {});
  for (int& number : numbers) {
    if (number < 0) co_return refused(ErrorCode::unavailable, "negative");
    number *= 2;
  }
  co_return numbers;
}

Async<> keep_answer(Doubler& doubler, int question, std::optional<int>& kept) {
  const auto answer = co_await doubler.ask(question);
  if (answer) kept = *answer;
}

struct Asked {
  std::vector<std::size_t> batch_sizes;
  std::vector<std::optional<int>> answers;
};

Asked ask_at_once(const std::vector<int>& questions) {
  Asked asked;
  asked.answers.resize(questions.size());
  ThreadRuntime threads;
  Strand strand{threads};
  Doubler doubler{[&](const Doubler::Questions& batch) {
    asked.batch_sizes.push_back(batch.size());
    return double_all(strand, batch);
  }};
  for (std::size_t i = 0; i < questions.size(); ++i) {
    strand.spawn(keep_answer(doubler, questions[i], asked.answers[i]));
  }
  { const auto until_all_is_done = threads.start(1); }
  return asked;
}

TEST(Batcher, TheFirstGoesAloneAndTheRestTogether) {
  const auto asked = ask_at_once({1, 2, 3, 4});
  EXPECT_THAT(asked.batch_sizes, ElementsAre(1, 3));
  EXPECT_THAT(asked.answers, ElementsAre(2, 4, 6, 8));
}

TEST(Batcher, ABatchIsBoundedAndFailsAsOne) {
  std::vector<int> questions(Doubler::most_in_a_batch + 2, 1);
  questions[2] = -1;
  const auto asked = ask_at_once(questions);
  EXPECT_THAT(asked.batch_sizes, ElementsAre(1, Doubler::most_in_a_batch, 1));
  EXPECT_EQ(std::ranges::count(asked.answers, std::optional<int>{}), Doubler::most_in_a_batch);
  EXPECT_EQ(asked.answers.back(), 2);
}

}  // namespace
}  // namespace plaza::runtime

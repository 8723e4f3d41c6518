#pragma once

#include <vector>

#include "core/result.hpp"
#include "runtime/async_mutex.hpp"

namespace plaza::runtime {

/// Puts all the questions that come while one call is under way into the next, so that a crowd
/// costs a few round trips and not a few each. A lone question doesn't wait. Use it on one strand.
template <class Question, class Answer>
class Batcher {
 public:
  using Questions = std::vector<Question>;
  using Answers = std::vector<Answer>;
  /// Gives an answer for each question, in their order.
  using Call = std::function<Async<Result<Answers>>(const Questions&)>;

  static constexpr std::size_t most_in_a_batch = 512;

  explicit Batcher(Call call) : call_{std::move(call)} {}

  [[nodiscard]] Async<Result<Answer>> ask(Question question) {
    if (!next_ || next_->questions.size() == most_in_a_batch) next_ = std::make_shared<Batch>();
    const auto batch = next_;
    const auto place = batch->questions.size();
    batch->questions.push_back(std::move(question));
    if (place == 0) {
      const auto under_way = batch->call.enter();
      const auto turn = co_await calls_.lock();
      if (next_ == batch) next_.reset();
      batch->answers = co_await call_(batch->questions);
    }
    co_await batch->call.wait();
    if (!batch->answers) co_return refused(batch->answers);
    co_return std::move(batch->answers->at(place));
  }

 private:
  struct Batch {
    Questions questions;
    Result<Answers> answers;
    /// The first makes it. The others then all go on at once: on a busy machine, waking them one by
    /// one would take longer than the call.
    WaitGroup call;
  };

  Call call_;
  std::shared_ptr<Batch> next_;
  AsyncMutex calls_;
};

/// Likewise for a call without a question: each caller gets the result of a call that began after
/// it came, and all who come during one call share the next.
template <class T>
class SharedCall {
 public:
  explicit SharedCall(std::function<Async<T>()> call) : call_{std::move(call)} {}

  [[nodiscard]] Async<T> operator()() {
    const bool is_first = !next_;
    if (is_first) next_ = std::make_shared<Round>();
    const auto round = next_;
    if (is_first) {
      const auto under_way = round->call.enter();
      const auto turn = co_await calls_.lock();
      next_.reset();
      round->result = co_await call_();
    }
    co_await round->call.wait();
    co_return round->result.value();
  }

 private:
  struct Round {
    std::optional<T> result;
    WaitGroup call;
  };

  std::function<Async<T>()> call_;
  std::shared_ptr<Round> next_;
  AsyncMutex calls_;
};

}  // namespace plaza::runtime

#pragma once

#include <memory>
#include <vector>

#include "host/async.hpp"
#include "host/outcome.hpp"

namespace plaza::host {

/// Puts all the questions that come while one call is under way into the next, so that a crowd
/// costs a few round trips and not a few each. A lone question doesn't wait. Use it on one strand.
template <class Question, class Answer>
class Batcher {
 public:
  using Questions = std::vector<Question>;
  using Answers = std::vector<Answer>;
  /// Gives an answer for each question, in their order.
  using Call = std::function<Async<Outcome<Answers>>(const Questions&)>;

  static constexpr std::size_t most_in_a_batch = 512;

  explicit Batcher(Call call) : call_{std::move(call)} {}

  [[nodiscard]] Async<Outcome<Answer>> ask(Question question) {
    if (!next_ || next_->questions.size() == most_in_a_batch) next_ = std::make_shared<Batch>();
    const auto batch = next_;
    const auto place = batch->questions.size();
    batch->questions.push_back(std::move(question));

    const auto in_line = co_await batch->line.take();
    if (place == 0) {
      const auto turn = co_await calls_.take();
      if (next_ == batch) next_.reset();
      batch->answers = co_await call_(batch->questions);
    }
    if (!batch->answers) co_return refused(batch->answers);
    co_return std::move(batch->answers->at(place));
  }

 private:
  struct Batch {
    Questions questions;
    Outcome<Answers> answers;
    /// The first makes the call, and the others wait behind it.
    Turns line;
  };

  Call call_;
  std::shared_ptr<Batch> next_;
  Turns calls_;
};

}  // namespace plaza::host

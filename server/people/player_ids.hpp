#pragma once

#include <deque>

#include "store/storage.hpp"

namespace plaza::people {

/// Gives out player ids that nobody has had. They are reserved in the store ahead of need, a block
/// at a time, so newcomers get in while it fails. Lives on the control strand.
class PlayerIds {
 public:
  static constexpr std::int64_t block_size = 4096;

  PlayerIds(runtime::Strand control, store::Storage& storage)
      : control_{std::move(control)}, storage_{storage} {}

  [[nodiscard]] Async<Result<>> start() { return reserve_(); }
  [[nodiscard]] Async<Result<PlayerId>> next();

 private:
  [[nodiscard]] Async<Result<>> reserve_if_low();
  [[nodiscard]] Async<> reserve_ahead();

  runtime::Strand control_;
  store::Storage& storage_;
  std::deque<PlayerId> unused_;
  PlayerId highest_{};
  runtime::SharedCall<Result<>> reserve_{[this] { return reserve_if_low(); }};
};

}  // namespace plaza::people

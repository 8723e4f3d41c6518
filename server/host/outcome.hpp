#pragma once

#include <string>
#include <utility>

#include <tl/expected.hpp>

#include "protocol/events.hpp"

namespace plaza::host {

using protocol::ErrorCode;

/// A result, or the error that its asker gets, over a socket or over HTTP.
template <class T = void>
using Outcome = tl::expected<T, protocol::Error>;

[[nodiscard]] inline tl::unexpected<protocol::Error> refused(ErrorCode code, std::string message) {
  return tl::make_unexpected(protocol::Error{code, std::move(message)});
}

/// Passes on the error of another kind of outcome.
template <class T>
[[nodiscard]] tl::unexpected<protocol::Error> refused(const Outcome<T>& failed) {
  return tl::make_unexpected(failed.error());
}

}  // namespace plaza::host

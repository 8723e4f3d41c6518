#pragma once

#include <string>
#include <string_view>

#include <tl/expected.hpp>

namespace plaza::lab {

/// Why a request was turned down, with the HTTP status to say it with.
struct Refusal {
  int status;
  std::string message;
};

/// Answers a TraceRequest with a TraceAnswer, both of protocol/schema/lab.schema.json. Takes any
/// bytes. The limits of request.hpp bound its time and memory, yet it can take a second, so call
/// it on a thread that no player waits for.
[[nodiscard]] tl::expected<std::string, Refusal> trace_json(std::string_view request_body);

}  // namespace plaza::lab

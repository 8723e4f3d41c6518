#pragma once

#include <string>
#include <string_view>

#include <tl/expected.hpp>

namespace plaza::lab {

/// Answers a TraceRequest with a TraceAnswer, both of protocol/schema/lab.schema.json, or says what
/// is wrong with it. The limits of request.hpp bound its time and memory, yet it can take a second,
/// so call it on a thread that no player waits for.
[[nodiscard]] tl::expected<std::string, std::string> trace_json(std::string_view request_body);

}  // namespace plaza::lab

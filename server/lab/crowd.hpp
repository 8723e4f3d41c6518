#pragma once

#include "lab/route.hpp"

namespace plaza::lab {

/// Answers a CrowdRequest with a CrowdAnswer, as trace_json() does its own.
[[nodiscard]] tl::expected<std::string, std::string> crowd_json(std::string_view request_body);

}  // namespace plaza::lab

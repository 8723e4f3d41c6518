#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

#include "protocol/compact.hpp"
#include "protocol/requests.hpp"

namespace plaza::protocol {

struct BadRequest {
  /// The request's id, where it could be read: a bad request gets its one answer too.
  RequestId id;
  std::string message;
};

/// The server's side.
[[nodiscard]] tl::expected<Request, BadRequest> parse_request(std::string_view frame);
void write_event(std::string& out, const Event& event);
/// A frame of one event.
[[nodiscard]] std::string frame_of(const Event& event);

/// A client's side. Events of unknown types are left out.
[[nodiscard]] std::string request_json(const Request& request);
[[nodiscard]] tl::expected<std::vector<Event>, std::string> parse_events(std::string_view frame);
/// Of a binary frame.
[[nodiscard]] tl::expected<std::vector<Event>, std::string> parse_events(std::string_view frame,
                                                                         CompactReader& reader);

}  // namespace plaza::protocol

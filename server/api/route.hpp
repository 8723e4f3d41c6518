#pragma once

// What a route is, and what it may use.

#include <span>
#include <string>
#include <vector>

#include "api/resources.hpp"
#include "host/host.hpp"
#include "protocol/json_writer.hpp"

namespace plaza::api {

using host::Async;
using host::ErrorCode;
using host::Outcome;
using host::refused;
using net::Response;

/// The threads on which routes do what takes long.
struct Workshop {
  Resources pages;
  Resources maps;
  host::Worker bodies;
  host::Worker lab{host::Worker::Priority::low};
};

struct Call {
  host::Host& host;
  Workshop& workshop;
  net::Request& request;
  /// What stands in the path in place of each {}.
  std::vector<std::string> names;
  host::Visitor visitor;
  /// For a route about a room, as it was when the call was let in.
  std::shared_ptr<const host::Layout> layout;
};

/// Who may call a route.
enum class Need { nothing, token, entry, build, moderate, administer };

enum class Body {
  none,
  /// As large as a message on a socket.
  small,
  trace,
  upload,
};

using Answer = Async<Outcome<Response>>;

struct Route {
  std::string_view method;
  std::string_view path;
  Need need;
  /// Runs on the lobby's strand, once the call has been let in and its body has been read.
  Answer (*answer)(Call&);
  Body body = Body::none;
};

[[nodiscard]] std::span<const Route> status_routes();
[[nodiscard]] std::span<const Route> room_routes();
[[nodiscard]] std::span<const Route> room_admin_routes();
[[nodiscard]] std::span<const Route> people_routes();
[[nodiscard]] std::span<const Route> page_routes();
/// For a GET that no other route takes.
[[nodiscard]] Answer page(Call& call);

[[nodiscard]] Response not_found(std::string_view message);

[[nodiscard]] inline Response json_text(std::string json, int status = 200) {
  return net::respond(status, "application/json", std::move(json));
}

/// An object, whose fields `write` gives to a protocol::ObjectWriter.
[[nodiscard]] std::string json_object(const auto& write) {
  std::string json;
  protocol::ObjectWriter field{json};
  write(field);
  field.close();
  return json;
}

/// An array of such objects, by write(field, item).
[[nodiscard]] std::string json_objects(const auto& items, const auto& write) {
  std::string json = "[";
  for (const auto& item : items) {
    if (json.size() > 1) json += ',';
    json += json_object([&](auto& field) { write(field, item); });
  }
  return json + ']';
}

/// No content, or the error.
[[nodiscard]] inline Outcome<Response> done(const Outcome<>& outcome) {
  return outcome.map([] { return Response{204}; });
}

}  // namespace plaza::api

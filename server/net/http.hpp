#pragma once

// Requests and responses as routes see them, free of Beast.

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"
#include "host/async.hpp"

namespace plaza::net {

using host::Async;
struct Response;

struct Request {
  /// GET for a HEAD too.
  std::string method;
  /// The parts between slashes, decoded.
  std::vector<std::string> path;
  std::map<std::string, std::string, std::less<>> query;
  /// By name in lower case. Repeated ones are joined with commas.
  std::map<std::string, std::string, std::less<>> headers;
  /// The visitor's, also behind a proxy.
  std::string address;

  /// Fills `body`, unless it has more bytes than this or doesn't come. Nothing is read before, so
  /// a route can refuse a stranger first.
  std::function<Async<bool>(std::size_t)> read_body;
  std::string body;
  /// Where it is set, it answers in place of the route, once that has let the request in and read
  /// its body.
  std::function<Async<Response>(Request&)> detour;

  /// Empty if there is none.
  [[nodiscard]] std::string_view header(std::string_view name) const;
  /// Fills `path` and `query` from what a request line names.
  void set_target(std::string_view target);
};

struct Response {
  int status = 200;
  /// Names and values hold no line break.
  std::vector<std::pair<std::string, std::string>> headers;
  std::shared_ptr<const std::string> body;
};

/// Called on the connection's strand.
using Handler = std::function<Async<Response>(Request&)>;

class Wire;
/// Takes over a connection that claims to be from another node, on its strand.
using PeerHandler = std::function<Async<>(std::shared_ptr<Wire>)>;

[[nodiscard]] Response respond(int status, std::string media_type, std::string body);
/// Has the same fields as an error on a socket.
[[nodiscard]] Response error_response(int status, std::string_view code, std::string_view message);

/// The items of a header's list, without the blanks round them.
[[nodiscard]] std::vector<std::string_view> list_items(std::string_view header);

}  // namespace plaza::net

#include <algorithm>
#include <array>
#include <utility>

#include <boost/asio/redirect_error.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "core/text.hpp"
#include "net/connection.hpp"
#include "net/wire_stream.hpp"
#include "telemetry/log.hpp"

namespace plaza::net {
namespace {

namespace http = boost::beast::http;

/// A body that comes or goes slower than this is given up on.
constexpr std::size_t slowest_bytes_a_second = 4096;
/// A large response is sent in such pieces, so that a slow client holds no copy of it.
constexpr std::size_t piece_bytes = 64 << 10;
/// How long a route takes is the server's own business.
constexpr std::chrono::hours longest_route{1};

Time deadline_for(const Site& site, Time start, std::size_t bytes) {
  return start + host::to_millis(site.limits.handshake) +
         std::chrono::seconds{bytes / slowest_bytes_a_second};
}

/// Reads one request, the header first.
class RequestReader {
 public:
  RequestReader(Connection& connection, boost::beast::flat_buffer& buffer)
      : connection_{connection}, stream_{connection.wire, SIZE_MAX}, buffer_{buffer} {
    parser_.header_limit(static_cast<std::uint32_t>(connection.site.limits.header_bytes));
    parser_.body_limit(std::numeric_limits<std::uint64_t>::max());
  }

  Async<bool> read_header() {
    connection_.wire->abort_at(deadline_for(connection_.site, host::now(), 0));
    while (!error_ && !parser_.is_header_done()) co_await read_some();
    co_return !error_;
  }

  Async<bool> read_body(std::size_t most, std::string& body) {
    if (parser_.content_length().value_or(0) > most) co_return false;
    parser_.body_limit(most);
    if (boost::beast::iequals(parser_.get()[http::field::expect], "100-continue")) {
      connection_.wire->push(std::array<std::string_view, 1>{"HTTP/1.1 100 Continue\r\n\r\n"});
    }
    buffer_.reserve(std::min<std::size_t>(parser_.content_length().value_or(most), piece_bytes));
    const auto start = host::now();
    while (!error_ && !parser_.is_done()) {
      connection_.wire->abort_at(
          deadline_for(connection_.site, start, parser_.get().body().size()));
      co_await read_some();
    }
    connection_.wire->abort_at(host::now() + longest_route);
    body = std::move(parser_.get().body());
    co_return !error_;
  }

  [[nodiscard]] std::unique_ptr<Request> request() {
    const auto& message = parser_.get();
    auto request = std::make_unique<Request>();
    request->method = is_head() ? "GET" : std::string{message.method_string()};
    request->set_target(message.target());
    for (const auto& field : message) {
      auto& value = request->headers[ascii_lower(field.name_string())];
      value.append(value.empty() ? "" : ", ").append(field.value());
    }
    request->address = address_of(connection_.site.trust.visitor(*request, connection_.peer));
    request->read_body = [this, &body = request->body](std::size_t most) {
      return read_body(most, body);
    };
    return request;
  }

  /// What to tell a client whose header couldn't be read, unless it is simply gone.
  [[nodiscard]] std::optional<Response> complaint() const {
    if (error_ == http::error::header_limit || error_ == http::error::buffer_overflow) {
      return error_response(431, "too_large", "The request's header is too large.");
    }
    const bool malformed = error_.category() == make_error_code(http::error::bad_method).category();
    if (!malformed || error_ == http::error::end_of_stream) return std::nullopt;
    return error_response(400, "bad_message",
                          "That isn't an HTTP request: " + error_.message() + '.');
  }

  [[nodiscard]] bool is_head() const { return parser_.get().method() == http::verb::head; }
  [[nodiscard]] bool may_keep_alive() const {
    return !error_ && parser_.is_done() && parser_.keep_alive();
  }

 private:
  Async<> read_some() {
    co_await http::async_read_some(stream_, buffer_, parser_,
                                   boost::asio::redirect_error(boost::asio::use_awaitable, error_));
  }

  Connection& connection_;
  WireStream stream_;
  boost::beast::flat_buffer& buffer_;
  http::request_parser<http::string_body> parser_;
  boost::system::error_code error_;
};

bool is_for_socket(const Request& request) {
  return request.path.size() == 1 && request.path[0] == "ws";
}

bool is_from_node(const Site& site, const Request& request) {
  return site.peers && request.path.size() == 1 && request.path[0] == "cluster" &&
         request.header("upgrade") == "plaza-node";
}

/// Why a request gets no further than here, if it doesn't.
std::optional<Response> turned_away(const Connection& connection, const Request& request) {
  const bool reads_only = request.method == "GET" && !is_for_socket(request);
  if (!reads_only && !connection.site.trust.allows_origin(request, connection.peer)) {
    return error_response(403, "forbidden",
                          "Pages of that origin may not use this server. See listen.origins.");
  }
  if (!is_for_socket(request)) return std::nullopt;
  if (connection.over == Connection::Over::address) return too_many_from_address();
  if (connection.over == Connection::Over::server) {
    return error_response(503, "unavailable",
                          "The server has all the connections that it can take.");
  }
  if (connection.site.stopping)
    return error_response(503, "unavailable", "The server is stopping.");
  if (request.method != "GET" || ascii_lower(request.header("upgrade")) != "websocket") {
    auto response = error_response(426, "bad_message", "This route takes a WebSocket.");
    response.headers.emplace_back("Upgrade", "websocket");
    return response;
  }
  return std::nullopt;
}

Async<Response> answer(Connection& connection, Request& request) {
  if (request.method == "OPTIONS") {
    co_return Response{204,
                       {{"Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE"},
                        {"Access-Control-Allow-Headers", "Authorization, Content-Type"},
                        {"Access-Control-Max-Age", "600"}}};
  }
  try {
    co_return co_await connection.site.handler(request);
  } catch (const std::exception& error) {
    telemetry::log(telemetry::Level::error, "a route failed", {{"cause", error.what()}});
  }
  co_return error_response(500, "unavailable", "The server failed. Its log says why.");
}

void add_browser_rules(Response& response, const Connection& connection, const Request& request) {
  const auto& trust = connection.site.trust;
  response.headers.emplace_back(
      "Content-Security-Policy",
      "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; "
      "form-action 'self'; frame-ancestors " +
          trust.frame_ancestors());
  response.headers.emplace_back("X-Content-Type-Options", "nosniff");
  response.headers.emplace_back("Referrer-Policy", "no-referrer");
  response.headers.emplace_back("Vary", "Origin, Accept-Encoding");
  if (!request.header("origin").empty() && trust.allows_origin(request, connection.peer)) {
    response.headers.emplace_back("Access-Control-Allow-Origin", request.header("origin"));
  }
}

std::string head_of(const Response& response, bool keep_alive) {
  const auto reason = http::obsolete_reason(static_cast<http::status>(response.status));
  auto head = "HTTP/1.1 " + std::to_string(response.status) + ' ' + std::string{reason} + "\r\n";
  for (const auto& [name, value] : response.headers) {
    head.append(name).append(": ").append(value).append("\r\n");
  }
  if (response.status != 204 && response.status != 304) {
    head += "Content-Length: " + std::to_string(response.body ? response.body->size() : 0) + "\r\n";
  }
  return head + (keep_alive ? "Connection: keep-alive\r\n\r\n" : "Connection: close\r\n\r\n");
}

}  // namespace

Response too_many_from_address() {
  return error_response(429, "rate_limited", "There are too many connections from your address.");
}

Async<bool> send_response(Connection& connection, const Response& response, bool keep_alive,
                          bool with_body) {
  auto& wire = *connection.wire;
  auto head = head_of(response, keep_alive);
  auto body = with_body && response.body ? std::string_view{*response.body} : std::string_view{};
  bool taken = true;
  while (taken && !(head.empty() && body.empty())) {
    const auto piece = body.substr(0, piece_bytes);
    wire.push(std::array<std::string_view, 2>{head, piece});
    head.clear();
    body.remove_prefix(piece.size());
    wire.abort_at(deadline_for(connection.site, host::now(), 4 * piece_bytes));
    taken = co_await wire.drained();
  }
  co_return taken;
}

Async<std::unique_ptr<Request>> serve_http(Connection& connection) {
  auto& wire = *connection.wire;
  boost::beast::flat_buffer buffer{connection.site.limits.header_bytes + 2 * piece_bytes};
  for (bool keep_alive = true; keep_alive;) {
    RequestReader reader{connection, buffer};
    wire.on_stop = [&wire] { wire.abort(); };
    const bool has_header = co_await reader.read_header();
    wire.on_stop = {};
    if (!has_header) {
      const auto complaint = reader.complaint();
      if (complaint) co_await send_response(connection, *complaint, false);
      break;
    }
    wire.abort_at(host::now() + longest_route);

    auto request = reader.request();
    if (is_from_node(connection.site, *request)) co_return request;
    auto response = turned_away(connection, *request);
    if (!response && is_for_socket(*request)) co_return request;
    if (!response) response = co_await answer(connection, *request);
    add_browser_rules(*response, connection, *request);

    keep_alive = reader.may_keep_alive() && connection.over == Connection::Over::nothing &&
                 !connection.site.stopping;
    const bool taken = co_await send_response(connection, *response, keep_alive, !reader.is_head());
    keep_alive = keep_alive && taken;
  }
  co_return nullptr;
}

}  // namespace plaza::net

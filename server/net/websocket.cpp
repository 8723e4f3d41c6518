#include <array>
#include <utility>

#include <boost/asio/redirect_error.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "host/addresses.hpp"
#include "host/session.hpp"
#include "net/connection.hpp"
#include "net/wire_stream.hpp"
#include "telemetry/metrics.hpp"

namespace plaza::net {
namespace {

namespace websocket = boost::beast::websocket;
using protocol::CloseCode;
using Stream = websocket::stream<WireStream, false>;

/// How long a client has to answer our close.
constexpr Millis close_time{3000};
/// Pings and pongs, which Beast takes before any other limit sees them.
constexpr host::Rate control_frame_rate{100, 1000};

/// The frames that a server writes are simple enough (RFC 6455, 5.2) to be made here, which lets
/// a room write to its clients without going through each one's strand.
std::string text_frame_header(std::size_t length) {
  const int length_bytes = length < 126 ? 0 : length <= 0xFFFF ? 2 : 8;
  std::string header{'\x81', static_cast<char>(length_bytes == 0   ? length
                                               : length_bytes == 2 ? 126
                                                                   : 127)};
  for (int byte = length_bytes - 1; byte >= 0; --byte)
    header += static_cast<char>(length >> 8 * byte);
  return header;
}

std::string close_frame(CloseCode code) {
  const auto number = static_cast<unsigned>(code);
  return {'\x88', 2, static_cast<char>(number >> 8U), static_cast<char>(number)};
}

constexpr std::array<std::string_view, 1> ping_frame{std::string_view{"\x89\x00", 2}};

/// Writes a socket's frames, and watches over its life.
class SocketLink final : public host::Link, public std::enable_shared_from_this<SocketLink> {
 public:
  SocketLink(std::shared_ptr<Wire> wire, const settings::Limits& limits)
      : wire_{std::move(wire)}, limits_{limits} {}

  void send(std::span<const std::string_view> parts) override { put_frame(parts, &Wire::push); }
  void hold(std::span<const std::string_view> parts) override { put_frame(parts, &Wire::hold); }
  void release() override { wire_->release(); }

  void close(CloseCode code) override {
    closed_by_us_ = true;
    if (!wire_->push_last(close_frame(code))) return;
    // One who has fallen behind has a backlog to read first.
    const auto patience = code == CloseCode::overload ? silence() : close_time;
    wire_->strand().post([wire = wire_, patience] { wire->abort_at(host::now() + patience); });
  }

  [[nodiscard]] bool closed_by_us() const { return closed_by_us_; }
  [[nodiscard]] Millis silence() const { return host::to_millis(limits_.silence); }
  void has_joined() { join_by_.reset(); }

  /// Pings a quiet client, and drops one that is dead or never joins.
  void beat() {
    if (wire_->sealed()) return;
    const auto now = host::now();
    const auto dead_at = wire_->last_heard() + silence();
    if (now >= dead_at) return wire_->abort();
    if (join_by_ && now >= *join_by_) return close(CloseCode::never_joined);

    // Whole beats for all sockets alike, so that an idle server wakes once for many.
    const auto beat = std::max(silence() / 45, Millis{1});
    auto next = wire_->last_heard() + silence() / 2;
    next -= next.time_since_epoch() % beat;
    if (now >= next) {
      wire_->push(ping_frame);
      next = std::min(dead_at, now + silence() / 2 - beat);
    }
    wire_->at(std::min(next, join_by_.value_or(next)),
              [self = shared_from_this()] { self->beat(); });
  }

 private:
  void put_frame(std::span<const std::string_view> parts, decltype(&Wire::push) put) {
    std::array<std::string_view, 8> frame;
    std::size_t length = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      frame.at(i + 1) = parts[i];
      length += parts[i].size();
    }
    const auto header = text_frame_header(length);
    frame[0] = header;
    if ((*wire_.*put)(std::span{frame}.first(parts.size() + 1)) > limits_.backlog_bytes &&
        !wire_->sealed()) {
      telemetry::count_refusal("fell_behind");
      close(CloseCode::overload);
    }
  }

  std::shared_ptr<Wire> wire_;
  const settings::Limits& limits_;
  std::optional<Time> join_by_ = host::now() + host::to_millis(limits_.join);
  std::atomic<bool> closed_by_us_ = false;
};

Async<bool> shake_hands(Stream& stream, const Request& request) {
  boost::beast::http::request<boost::beast::http::empty_body> upgrade{boost::beast::http::verb::get,
                                                                      "/ws", 11};
  for (const auto& [name, value] : request.headers) upgrade.set(name, value);
  boost::system::error_code error;
  co_await stream.async_accept(upgrade,
                               boost::asio::redirect_error(boost::asio::use_awaitable, error));
  co_return !error;
}

/// Behind a proxy, only the request tells whose connection this is.
bool count_behind_proxy(Connection& connection, const std::string& address) {
  if (!connection.site.trust.is_proxy(connection.peer)) return true;
  auto& addresses = connection.site.addresses;
  auto& on_closed = connection.wire->on_closed;
  if (!on_closed) return false;
  on_closed = [&addresses, address, then = std::move(on_closed)] {
    addresses.disconnect(address);
    then();
  };
  return addresses.connect(address) == 0;
}

}  // namespace

Async<> serve_websocket(Connection& connection, std::unique_ptr<Request> request) {
  auto& site = connection.site;
  auto& wire = *connection.wire;
  if (!count_behind_proxy(connection, request->address)) {
    const auto refusal = std::make_unique<Response>(too_many_from_address());
    co_await send_response(connection, *refusal, false);
    co_return;
  }
  Stream stream{connection.wire, 2 * site.limits.backlog_bytes};
  stream.read_message_max(site.limits.message_bytes);
  if (!co_await shake_hands(stream, *request)) co_return;

  const auto link = std::make_shared<SocketLink>(connection.wire, site.limits);
  host::Session session{site.host, link, std::move(request->address)};
  request.reset();
  wire.on_stop = [link] { link->close(CloseCode::restart); };
  if (site.stopping) wire.on_stop();
  link->beat();
  stream.control_callback([&link, pings = host::Bucket{}](websocket::frame_type, auto) mutable {
    if (!pings.take(control_frame_rate, host::now())) link->close(CloseCode::overload);
  });

  // Most sockets are idle most of the time, so they wait with a small buffer.
  std::array<char, 256> piece{};
  std::string message;
  boost::system::error_code error;
  while (true) {
    const auto bytes = co_await stream.async_read_some(
        boost::asio::buffer(piece), boost::asio::redirect_error(boost::asio::use_awaitable, error));
    if (error || link->closed_by_us()) break;
    if (stream.got_binary()) {
      link->close(CloseCode::binary_frame);
      break;
    }
    message.append(piece.data(), bytes);
    if (!stream.is_message_done()) continue;

    co_await session.receive(message);
    if (session.joined()) link->has_joined();
    message.clear();
    if (message.capacity() > piece.size()) message.shrink_to_fit();
  }
  if (stream.reason().code == websocket::close_code::normal && !link->closed_by_us()) {
    session.say_goodbye();
  }
}

}  // namespace plaza::net

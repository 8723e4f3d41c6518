#include <array>
#include <utility>

#include <boost/asio/redirect_error.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "core/token_bucket.hpp"
#include "net/connection.hpp"
#include "net/transport_stream.hpp"
#include "telemetry/metrics.hpp"

namespace plaza::net {
namespace {

namespace websocket = boost::beast::websocket;
using Stream = websocket::stream<TransportStream, false>;

/// How long a client has to answer our close.
constexpr Millis close_time{3000};
/// Pings and pongs, which Beast takes before any other limit sees them.
constexpr Rate control_frame_rate{100, 1000};

/// The frames that a server writes are simple enough (RFC 6455, 5.2) to be made here, which lets
/// a room write to its clients without going through each one's strand.
std::string frame_header(Encoding encoding, std::size_t length) {
  const int length_bytes = length < 126 ? 0 : length <= 0xFFFF ? 2 : 8;
  const auto first_length = length_bytes == 0 ? length : length_bytes == 2 ? 126 : 127;
  std::string header{encoding == Encoding::json ? '\x81' : '\x82', static_cast<char>(first_length)};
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
class WebSocketSink final : public ClientSink, public std::enable_shared_from_this<WebSocketSink> {
 public:
  WebSocketSink(std::shared_ptr<Transport> transport, const Options& options)
      : transport_{std::move(transport)}, options_{options} {}

  void send(const Frame& frame) override {
    put(frame, [&](auto parts) { return transport_->push(parts, frame.shared); });
  }
  void hold(const Frame& frame) override {
    put(frame, [&](auto parts) { return transport_->hold(parts); });
  }
  void release() override { transport_->release(); }
  void prefetch() const override { transport_->prefetch(); }

  void close(CloseCode code) override {
    closed_by_us_ = true;
    if (transport_->push_last(close_frame(code))) abort_after(close_time);
  }

  [[nodiscard]] bool closed_by_us() const { return closed_by_us_; }
  [[nodiscard]] Millis silence() const { return options_.silence; }
  void has_joined() { join_by_.reset(); }

  /// Pings a quiet client, and drops one that is dead or never joins.
  void beat() {
    if (transport_->sealed()) return;
    const auto now = transport_->now();
    const auto dead_at = transport_->last_heard() + silence();
    if (now >= dead_at) return transport_->abort();
    if (join_by_ && now >= *join_by_) return close(CloseCode::never_joined);

    // Whole beats for all sockets alike, so that an idle server wakes once for many.
    const auto beat = std::max(silence() / 45, Millis{1});
    auto next = transport_->last_heard() + silence() / 2;
    next -= next.time_since_epoch() % beat;
    if (now >= next) {
      transport_->push(ping_frame);
      next = std::min(dead_at, now + silence() / 2 - beat);
    }
    transport_->at(std::min(next, join_by_.value_or(next)),
                   [self = shared_from_this()] { self->beat(); });
  }

 private:
  void put(const Frame& frame, const auto& hand_over) {
    const auto header = frame_header(frame.encoding, size_of(frame.parts));
    const auto& [a, b, c, d] = frame.parts;
    const std::array<std::string_view, 5> parts{header, a, b, c, d};
    if (hand_over(std::span{parts}) <= options_.backlog_bytes || transport_->sealed()) return;
    telemetry::count_refusal("fell_behind");
    closed_by_us_ = true;
    // They have what the system holds to read first.
    if (transport_->give_up(close_frame(CloseCode::overload))) abort_after(silence());
  }

  void abort_after(Millis patience) {
    transport_->strand().post(
        [transport = transport_, patience] { transport->abort_in(patience); });
  }

  std::shared_ptr<Transport> transport_;
  const Options& options_;
  std::optional<Time> join_by_ = transport_->now() + options_.join;
  std::atomic<bool> closed_by_us_ = false;
};

Encoding encoding_asked_for(const HttpRequest& request) {
  const auto offered = list_items(request.header("sec-websocket-protocol"));
  return std::ranges::count(offered, compact_subprotocol) > 0 ? Encoding::compact : Encoding::json;
}

Async<bool> shake_hands(Stream& stream, const HttpRequest& request) {
  if (encoding_asked_for(request) == Encoding::compact) {
    stream.set_option(websocket::stream_base::decorator{[](websocket::response_type& response) {
      response.set(boost::beast::http::field::sec_websocket_protocol, compact_subprotocol);
    }});
  }
  boost::beast::http::request<boost::beast::http::empty_body> upgrade{boost::beast::http::verb::get,
                                                                      "/ws", 11};
  for (const auto& [name, value] : request.headers) upgrade.set(name, value);
  boost::system::error_code error;
  co_await stream.async_accept(upgrade,
                               boost::asio::redirect_error(boost::asio::use_awaitable, error));
  co_return !error;
}

}  // namespace

Async<> serve_websocket(Connection& connection, std::unique_ptr<HttpRequest> request) {
  auto& site = connection.site;
  auto& transport = *connection.transport;
  Stream stream{connection.transport, 2 * site.options.backlog_bytes};
  stream.read_message_max(site.options.message_bytes);
  if (!co_await shake_hands(stream, *request)) co_return;

  const auto sink = std::make_shared<WebSocketSink>(connection.transport, site.options);
  const auto handler = site.handlers.socket(transport.strand(), sink, std::move(request->address),
                                            encoding_asked_for(*request));
  request.reset();
  transport.on_stop = [sink] { sink->close(CloseCode::restart); };
  if (site.stopping) transport.on_stop();
  sink->beat();
  stream.control_callback(
      [&sink, &transport, pings = TokenBucket{}](websocket::frame_type, auto) mutable {
        if (!pings.take(control_frame_rate, transport.now())) sink->close(CloseCode::overload);
      });

  // Most sockets are idle most of the time, so they wait with a small buffer.
  std::array<char, 128> piece{};
  std::string message;
  boost::system::error_code error;
  while (true) {
    const auto bytes = co_await stream.async_read_some(
        boost::asio::buffer(piece), boost::asio::redirect_error(boost::asio::use_awaitable, error));
    if (error || sink->closed_by_us()) break;
    if (stream.got_binary()) {
      sink->close(CloseCode::binary_frame);
      break;
    }
    message.append(piece.data(), bytes);
    if (!stream.is_message_done()) continue;

    co_await handler->receive(message);
    if (handler->has_joined()) sink->has_joined();
    message.clear();
    if (message.capacity() > piece.size()) message.shrink_to_fit();
  }
  if (stream.reason().code == websocket::close_code::normal && !sink->closed_by_us()) {
    handler->say_goodbye();
  }
}

}  // namespace plaza::net

#include "net/transport.hpp"

#include <algorithm>
#include <array>

#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/write.hpp>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include "telemetry/metrics.hpp"

namespace plaza::net {
namespace {

using boost::asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t most_parts = 8;
/// Of a buffer that will soon be needed again.
constexpr std::size_t most_kept_bytes = 1024;
/// Copying so many bytes together takes less time than the system needs to gather them.
constexpr std::size_t cheaper_to_join = 2048;
/// Closing with unread bytes resets the connection, which can destroy our last words.
constexpr Millis linger_time{2000};

void tune(tcp::socket& socket) {
  error_code ignored;
  socket.set_option(tcp::no_delay{true}, ignored);
#ifdef TCP_NOTSENT_LOWAT
  // Otherwise the system hides megabytes for a client that has stopped reading.
  const int most_unsent = 128 << 10;
  setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent, sizeof(int));
#endif
}

/// Returns how many bytes the system took. A broken connection is left for the reader to notice.
std::size_t send_now(int socket, std::span<const std::string_view> parts) {
  constexpr int flags = MSG_DONTWAIT | MSG_NOSIGNAL;
  if (const auto total = size_of(parts); total <= cheaper_to_join) {
    std::array<char, cheaper_to_join> joined;
    auto* end = joined.data();
    // Not std::ranges::copy, which GCC 12 makes a loop over single bytes.
    for (const auto part : parts) end += part.copy(end, part.size());
    return std::max<ssize_t>(::send(socket, joined.data(), total, flags), 0);
  }
  std::array<iovec, most_parts> pieces{};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    pieces.at(i) = {const_cast<char*>(parts[i].data()), parts[i].size()};
  }
  const msghdr message{.msg_iov = pieces.data(), .msg_iovlen = parts.size()};
  return std::max<ssize_t>(sendmsg(socket, &message, flags), 0);
}

}  // namespace

struct Transport::Tls {
  Tls(tcp::socket& socket, TlsContext shared)
      : context{std::move(shared)}, stream{socket, *context} {}

  /// Whether close_notify is due. If so, a shutdown won't wait for the peer's.
  bool prepare_close() {
    auto* session = stream.native_handle();
    if (SSL_is_init_finished(session) == 0) return false;
    if ((SSL_get_shutdown(session) & SSL_SENT_SHUTDOWN) != 0) return false;
    SSL_set_shutdown(session, SSL_RECEIVED_SHUTDOWN);
    return true;
  }

  TlsContext context;
  boost::asio::ssl::stream<tcp::socket&> stream;
};

Transport::Transport(runtime::Strand strand, tcp::socket socket, const TlsContext& tls)
    : strand_{std::move(strand)}, socket_{std::move(socket)} {
  tune(socket_);
  if (tls) tls_ = std::make_unique<Tls>(socket_, tls);
}

Transport::~Transport() = default;

Async<bool> Transport::secure(Side side) {
  if (!tls_) co_return true;
  using Base = boost::asio::ssl::stream_base;
  error_code failure;
  co_await runtime::until([&](const std::function<void()>& done) {
    tls_->stream.async_handshake(side == Side::server ? Base::server : Base::client,
                                 [&failure, done](error_code error) {
                                   failure = error;
                                   done();
                                 });
  });
  co_return !failure;
}

std::string Transport::channel_binding() {
  if (!tls_) return {};
  constexpr std::string_view label = "EXPORTER-Channel-Binding";
  std::array<unsigned char, 32> bytes{};
  if (SSL_export_keying_material(tls_->stream.native_handle(), bytes.data(), bytes.size(),
                                 label.data(), label.size(), nullptr, 0, 0) != 1) {
    throw std::runtime_error{"The TLS session has no keys."};
  }
  return {bytes.begin(), bytes.end()};
}

void Transport::read_some(boost::asio::mutable_buffer buffer, ReadHandler handler) {
  auto heard = [this, handler = std::move(handler)](error_code error, std::size_t bytes) {
    last_heard_ = strand_.now();
    telemetry::count(telemetry::Counter::received_bytes, bytes);
    handler(error, bytes);
  };
  if (tls_) {
    tls_->stream.async_read_some(buffer, std::move(heard));
  } else {
    socket_.async_read_some(buffer, std::move(heard));
  }
}

std::size_t Transport::push(std::span<const std::string_view> parts, const SharedBytes& shared) {
  const std::lock_guard lock{mutex_};
  send_held();
  if (!sealed_) send(parts, shared);
  return queue_.backlog();
}

std::size_t Transport::hold(std::span<const std::string_view> parts) {
  const std::lock_guard lock{mutex_};
  const auto backlog = queue_.backlog() + held_.size();
  if (sealed_) return backlog;
  for (const auto part : parts) held_ += part;
  return backlog;
}

void Transport::release() {
  const std::lock_guard lock{mutex_};
  send_held();
}

void Transport::send_held() {
  if (held_.empty()) return;
  if (!sealed_) send(std::array<std::string_view, 1>{held_});
  held_.clear();
  if (held_.capacity() > most_kept_bytes) held_.shrink_to_fit();
}

bool Transport::push_last(std::string_view bytes) {
  const std::lock_guard lock{mutex_};
  send_held();
  if (sealed_.exchange(true)) return false;
  send({&bytes, 1});
  return true;
}

bool Transport::give_up(std::string_view last_bytes) {
  const std::lock_guard lock{mutex_};
  if (sealed_.exchange(true)) return false;
  queue_.drop_waiting();
  std::string{}.swap(held_);
  send({&last_bytes, 1});
  return true;
}

void Transport::send(std::span<const std::string_view> parts, const SharedBytes& shared) {
  const auto bytes = size_of(parts);
  telemetry::count(telemetry::Counter::sent_bytes, bytes);
  const bool idle = queue_.empty();
  const auto sent = idle && !tls_ ? send_now(socket_.native_handle(), parts) : 0;
  if (sent == bytes) return;
  queue_.add(parts, shared, sent);
  if (idle) strand_.post([self = shared_from_this()] { self->write(); });
}

void Transport::write() {
  std::unique_lock lock{mutex_};
  const auto [first, second, third] = queue_.front();
  lock.unlock();

  using boost::asio::buffer;
  const std::array<boost::asio::const_buffer, 3> buffers{buffer(first), buffer(second),
                                                         buffer(third)};
  auto done = [self = shared_from_this()](error_code error, std::size_t) {
    self->written(error.failed());
  };
  if (tls_) {
    boost::asio::async_write(tls_->stream, buffers, std::move(done));
  } else {
    boost::asio::async_write(socket_, buffers, std::move(done));
  }
}

void Transport::written(bool failed) {
  std::unique_lock lock{mutex_};
  // What the peer sent before it went, such as its goodbye, can still be read.
  if (failed) sealed_ = true;
  if (failed) queue_.drop_waiting();
  queue_.pop();
  const bool more = !queue_.empty();
  lock.unlock();

  if (more) return write();
  if (on_drained_) std::exchange(on_drained_, {})();
}

Async<bool> Transport::drained() {
  std::unique_lock lock{mutex_};
  const bool busy = !queue_.empty();
  lock.unlock();
  if (busy) {
    co_await runtime::until([this](std::function<void()> done) { on_drained_ = std::move(done); });
  }
  co_return !sealed_;
}

void Transport::at(Time time, std::function<void()> task) {
  if (socket_.is_open()) timer_.set(time, std::move(task));
}

void Transport::abort_at(Time time) {
  at(time, [self = shared_from_this()] { self->abort(); });
}

void Transport::finish(Millis patience) {
  on_stop = {};
  std::unique_lock lock{mutex_};
  sealed_ = true;
  const bool busy = !queue_.empty();
  lock.unlock();
  abort_in(patience);
  if (!busy) return half_close();
  on_drained_ = [self = shared_from_this()] { self->half_close(); };
}

void Transport::half_close() {
  const auto end_stream = [self = shared_from_this()](error_code ignored) {
    self->socket_.shutdown(tcp::socket::shutdown_send, ignored);
    self->abort_in(linger_time);
    self->linger();
  };
  if (!tls_ || !tls_->prepare_close()) return end_stream({});
  tls_->stream.async_shutdown(end_stream);
}

void Transport::linger() {
  const auto unwanted = std::make_shared<std::array<char, 4096>>();
  socket_.async_read_some(boost::asio::buffer(*unwanted),
                          [self = shared_from_this(), unwanted](error_code error, std::size_t) {
                            error ? self->abort() : self->linger();
                          });
}

void Transport::abort() {
  {
    // No other thread may be using the descriptor when it is closed.
    const std::lock_guard lock{mutex_};
    sealed_ = true;
    error_code ignored;
    // An idle connection ends this way too, and has room for close_notify.
    if (tls_ && queue_.empty() && tls_->prepare_close()) {
      socket_.non_blocking(true, ignored);
      tls_->stream.shutdown(ignored);
    }
    socket_.close(ignored);
  }
  timer_.cancel();
  on_stop = {};
  counted = {};
  if (on_closed) std::exchange(on_closed, {})();
}

}  // namespace plaza::net

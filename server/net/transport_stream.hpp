#pragma once

#include <memory>
#include <string>
#include <utility>

#include <boost/asio/async_result.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/role.hpp>

#include "net/transport.hpp"

namespace plaza::net {

/// A Transport, as the stream that Beast reads from. Since TLS is hidden in the Transport, Beast's
/// templates are instantiated once.
///
/// Beast writes only the handshake and control frames here. Each is pushed whole, so it can't get
/// into the middle of a frame that a room sends.
class TransportStream {
 public:
  using executor_type = boost::asio::any_io_executor;  // NOLINT(readability-identifier-naming)
  using Signature = void(boost::system::error_code, std::size_t);

  TransportStream(std::shared_ptr<Transport> transport, std::size_t most_waiting)
      : transport_{std::move(transport)}, most_waiting_{most_waiting} {}

  [[nodiscard]] executor_type get_executor() const { return transport_->strand().executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    boost::asio::mutable_buffer first;
    for (const auto buffer : boost::beast::buffers_range_ref(buffers)) {
      if (first.size() == 0) first = buffer;
    }
    transport_->read_some(first, copyable(std::move(handler)));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    const auto error = write(boost::beast::buffers_to_string(buffers));
    transport_->strand().post([done = copyable(std::move(handler)), error,
                               bytes = boost::asio::buffer_size(buffers)] { done(error, bytes); });
  }

  /// Whoever owns the Transport finishes it.
  template <class Handler>
  friend void async_teardown(boost::beast::role_type /*role*/, TransportStream& stream,
                             Handler handler) {
    stream.transport_->strand().post(
        [done = copyable(std::move(handler))] { done(boost::system::error_code{}); });
  }

  friend void beast_close_socket(TransportStream& stream) { stream.transport_->abort(); }

 private:
  template <class Handler>
  static auto copyable(Handler handler) {
    return [shared = std::make_shared<Handler>(std::move(handler))](auto... results) {
      (*shared)(results...);
    };
  }

  boost::system::error_code write(std::string_view bytes) {
    constexpr char close_frame = '\x88';
    if (bytes.starts_with(close_frame)) {
      transport_->push_last(bytes);
    } else if (transport_->push({&bytes, 1}) > most_waiting_) {
      return boost::asio::error::no_buffer_space;  // Pings from a client that reads no pongs.
    }
    return {};
  }

  std::shared_ptr<Transport> transport_;
  std::size_t most_waiting_;
};

}  // namespace plaza::net

#include "cluster/rpc/tcp_channel.hpp"

#include <cstring>

#include <boost/asio/connect.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/endian/arithmetic.hpp>

#include "net/transport.hpp"

namespace plaza::cluster {
namespace {

const std::string upgrade_fields =
    "Connection: Upgrade\r\nUpgrade: " + std::string{upgrade_name} + "\r\n\r\n";
const std::string upgrade_request = "GET /cluster HTTP/1.1\r\nHost: plaza\r\n" + upgrade_fields;
const std::string upgrade_response = "HTTP/1.1 101 Switching Protocols\r\n" + upgrade_fields;

/// What stands before each packet. It is the same in every version.
struct Prefix {
  boost::endian::little_uint64_t length;
  boost::endian::little_uint16_t kind;
  boost::endian::little_int64_t number;
};

constexpr std::size_t usual_buffer = 64 << 10;
constexpr std::size_t most_backlog = 256 << 20;

class TcpChannel final : public Channel {
 public:
  TcpChannel(std::shared_ptr<net::Transport> transport, Time deadline)
      : transport_{std::move(transport)}, last_heard_{transport_->now()} {
    transport_->abort_at(deadline);
  }

  std::size_t send(Packet::Header header, const Frame& bytes) override {
    const Prefix prefix{net::size_of(bytes.parts), static_cast<std::uint16_t>(header.kind),
                        header.number};
    const auto& [a, b, c, d] = bytes.parts;
    const std::array<std::string_view, 5> packet{
        std::string_view{reinterpret_cast<const char*>(&prefix), sizeof prefix}, a, b, c, d};
    const auto backlog = transport_->push(packet, bytes.shared);
    if (backlog > most_backlog) close();
    return backlog;
  }

  void close() override {
    strand().post([transport = transport_] { transport->abort(); });
  }
  Time last_heard() const override { return last_heard_; }
  runtime::Strand& strand() override { return transport_->strand(); }
  void keep() override { transport_->abort_in(std::chrono::days{36500}); }
  std::string binding() override { return transport_->channel_binding(); }

  Async<std::optional<Packet>> receive(std::size_t most_bytes) override {
    Prefix prefix;
    const bool has_prefix = co_await fill(sizeof prefix);
    if (!has_prefix) co_return std::nullopt;
    std::memcpy(&prefix, take(sizeof prefix).data(), sizeof prefix);
    if (prefix.length > most_bytes) co_return std::nullopt;
    const bool has_all = co_await fill(prefix.length);
    if (!has_all) co_return std::nullopt;
    const Packet::Header header{static_cast<Packet::Kind>(prefix.kind.value()), prefix.number};
    co_return Packet{header, take(prefix.length)};
  }

  /// Has the other node's HTTP server hand the connection over.
  Async<bool> ask_for_upgrade() {
    const bool secured = co_await transport_->secure(net::Transport::Side::client);
    if (!secured) co_return false;
    transport_->push(std::array<std::string_view, 1>{upgrade_request});
    const bool answered = co_await fill(upgrade_response.size());
    co_return answered&& take(upgrade_response.size()) == upgrade_response;
  }

 private:
  std::string_view take(std::size_t bytes) {
    return {buffer_.data() + std::exchange(start_, start_ + bytes), bytes};
  }

  /// Reads until this many bytes can be taken.
  Async<bool> fill(std::size_t bytes) {
    if (end_ - start_ >= bytes) co_return true;
    buffer_.erase(0, start_);
    end_ -= std::exchange(start_, 0);
    buffer_.resize(std::max(bytes, usual_buffer));
    if (buffer_.capacity() > 2 * buffer_.size()) buffer_.shrink_to_fit();

    bool failed = false;
    while (!failed && end_ < bytes) {
      co_await runtime::until([&](const runtime::Task& done) {
        transport_->read_some(boost::asio::buffer(buffer_) + end_,
                              [&, done](boost::system::error_code error, std::size_t read) {
                                failed = error.failed();
                                end_ += read;
                                done();
                              });
      });
      last_heard_ = transport_->now();
    }
    co_return !failed;
  }

  std::shared_ptr<net::Transport> transport_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  std::atomic<Time> last_heard_;
};

}  // namespace

Async<Dialled> dial_tcp(runtime::Strand strand, Address address, Time deadline) {
  using boost::asio::ip::tcp;
  boost::system::error_code error;
  auto token = boost::asio::redirect_error(boost::asio::use_awaitable, error);
  tcp::resolver resolver{strand.executor()};
  const auto port = std::to_string(address.port);
  const auto endpoints = co_await resolver.async_resolve(address.host, port, token);
  if (error) co_return Dialled{};

  const auto socket = std::make_shared<tcp::socket>(strand.executor());
  runtime::Timer timer{strand};
  timer.set(deadline, [socket] { socket->close(); });
  co_await boost::asio::async_connect(*socket, endpoints, token);
  if (error || !socket->is_open()) {
    co_return Dialled{.refused = error == boost::asio::error::connection_refused};
  }

  const auto tls = address.tls ? net::unverifying_client() : nullptr;
  const auto channel = std::make_shared<TcpChannel>(
      std::make_shared<net::Transport>(strand, std::move(*socket), tls), deadline);
  const bool upgraded = co_await channel->ask_for_upgrade();
  if (upgraded) co_return Dialled{channel};
  channel->close();
  co_return Dialled{};
}

std::shared_ptr<Channel> accept_tcp(std::shared_ptr<net::Transport> transport) {
  transport->push(std::array<std::string_view, 1>{upgrade_response});
  const auto deadline = transport->now() + handshake_time;
  return std::make_shared<TcpChannel>(std::move(transport), deadline);
}

}  // namespace plaza::cluster

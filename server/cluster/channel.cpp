#include "cluster/channel.hpp"

#include <array>

#include <boost/asio/connect.hpp>
#include <boost/asio/redirect_error.hpp>

#include "cluster/pack.hpp"
#include "net/wire.hpp"

namespace plaza::cluster {
namespace {

constexpr std::string_view upgrade_request =
    "GET /cluster HTTP/1.1\r\nHost: plaza\r\nConnection: Upgrade\r\nUpgrade: plaza-node\r\n\r\n";
constexpr std::string_view upgrade_response =
    "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: plaza-node\r\n\r\n";

/// A packet's length, and its header.
using Prefix = std::pair<std::uint64_t, Packet::Header>;
constexpr std::size_t prefix_bytes = 18;
constexpr std::size_t usual_buffer = 64 << 10;
constexpr std::size_t most_backlog = 256 << 20;

}  // namespace

Async<Channel::Dialled> Channel::dial(host::Strand strand, Address address, Time deadline) {
  using boost::asio::ip::tcp;
  boost::system::error_code error;
  auto token = boost::asio::redirect_error(boost::asio::use_awaitable, error);
  tcp::resolver resolver{strand.executor()};
  const auto port = std::to_string(address.port);
  const auto endpoints = co_await resolver.async_resolve(address.host, port, token);
  if (error) co_return tl::make_unexpected(Failure::no_answer);

  const auto socket = std::make_shared<tcp::socket>(strand.executor());
  host::Timer timer{strand};
  timer.set(deadline, [socket] { socket->close(); });
  co_await boost::asio::async_connect(*socket, endpoints, token);
  if (error == boost::asio::error::connection_refused)
    co_return tl::make_unexpected(Failure::refused);
  if (error || !socket->is_open()) co_return tl::make_unexpected(Failure::no_answer);

  const auto tls = address.tls ? net::unverifying_client() : nullptr;
  const auto wire = std::make_shared<net::Wire>(strand, std::move(*socket), tls);
  auto channel = std::make_shared<Channel>(wire);
  wire->abort_at(deadline);
  bool upgraded = co_await wire->secure(net::Wire::Side::client);
  if (upgraded) {
    wire->push({&upgrade_request, 1});
    upgraded = co_await channel->fill(upgrade_response.size());
  }
  if (!upgraded || !channel->unread().starts_with(upgrade_response)) {
    wire->abort();
    co_return tl::make_unexpected(Failure::no_answer);
  }
  channel->start_ += upgrade_response.size();
  co_return channel;
}

std::shared_ptr<Channel> Channel::accept(std::shared_ptr<net::Wire> wire, Time deadline) {
  wire->abort_at(deadline);
  wire->push({&upgrade_response, 1});
  return std::make_shared<Channel>(std::move(wire));
}

void Channel::send(Packet::Header header, std::span<const std::string_view> parts) {
  std::array<std::string_view, 8> packet;
  std::size_t length = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    packet.at(i + 1) = parts[i];
    length += parts[i].size();
  }
  const auto prefix = pack(Prefix{length, header});
  packet[0] = prefix;
  if (wire_->push(std::span{packet}.first(parts.size() + 1)) > most_backlog) close();
}

void Channel::close() {
  strand().post([wire = wire_] { wire->abort(); });
}

host::Strand& Channel::strand() { return wire_->strand(); }

void Channel::keep() { wire_->abort_at(host::now() + std::chrono::days{36500}); }

std::string Channel::binding() { return wire_->channel_binding(); }

Async<bool> Channel::fill(std::size_t bytes) {
  if (unread().size() >= bytes) co_return true;
  buffer_.erase(0, start_);
  end_ -= std::exchange(start_, 0);
  buffer_.resize(std::max(bytes, usual_buffer));
  if (buffer_.capacity() > 2 * buffer_.size()) buffer_.shrink_to_fit();

  bool failed = false;
  while (!failed && end_ < bytes) {
    co_await host::until([&](const std::function<void()>& done) {
      wire_->read_some(boost::asio::buffer(buffer_) + end_,
                       [&, done](boost::system::error_code error, std::size_t read) {
                         failed = error.failed();
                         end_ += read;
                         done();
                       });
    });
    last_heard_ = host::now();
  }
  co_return !failed;
}

Async<std::optional<Packet>> Channel::receive(std::size_t most_bytes) {
  const bool has_prefix = co_await fill(prefix_bytes);
  if (!has_prefix) co_return std::nullopt;
  const auto prefix = unpack<Prefix>(unread());
  if (prefix.first > most_bytes) co_return std::nullopt;
  const bool has_all = co_await fill(prefix_bytes + prefix.first);
  if (!has_all) co_return std::nullopt;
  const Packet packet{prefix.second, unread().substr(prefix_bytes, prefix.first)};
  start_ += prefix_bytes + prefix.first;
  co_return packet;
}

}  // namespace plaza::cluster

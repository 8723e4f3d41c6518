#include "net/server.hpp"

#include <condition_variable>
#include <unordered_set>
#include <utility>

#include <boost/asio/redirect_error.hpp>
#include <sys/resource.h>

#include "host/host.hpp"
#include "net/connection.hpp"
#include "telemetry/log.hpp"

namespace plaza::net {
namespace {

using boost::asio::ip::tcp;
using telemetry::Level;

/// For the store, maps and images, and the loop itself.
constexpr std::size_t other_descriptors = 32;
/// So many connections beyond a limit are still told why they can't stay, and may ask for health.
constexpr std::size_t spare_connections = 64;
constexpr std::size_t spare_for_one_address = 16;
/// On a busy server, one connection for each turn on the loop would let in only hundreds a second.
constexpr unsigned accepts_in_a_turn = 32;
constexpr Millis accept_pause{100};
constexpr std::chrono::seconds stop_time{3};

/// Raises the process's limit as far as it goes.
std::size_t usable_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  return std::max<std::size_t>(limit.rlim_cur, other_descriptors + 2) - other_descriptors;
}

void listen_on(tcp::acceptor& acceptor, const std::string& host, std::size_t port) {
  try {
    tcp::resolver resolver{acceptor.get_executor()};
    const auto found = resolver.resolve(host, std::to_string(port), tcp::resolver::passive);
    auto endpoint = found.begin()->endpoint();
    for (const auto& each : found) {
      if (!endpoint.address().is_v4() && each.endpoint().address().is_v4()) endpoint = each;
    }
    acceptor.open(endpoint.protocol());
    acceptor.set_option(tcp::acceptor::reuse_address{true});
    acceptor.bind(endpoint);
    acceptor.listen();
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error{"Can't listen on " + host + ':' + std::to_string(port) + ": " +
                             error.code().message() + ". Choose another --host or --port."};
  }
}

Async<> serve_connection(Connection connection) {
  auto& wire = *connection.wire;
  const auto& limits = connection.site.limits;
  wire.abort_at(host::now() + host::to_millis(limits.handshake));
  try {
    std::unique_ptr<Request> upgrade;
    if (co_await wire.secure()) upgrade = co_await serve_http(connection);
    if (upgrade && upgrade->path[0] == "cluster") {
      co_await connection.site.peers(connection.wire);
    } else if (upgrade) {
      co_await serve_websocket(connection, std::move(upgrade));
    }
  } catch (...) {
    wire.abort();
    throw;
  }
  wire.finish(host::to_millis(limits.silence));
}

}  // namespace

class Server::Listener {
 public:
  Listener(host::Host& host, Handler handler, PeerHandler peers)
      : services_{host.services()},
        settings_{services_.settings},
        site_{host,
              services_.addresses,
              settings_.limits,
              Trust{settings_.origins, settings_.proxies},
              std::move(handler),
              std::move(peers)} {
    if (!settings_.tls_key.empty() && settings_.tls_certificate.empty()) {
      throw std::runtime_error{"tls.key is set, but tls.certificate isn't."};
    }
    load_tls();
    listen_on(acceptor_, settings_.host, settings_.port);
    port = acceptor_.local_endpoint().port();

    const auto descriptors = usable_descriptors();
    const auto spare = std::min(spare_connections, (descriptors + 7) / 8);
    most_ = std::min(settings_.limits.connections, descriptors - spare);
    most_with_spare_ = most_ + spare;
    if (most_ < settings_.limits.connections) {
      telemetry::log(Level::info, "the file descriptor limit caps connections",
                     {{"connections", most_}});
    }
  }

  void load_tls() {
    if (settings_.tls_certificate.empty()) return;
    auto loaded = load_certificate(settings_.tls_certificate, settings_.tls_key);
    const std::lock_guard lock{mutex_};
    tls_ = std::move(loaded);
  }

  [[nodiscard]] bool has_tls() const { return !settings_.tls_certificate.empty(); }

  void start() { strand_.spawn(accept()); }

  void stop() {
    site_.stopping = true;
    strand_.block_on(stop_accepting());
    std::unique_lock lock{mutex_};
    const auto on_each = [&](void (*act)(Wire&)) {
      for (const auto& wire : wires_) wire->strand().post([wire, act] { act(*wire); });
    };
    on_each([](Wire& wire) {
      if (const auto on_stop = wire.on_stop) on_stop();
    });
    if (all_gone_.wait_for(lock, stop_time, [this] { return wires_.empty(); })) return;
    on_each([](Wire& wire) { wire.abort(); });
  }

  unsigned port = 0;

 private:
  Async<> stop_accepting() {
    acceptor_.close();
    co_return;
  }

  Async<> accept() {
    bool failing = false;
    acceptor_.non_blocking(true);
    for (unsigned count = 0; acceptor_.is_open(); ++count) {
      host::Strand strand{services_.loop};
      tcp::socket socket{strand.executor()};
      tcp::endpoint peer;
      boost::system::error_code error = boost::asio::error::would_block;
      if (count % accepts_in_a_turn != 0) acceptor_.accept(socket, peer, error);
      if (error == boost::asio::error::would_block) {
        co_await acceptor_.async_accept(
            socket, peer, boost::asio::redirect_error(boost::asio::use_awaitable, error));
      }
      if (!acceptor_.is_open()) break;
      if (!error) {
        take(std::move(strand), std::move(socket),
             parse_ip(peer.address().to_string()).value_or(Ip{}));
      } else {
        if (!failing) telemetry::log(Level::error, "can't accept", {{"cause", error.message()}});
        // Out of descriptors, the same connection would fail again at once.
        co_await host::pause(accept_pause);
      }
      failing = error.failed();
    }
  }

  void take(host::Strand strand, tcp::socket socket, const Ip& peer) {
    const bool counted = !site_.trust.is_proxy(peer);
    const auto address = address_of(peer);
    const auto excess = counted ? site_.addresses.connect(address) : 0;

    const std::lock_guard lock{mutex_};
    if (excess > spare_for_one_address || wires_.size() >= most_with_spare_) {
      if (counted) site_.addresses.disconnect(address);
      return telemetry::count_refusal("too_many_connections");
    }
    const auto wire = std::make_shared<Wire>(std::move(strand), std::move(socket), tls_);
    wire->on_closed = [this, wire, address, counted] {
      if (counted) site_.addresses.disconnect(address);
      forget(wire);
    };
    Connection connection{site_, wire, peer};
    if (excess > 0) {
      connection.over = Connection::Over::address;
    } else if (wires_.size() >= most_) {
      connection.over = Connection::Over::server;
    }
    wires_.insert(wire);
    telemetry::set(telemetry::Gauge::connections, wires_.size());
    wire->strand().spawn(serve_connection(std::move(connection)));
  }

  void forget(const std::shared_ptr<Wire>& wire) {
    const std::lock_guard lock{mutex_};
    wires_.erase(wire);
    telemetry::set(telemetry::Gauge::connections, wires_.size());
    if (wires_.empty()) all_gone_.notify_all();
  }

  host::Services& services_;
  const settings::Settings& settings_;
  Site site_;
  host::Strand strand_{services_.loop};
  tcp::acceptor acceptor_{strand_.executor()};
  std::size_t most_ = 0;
  std::size_t most_with_spare_ = 0;

  std::mutex mutex_;
  TlsContext tls_;
  std::unordered_set<std::shared_ptr<Wire>> wires_;
  std::condition_variable all_gone_;
};

Server::Server(host::Host& host, Handler handler, PeerHandler peers)
    : listener_{std::make_unique<Listener>(host, std::move(handler), std::move(peers))} {}
Server::~Server() = default;

unsigned Server::port() const { return listener_->port; }
bool Server::has_tls() const { return listener_->has_tls(); }
void Server::start() { listener_->start(); }
void Server::reload_certificate() { listener_->load_tls(); }
void Server::stop() { listener_->stop(); }

}  // namespace plaza::net

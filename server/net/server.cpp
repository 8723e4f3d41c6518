#include "net/server.hpp"

#include <condition_variable>
#include <unordered_set>
#include <utility>

#include <boost/asio/redirect_error.hpp>
#include <sys/resource.h>

#include "core/result.hpp"
#include "net/connection.hpp"
#include "runtime/thread_runtime.hpp"
#include "telemetry/log.hpp"
#include "telemetry/metrics.hpp"

namespace plaza::net {
namespace {

using boost::asio::ip::tcp;
using telemetry::Level;

/// For the store, maps and images, and the loop itself.
constexpr std::size_t other_descriptors = 32;
/// So many connections beyond a limit are still told why they can't stay, and may ask for health.
constexpr std::size_t spare_connections = 64;
/// An address may have so many times its sockets in other connections, and a few.
constexpr std::size_t requesters_for_each_socket = 4;
constexpr std::size_t spare_for_one_address = 16;
/// On a busy server, one connection for each turn on the loop would let in only hundreds a second.
constexpr unsigned accepts_in_a_turn = 32;
constexpr Millis accept_pause{100};
constexpr std::chrono::seconds stop_time{2};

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
  auto& transport = *connection.transport;
  const auto& site = connection.site;
  transport.abort_in(site.options.handshake);
  try {
    std::unique_ptr<HttpRequest> upgrade;
    if (co_await transport.secure()) upgrade = co_await serve_http(connection);
    const auto& others = site.handlers.upgrades;
    const auto other = upgrade ? others.find(upgrade->header("upgrade")) : others.end();
    if (other != others.end()) {
      co_await other->second(connection.transport);
    } else if (upgrade) {
      co_await serve_websocket(connection, std::move(upgrade));
    }
  } catch (...) {
    transport.abort();
    throw;
  }
  transport.finish(site.options.silence);
}

}  // namespace

void Site::log_refusal(std::string_view setting, const std::string& address, Time now) {
  constexpr std::chrono::seconds interval{10};
  if (now < last_refusal_logged.load() + interval) return;
  last_refusal_logged = now;
  telemetry::log(Level::warning, "too many connections",
                 {{"setting", std::string{setting}}, {"address", address}});
}

class Server::Listener {
 public:
  Listener(runtime::Runtime& runtime, Options options, Handlers handlers)
      : site_{std::move(options), std::move(handlers)}, strand_{runtime} {
    if (!options_.tls_key.empty() && options_.tls_certificate.empty()) {
      throw std::runtime_error{"tls.key is set, but tls.certificate isn't."};
    }
    load_tls();
    listen_on(acceptor_, options_.host, options_.port);
    port = acceptor_.local_endpoint().port();

    const auto descriptors = usable_descriptors();
    const auto spare = std::min(spare_connections, (descriptors + 7) / 8);
    most_ = std::min(options_.connections, descriptors - spare);
    most_with_spare_ = most_ + spare;
    if (most_ < options_.connections) {
      telemetry::log(Level::info, "the file descriptor limit caps connections",
                     {{"connections", most_}});
    }
  }

  void load_tls() {
    if (options_.tls_certificate.empty()) return;
    auto loaded = load_certificate(options_.tls_certificate, options_.tls_key);
    const std::lock_guard lock{mutex_};
    tls_ = std::move(loaded);
  }

  [[nodiscard]] bool has_tls() const { return !options_.tls_certificate.empty(); }

  void start() { strand_.spawn(accept()); }

  void stop() {
    site_.stopping = true;
    runtime::launch(strand_, stop_accepting()).wait();
    std::unique_lock lock{mutex_};
    const auto on_each = [&](void (*act)(Transport&)) {
      for (const auto& transport : transports_)
        transport->strand().post([transport, act] { act(*transport); });
    };
    on_each([](Transport& transport) {
      if (const auto on_stop = transport.on_stop) on_stop();
    });
    if (all_gone_.wait_for(lock, stop_time, [this] { return transports_.empty(); })) return;
    on_each([](Transport& transport) { transport.abort(); });
  }

  unsigned port = 0;

 private:
  Async<Nothing> stop_accepting() {
    acceptor_.close();
    co_return Nothing{};
  }

  Async<> accept() {
    bool failing = false;
    acceptor_.non_blocking(true);
    for (unsigned count = 0; acceptor_.is_open(); ++count) {
      runtime::Strand strand{strand_.runtime()};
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
        take(std::move(strand), std::move(socket), unmapped(peer.address()));
      } else {
        if (!failing) telemetry::log(Level::error, "can't accept", {{"cause", error.message()}});
        // Out of descriptors, the same connection would fail again at once.
        co_await runtime::pause(strand_, accept_pause);
      }
      failing = error.failed();
    }
  }

  void take(runtime::Strand strand, tcp::socket socket, const Ip& peer) {
    const auto address = address_of(peer);
    const auto requesters = site_.requesters.of(address);
    const auto turn_away = [&](std::string_view setting) {
      telemetry::count_refusal("too_many_connections");
      site_.log_refusal(setting, address, strand.now());
    };
    if (requesters >= spare_for_one_address &&
        site_.is_over((requesters - spare_for_one_address) / requesters_for_each_socket + 1)) {
      return turn_away("limits.connections_per_address");
    }
    std::unique_lock lock{mutex_};
    if (transports_.size() >= most_with_spare_) return turn_away("limits.connections");

    const auto transport = std::make_shared<Transport>(std::move(strand), std::move(socket), tls_);
    transport->on_closed = [this, transport] { forget(transport); };
    if (!site_.trust.is_proxy(peer)) transport->counted = site_.requesters.add(address);
    Connection connection{site_, transport, peer, transports_.size() >= most_};
    transports_.insert(transport);
    telemetry::set(telemetry::Gauge::connections, transports_.size());
    lock.unlock();
    transport->strand().spawn(serve_connection(std::move(connection)));
  }

  void forget(const std::shared_ptr<Transport>& transport) {
    const std::lock_guard lock{mutex_};
    transports_.erase(transport);
    telemetry::set(telemetry::Gauge::connections, transports_.size());
    if (transports_.empty()) all_gone_.notify_all();
  }

  Site site_;
  const Options& options_ = site_.options;
  runtime::Strand strand_;
  tcp::acceptor acceptor_{strand_.executor()};
  std::size_t most_ = 0;
  std::size_t most_with_spare_ = 0;

  std::mutex mutex_;
  TlsContext tls_;
  std::unordered_set<std::shared_ptr<Transport>> transports_;
  std::condition_variable all_gone_;
};

Server::Server(runtime::Runtime& runtime, Options options, Handlers handlers)
    : listener_{std::make_unique<Listener>(runtime, std::move(options), std::move(handlers))} {}

Server::~Server() = default;

unsigned Server::port() const { return listener_->port; }
bool Server::has_tls() const { return listener_->has_tls(); }
void Server::start() { listener_->start(); }
void Server::reload_certificate() { listener_->load_tls(); }
void Server::stop() { listener_->stop(); }

}  // namespace plaza::net

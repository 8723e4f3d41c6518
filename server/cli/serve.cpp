#include <csignal>
#include <cstdio>

#include <fmt/core.h>

#include "api/api.hpp"
#include "cli/commands.hpp"
#include "cli/setting_flags.hpp"
#include "cli/strollers.hpp"
#include "cli/surroundings.hpp"
#include "cluster/node.hpp"
#include "host/host.hpp"
#include "net/server.hpp"
#include "store/open.hpp"
#include "telemetry/log.hpp"

namespace plaza::cli {
namespace {

using telemetry::Level;

/// Holds these signals back from all threads made after it, for wait() to take them in peace.
class Signals {
 public:
  Signals() {
    sigemptyset(&set_);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      // A shell starts background jobs with SIGINT ignored.
      std::signal(signal, SIG_DFL);
      sigaddset(&set_, signal);
    }
    pthread_sigmask(SIG_BLOCK, &set_, nullptr);
    std::signal(SIGPIPE, SIG_IGN);
  }

  [[nodiscard]] int wait() const {
    int signal = 0;
    sigwait(&set_, &signal);
    return signal;
  }

 private:
  sigset_t set_{};
};

/// Gives the settings that default to something on this machine their values.
void fill_in(settings::Settings& settings, store::Store& store) {
  if (settings.paths.web.empty()) settings.paths.web = shipped("web");
  if (settings.paths.town.empty()) settings.paths.town = shipped("town");
  if (settings.io_threads == 0) settings.io_threads = usable_cores();
  if (settings.search_threads == 0) settings.search_threads = usable_cores() + 1;
  if (settings.auth.admin_token.empty() && store::postgres_url(settings.database)) {
    const auto token = store.secret(store::admin_token_secret, auth::random_secret());
    if (!token) throw BadInput{token.error().message};
    settings.auth.admin_token = *token;
  } else if (settings.auth.admin_token.empty()) {
    const auto token = auth::admin_token(settings.paths.data);
    if (!token) throw BadInput{token.error()};
    settings.auth.admin_token = *token;
  } else if (settings.auth.admin_token.size() < 16) {
    telemetry::log(Level::warning, "auth.admin_token is short enough to be guessed");
  }
}

void print_addresses(const settings::Settings& settings, const net::Server& server) {
  const auto url = [&](const std::string& host) {
    const bool ipv6 = host.find(':') != std::string::npos;
    return fmt::format("{}://{}:{}", server.has_tls() ? "https" : "http",
                       ipv6 ? '[' + host + ']' : host, server.port());
  };
  fmt::print("listening on {}\n", url(settings.host));
  if (settings.host == "0.0.0.0" || settings.host == "::") {
    for (const auto& address : network_addresses()) {
      fmt::print("on a phone in this network, open {}\n", url(address));
    }
  }
  std::fflush(stdout);
}

void reload_certificate(net::Server& server) {
  if (!server.has_tls()) return;
  try {
    server.reload_certificate();
    telemetry::log(Level::info, "certificate reloaded");
  } catch (const std::runtime_error& error) {
    telemetry::log(Level::error, "certificate not reloaded, so the old one stays",
                   {{"cause", error.what()}});
  }
}

/// Null unless this is to be a node of a cluster.
std::unique_ptr<cluster::Claims> open_claims(const settings::Settings& settings) {
  if (settings.cluster.secret.empty()) return nullptr;
  const auto url = store::postgres_url(settings.database);
  if (!url) throw BadInput{"cluster.secret is set, so give --database postgresql://… as well."};
  return std::make_unique<cluster::Claims>(*url);
}

std::unique_ptr<store::Store> open_alone(const settings::Settings& settings) {
  auto store = store::open_store(settings.paths.data, settings.database);
  if (!store) throw BadInput{store.error().message};
  return std::move(*store);
}

cluster::Address node_address(const settings::Settings& settings, const net::Server& server) {
  auto host = settings.host;
  if (host == "0.0.0.0" || host == "::") {
    const auto addresses = network_addresses();
    host = addresses.empty() ? "localhost" : addresses.front();
  }
  return cluster::advertised(settings.cluster.advertise, {host, server.port(), server.has_tls()});
}

host::Async<> keep_outcome(host::Async<host::Outcome<>> step, host::Outcome<>& outcome) {
  outcome = co_await std::move(step);
}

void serve(const settings::Settings& settings, std::unique_ptr<store::Store> store,
           cluster::Claims* claims, const Signals& signals, int bots) {
  host::Loop loop;
  host::Host host{loop, settings, std::move(store)};
  const auto routes = api::make_handler(host);
  std::optional<cluster::Node> node;
  if (claims != nullptr) node.emplace(host, *claims, routes);
  net::Server server{host, node ? node->handler() : routes,
                     node ? node->peer_handler() : net::PeerHandler{}};
  const auto address = node ? node_address(settings, server) : cluster::Address{};
  Strollers strollers{host};
  const auto running = loop.start(settings.io_threads);
  auto& lobby = host.services().lobby;

  host::Outcome<> opened;
  lobby.block_on(keep_outcome(host.start(), opened));
  if (opened) server.start();
  if (opened && node) lobby.block_on(keep_outcome(node->start(address), opened));
  if (opened) {
    lobby.block_on(strollers.start(bots));
    print_addresses(settings, server);
    while (signals.wait() == SIGHUP) reload_certificate(server);
    telemetry::log(Level::info, "stopping");
  }
  lobby.block_on(host.stop());
  if (node) lobby.block_on(node->stop());
  server.stop();
  if (!opened) throw BadInput{opened.error().message};
}

class ServeCommand final : public Command {
 public:
  ServeCommand() { flags_.add_serve_flags(); }

  std::string name() const override { return "serve"; }
  std::string summary() const override { return "Host rooms, and the pages to visit them with"; }
  std::vector<Option> options() override {
    return flags_.after({{"--bots", "Let so many bots stroll in the default room", &bots_, "N"}});
  }

  Exit run() override {
    if (bots_ < 0) throw BadInput{fmt::format("--bots takes 0 or more, not {}.", bots_)};
    auto settings = flags_.load();
    if (bots_ > 0 && !settings.cluster.secret.empty()) {
      throw BadInput{"--bots is for one machine. To fill a cluster, use plaza load."};
    }
    const Signals signals;
    const telemetry::Logging logging{static_cast<Level>(settings.log_level),
                                     settings.log_format == settings::LogFormat::json};
    try {
      const auto claims = open_claims(settings);
      auto store = claims ? claims->take_store() : open_alone(settings);
      fill_in(settings, *store);
      serve(settings, std::move(store), claims.get(), signals, bots_);
    } catch (const std::runtime_error& error) {
      throw BadInput{error.what()};
    }
    return Exit::done;
  }

 private:
  SettingFlags flags_;
  int bots_ = 0;
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<ServeCommand>(); }

}  // namespace plaza::cli

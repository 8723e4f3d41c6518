#include <csignal>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/setting_flags.hpp"
#include "net/probe.hpp"

namespace plaza::cli {
namespace {

class HealthCommand final : public Command {
 public:
  HealthCommand() {
    flags_.shorthand("--host", "listen.host", "HOST");
    flags_.shorthand("--port", "listen.port", "N");
  }

  std::string name() const override { return "health"; }
  std::string summary() const override {
    return "Ask the server with these settings if it is ready";
  }
  std::vector<Option> options() override { return flags_.after({}); }

  Exit run() override {
    const auto settings = flags_.load();
    if (settings.port == 0) throw BadInput{"listen.port is 0. Give the server's port with --port."};
    std::signal(SIGPIPE, SIG_IGN);
    const auto status = net::status_of({.host = settings.host,
                                        .port = settings.port,
                                        .tls = !settings.tls_certificate.empty(),
                                        .path = "/readyz"});
    if (status == 200) {
      fmt::print("ready\n");
      return Exit::done;
    }
    fmt::print(stderr, "The server on {} port {} isn't ready: {}.\n", settings.host, settings.port,
               status ? fmt::format("it answers with status {}", *status) : status.error());
    return Exit::failed;
  }

 private:
  SettingFlags flags_;
};

}  // namespace

std::unique_ptr<Command> health_command() { return std::make_unique<HealthCommand>(); }

}  // namespace plaza::cli

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/setting_flags.hpp"
#include "identity/secrets.hpp"
#include "store/open.hpp"

namespace plaza::cli {
namespace {

std::string stored_admin_token(const std::filesystem::path& data) {
  const auto file = identity::admin_token_file(data);
  std::error_code unreadable;
  const bool is_new = !exists(file, unreadable);
  const auto token = identity::admin_token(data);
  if (!token) throw BadInput{token.error()};
  if (is_new) {
    fmt::print(stderr, "Made a new token in {}. If your server has another --data, give that.\n",
               absolute(file).string());
  }
  return *token;
}

std::string admin_token_of(const settings::Settings& settings) {
  if (!settings.auth.admin_token.empty()) return settings.auth.admin_token;
  const auto url = store::postgres_url(settings.database);
  if (!url) return stored_admin_token(settings.paths.data);
  const auto token = store::visit_store(*url).and_then([](const auto& opened) {
    return opened->secret(store::admin_token_secret, identity::random_secret());
  });
  if (!token) throw BadInput{token.error().message};
  return *token;
}

class AdminTokenCommand final : public Command {
 public:
  AdminTokenCommand() { flags_.add_store_flags(); }

  std::string name() const override { return "admin-token"; }
  std::string summary() const override { return "Print the admin's token"; }
  std::vector<Option> options() override { return flags_.after({}); }

  Exit run() override {
    fmt::print("{}\n", admin_token_of(flags_.load()));
    return Exit::done;
  }

 private:
  SettingFlags flags_;
};

}  // namespace

std::unique_ptr<Command> admin_token_command() { return std::make_unique<AdminTokenCommand>(); }

}  // namespace plaza::cli

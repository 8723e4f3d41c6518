#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/setting_flags.hpp"
#include "identity/secrets.hpp"
#include "store/open.hpp"

namespace plaza::cli {
namespace {

std::optional<std::string> admin_token_in(const std::filesystem::path& folder) {
  std::error_code unreadable;
  if (!exists(identity::admin_token_file(folder), unreadable)) return std::nullopt;
  auto token = identity::admin_token(folder);
  if (!token) throw BadInput{token.error()};
  return std::move(*token);
}

class MoveCommand final : public Command {
 public:
  MoveCommand() { flags_.add_store_flags(); }

  std::string name() const override { return "move"; }
  std::string summary() const override { return "Copy a SQLite world into PostgreSQL"; }
  std::vector<Option> options() override {
    return flags_.after({{.name = "FROM",
                          .help = "A data folder, a backup or a SQLite file; else --data",
                          .value = &from_}});
  }

  Exit run() override {
    const auto settings = flags_.load();
    const auto url = store::postgres_url(settings.database);
    if (!url) throw BadInput{"Say where to, with --database postgresql://…"};
    const auto from = from_.empty() ? settings.paths.data : std::filesystem::path{from_};
    std::error_code unreadable;
    const auto token = admin_token_in(is_directory(from, unreadable) ? from : settings.paths.data);
    const auto rows = store::move_store(from, *url, token);
    if (!rows) throw BadInput{rows.error().message};
    fmt::print("Copied {} rows into PostgreSQL. {} is no longer needed.\n", *rows, from.string());
    return Exit::done;
  }

 private:
  SettingFlags flags_;
  std::string from_;
};

}  // namespace

std::unique_ptr<Command> move_command() { return std::make_unique<MoveCommand>(); }

}  // namespace plaza::cli

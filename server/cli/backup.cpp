#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/setting_flags.hpp"
#include "disk/private_files.hpp"
#include "identity/secrets.hpp"
#include "store/open.hpp"

namespace plaza::cli {
namespace {

namespace fs = std::filesystem;

/// What the file with the admin token holds, or would hold. Nothing where no token was made.
std::optional<std::string> admin_token_text(const settings::Settings& settings) {
  const auto url = store::postgres_url(settings.database);
  if (!url) {
    return disk::read_small(identity::admin_token_file(settings.paths.data),
                            identity::longest_admin_token_file);
  }
  const auto token = store::stored_admin_token(*url);
  if (!token) throw BadInput{token.error().message};
  return *token;
}

/// The database comes last, so that a folder which has one is a whole backup.
void copy_data(const settings::Settings& settings, const fs::path& folder) {
  const auto token = admin_token_text(settings);
  disk::make_private_folder(folder);
  if (token) disk::write_once(identity::admin_token_file(folder), *token);
  const auto copied = store::copy_store(settings.paths.data, settings.database, folder);
  if (!copied) throw BadInput{copied.error().message};
}

class BackupCommand final : public Command {
 public:
  BackupCommand() { flags_.add_store_flags(); }

  std::string name() const override { return "backup"; }
  std::string summary() const override { return "Copy a server's data, even while it runs"; }
  std::vector<Option> options() override {
    return flags_.after({{.name = "FOLDER",
                          .help = "A new or empty folder. To restore, serve with it as --data",
                          .value = &folder_,
                          .required = true}});
  }

  Exit run() override {
    const auto settings = flags_.load();
    if (folder_.empty()) throw BadInput{"Name a folder for the backup."};
    std::error_code error;
    const bool existed = fs::exists(folder_, error);
    if (existed && !(fs::is_directory(folder_, error) && fs::is_empty(folder_, error))) {
      throw BadInput{folder_ + " is in use, and a backup replaces nothing. Name a new folder."};
    }
    try {
      copy_data(settings, folder_);
    } catch (const std::runtime_error& failure) {
      fs::remove(identity::admin_token_file(folder_), error);
      if (!existed && fs::is_directory(folder_, error)) fs::remove(folder_, error);
      throw BadInput{failure.what()};
    }
    fmt::print("Backed up to {}\n", folder_);
    return Exit::done;
  }

 private:
  SettingFlags flags_;
  std::string folder_;
};

}  // namespace

std::unique_ptr<Command> backup_command() { return std::make_unique<BackupCommand>(); }

}  // namespace plaza::cli

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/setting_flags.hpp"
#include "protocol/json_writer.hpp"
#include "settings/table.hpp"

namespace plaza::cli {
namespace {

void print_setting(std::string_view prefix, const settings::Setting& setting,
                   const settings::Given& given) {
  const bool hidden = setting.secret && !given.text.empty();
  const auto value = hidden        ? "(hidden)"
                     : given.items ? protocol::to_json(*given.items)
                                   : protocol::to_json(given.text);
  fmt::print("{:<52} # {}\n", fmt::format("{}{} = {}", prefix, setting.key, value), given.origin);
}

void print_reference() {
  fmt::print("| key | default | for one room | meaning |\n| --- | --- | --- | --- |\n");
  for (const auto& setting : settings::table()) {
    constexpr std::array reaches{"", "yes", "yes, and by its map"};
    const auto fallback = setting.fallback.empty() ? "" : fmt::format("`{}`", setting.fallback);
    fmt::print("| `{}` | {} | {} | {}{} |\n", setting.key, fallback,
               reaches.at(static_cast<std::size_t>(setting.reach)), setting.help,
               setting.secret ? ". A secret" : "");
  }
}

class ConfigCommand final : public Command {
 public:
  ConfigCommand() { flags_.add_serve_flags(); }

  std::string name() const override { return "config"; }
  std::string summary() const override { return "Print the settings in force, with their origins"; }
  std::vector<Option> options() override {
    return flags_.after({{"--reference", "Explain every setting, as a table", &reference_}});
  }

  Exit run() override {
    if (reference_) {
      print_reference();
      return Exit::done;
    }
    const auto settings = flags_.load();
    for (const auto& setting : settings::table()) {
      print_setting("", setting, settings.given.find(setting.key)->second);
    }
    for (const auto& [room, own] : settings.given_by_room) {
      for (const auto& [key, given] : own) {
        print_setting(fmt::format("rooms.{}.", room), *settings::find_setting(key), given);
      }
    }
    return Exit::done;
  }

 private:
  SettingFlags flags_;
  bool reference_ = false;
};

}  // namespace

std::unique_ptr<Command> config_command() { return std::make_unique<ConfigCommand>(); }

}  // namespace plaza::cli

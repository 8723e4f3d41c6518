#pragma once

// The JSON bodies that routes take. Each reader says which field is wrong, and why.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/outcome.hpp"
#include "protocol/requests.hpp"
#include "store/records.hpp"

namespace plaza::api {

struct Proclamation {
  std::string text;
  std::optional<std::string> room;

  static void fields(auto& self, auto&& field) {
    field("text", self.text, protocol::check_text);
    field("room", self.room);
  }
};

/// As text, whatever their type in JSON. Null takes a value back.
using SettingChanges = std::map<std::string, std::optional<std::string>>;

[[nodiscard]] host::Outcome<std::vector<protocol::TileEdit>> read_edits(std::string_view body);
[[nodiscard]] host::Outcome<SettingChanges> read_settings(std::string_view body);
[[nodiscard]] host::Outcome<store::Upload> read_upload(std::string_view body);
[[nodiscard]] host::Outcome<protocol::Measure> read_measure(std::string_view body);
[[nodiscard]] host::Outcome<protocol::Role> read_role(std::string_view body);
[[nodiscard]] host::Outcome<Proclamation> read_announcement(std::string_view body);

}  // namespace plaza::api

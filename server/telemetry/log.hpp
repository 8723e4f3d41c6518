#pragma once

// Structured lines on standard error. A value can't break out of its field, whoever chose it.

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace plaza::telemetry {

enum class Level { debug, info, warning, error };

struct Field {
  Field(std::string_view key, std::string_view text) : name{key}, value{text} {}
  Field(std::string_view key, std::integral auto number)
      : name{key}, value{std::to_string(number)}, is_number{true} {}

  std::string_view name;
  std::string value;
  bool is_number = false;
};

/// While one exists, lines are written, by a thread that nobody waits for. Make it before any
/// thread that logs.
class Logging {
 public:
  Logging(Level least, bool as_json);
  Logging(const Logging&) = delete;
  Logging& operator=(const Logging&) = delete;
  ~Logging();
};

void log(Level level, std::string_view message, std::initializer_list<Field> fields = {});

}  // namespace plaza::telemetry

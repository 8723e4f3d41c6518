#include "telemetry/log.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "core/text.hpp"

namespace plaza::telemetry {
namespace {

/// When nobody reads standard error, the oldest lines beyond these are dropped.
constexpr std::size_t waiting_lines = 2048;

struct Output {
  std::shared_ptr<spdlog::details::thread_pool> writer;
  std::shared_ptr<spdlog::async_logger> logger;
  bool as_json = false;
};
Output output;

spdlog::level::level_enum spdlog_level(Level level) {
  using namespace spdlog::level;
  return std::array{debug, info, warn, err}.at(static_cast<std::size_t>(level));
}

bool is_bare_word(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return c > ' ' && c <= '~' && c != '"' && c != '=' && c != '\\';
  });
}

}  // namespace

Logging::Logging(Level least, bool as_json) {
  output.as_json = as_json;
  output.writer = std::make_shared<spdlog::details::thread_pool>(waiting_lines, 1);
  output.logger = std::make_shared<spdlog::async_logger>(
      "plaza", std::make_shared<spdlog::sinks::stderr_sink_mt>(), output.writer,
      spdlog::async_overflow_policy::overrun_oldest);
  output.logger->set_level(spdlog_level(least));
  output.logger->set_pattern(
      as_json ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l",%v})" : "%Y-%m-%dT%T.%eZ %-7l %v",
      spdlog::pattern_time_type::utc);
}

Logging::~Logging() { output = {}; }

void log(Level level, std::string_view message, std::initializer_list<Field> fields) {
  if (!output.logger || !output.logger->should_log(spdlog_level(level))) return;
  auto line = output.as_json ? "\"message\":" + json_string(message) : std::string{message};
  for (const auto& [name, value, is_number] : fields) {
    line += output.as_json ? ',' + json_string(name) + ':' : ' ' + std::string{name} + '=';
    const bool bare = is_number || (!output.as_json && is_bare_word(value));
    line += bare ? value : json_string(value);
  }
  output.logger->log(spdlog_level(level), spdlog::string_view_t{line});
}

}  // namespace plaza::telemetry

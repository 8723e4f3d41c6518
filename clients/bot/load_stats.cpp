#include "bot/load_stats.hpp"

#include <cstdlib>

namespace plaza::bot {

std::optional<Usage> fetch_usage(const Endpoint& endpoint) {
  const auto metrics = fetch(endpoint, "metrics");
  if (!metrics) return std::nullopt;
  const auto value = [&](std::string_view line_start) {
    const auto found = metrics->find(line_start);
    if (found == std::string::npos) return 0.0;
    return std::strtod(metrics->c_str() + found + line_start.size(), nullptr);
  };
  return Usage{value("\nprocess_cpu_seconds_total "), value("\nprocess_resident_memory_bytes ")};
}

void LoadStats::add_fault(const std::string& fault) {
  constexpr std::uint64_t most_told = 10;
  if (++faults <= most_told) first_faults.push_back(fault);
}

bool LoadStats::settled() const {
  return answered + abandoned == clicks && delivered >= expected.value_or(0);
}

}  // namespace plaza::bot

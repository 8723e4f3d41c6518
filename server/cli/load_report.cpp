#include "cli/load_report.hpp"

#include <fmt/core.h>

#include "protocol/json_writer.hpp"

namespace plaza::cli {
namespace {

struct LatenciesJson {
  const bot::LatencyHistogram& latencies;

  static void fields(const LatenciesJson& self, auto&& field) {
    field("count", self.latencies.count());
    field("p50", self.latencies.quantile(0.5));
    field("p99", self.latencies.quantile(0.99));
    field("max", self.latencies.quantile(1));
  }
};

/// Nothing where the server didn't tell, or was restarted in between.
std::optional<double> server_cpu_seconds(const bot::LoadStats& stats) {
  if (!stats.joined || !stats.last) return std::nullopt;
  const double seconds = stats.last->cpu_seconds - stats.joined->cpu_seconds;
  return seconds > 0 ? std::optional{seconds} : std::nullopt;
}

void print_latencies(std::string_view label, const bot::LatencyHistogram& latencies) {
  if (latencies.count() == 0) return;
  fmt::print("{:<18}{:>10}{:>10.2f}{:>10.2f}{:>10.2f}\n", label, latencies.count(),
             latencies.quantile(0.5), latencies.quantile(0.99), latencies.quantile(1));
}

/// The setting that stands in the way, where an error points to one.
std::string_view advice_on(std::string_view error) {
  if (error.ends_with("room_full")) return " (see the server's limits.room_players)";
  if (error == "rate_limited") return " (see the server's limits.moves_per_second)";
  if (error.ends_with("429") || error.ends_with("rate_limited")) {
    return " (limits.connections_per_address=0 lifts the limits by address)";
  }
  return "";
}

}  // namespace

std::string load_progress(bot::Stage stage, const bot::LoadPlan& plan,
                          const bot::LoadStats& stats) {
  if (stage == bot::Stage::joining) {
    return fmt::format("{} of {} have joined", stats.playing, plan.players);
  }
  return fmt::format("{:.0f}/{:g} s, {} playing, {} walks, p99 {:.1f} ms, to others {:.1f} ms",
                     stats.seconds, plan.seconds, stats.playing, stats.delivered,
                     stats.to_clicker.quantile(0.99), stats.to_others.quantile(0.99));
}

void print_load_table(const bot::LoadPlan& plan, const bot::LoadStats& stats) {
  fmt::print("players    {} of {} in {} {}, joined in {:.2f} s\n", stats.playing, plan.players,
             stats.rooms, stats.rooms == 1 ? "room" : "rooms", stats.join_seconds);
  fmt::print("clicks     {} in {:.1f} s, {} answered\n", stats.clicks, stats.seconds,
             stats.answered);
  fmt::print("walks      {} delivered{}\n", stats.delivered,
             stats.expected ? fmt::format(" of {} expected", *stats.expected) : "");
  fmt::print("verified   {} walks, {} faults\n", stats.walks_verified, stats.faults);
  for (const auto& fault : stats.first_faults) fmt::print("fault      {}\n", fault);
  if (stats.resumed_as_other > 0)
    fmt::print("twins      {} came back as someone else\n", stats.resumed_as_other);
  if (stats.errors.empty()) fmt::print("errors     none\n");
  for (const auto& [error, count] : stats.errors) {
    fmt::print("error      {} × {}{}\n", count, error, advice_on(error));
  }
  if (stats.seconds == 0) return;

  const double received = static_cast<double>(stats.received_bytes) / plan.players / stats.seconds;
  fmt::print("received   {:.1f} kB/s a player\n", received / 1e3);
  if (const auto cpu = server_cpu_seconds(stats)) {
    fmt::print("server     {:.1f}% of a core, {:.1f} MiB resident\n", 100 * *cpu / stats.seconds,
               stats.last->resident_bytes / (1 << 20));
  }
  fmt::print("generator  {:.1f}% of a core\n", 100 * stats.own_cpu_seconds / stats.seconds);
  if (stats.clicks + stats.to_return.count() == 0) return;

  fmt::print("\n{:<18}{:>10}{:>10}{:>10}{:>10}\n", "milliseconds", "count", "p50", "p99", "max");
  print_latencies("click to answer", stats.to_clicker);
  print_latencies("click to others", stats.to_others);
  print_latencies("loss to welcome", stats.to_return);
  print_latencies("generator's lag", stats.click_lag);
}

void print_load_json(const bot::LoadPlan& plan, const bot::LoadStats& stats) {
  std::string json;
  protocol::ObjectWriter field{json};
  field("players", plan.players);
  field("playing", stats.playing);
  field("rooms", stats.rooms);
  field("join_seconds", stats.join_seconds);
  field("seconds", stats.seconds);
  field("clicks", stats.clicks);
  field("answered", stats.answered);
  field("abandoned", stats.abandoned);
  field("delivered", stats.delivered);
  field("expected", stats.expected);
  field("received_bytes", stats.received_bytes);
  field("to_clicker_ms", LatenciesJson{stats.to_clicker});
  field("to_others_ms", LatenciesJson{stats.to_others});
  field("to_return_ms", LatenciesJson{stats.to_return});
  field("generator_lag_ms", LatenciesJson{stats.click_lag});
  field("twins", stats.resumed_as_other);
  field("errors", stats.errors);
  field("walks_verified", stats.walks_verified);
  field("faults", stats.faults);
  field("first_faults", stats.first_faults);
  field("generator_cpu_seconds", stats.own_cpu_seconds);
  field("server_cpu_seconds", server_cpu_seconds(stats));
  if (stats.empty) field("server_bytes_before", stats.empty->resident_bytes);
  if (stats.last) field("server_bytes_after", stats.last->resident_bytes);
  field.close();
  fmt::print("{}\n", json);
}

}  // namespace plaza::cli

#include "cli/load_report.hpp"

#include <fmt/core.h>

#include "protocol/json_writer.hpp"

namespace plaza::cli {
namespace {

struct LatenciesJson {
  const bot::Latencies& latencies;

  static void fields(const LatenciesJson& self, auto&& field) {
    field("count", self.latencies.count());
    field("p50", self.latencies.quantile(0.5));
    field("p99", self.latencies.quantile(0.99));
    field("max", self.latencies.quantile(1));
  }
};

/// Nothing where the server didn't tell, or was restarted in between.
std::optional<double> server_cpu_seconds(const bot::Tally& tally) {
  if (!tally.joined || !tally.last) return std::nullopt;
  const double seconds = tally.last->cpu_seconds - tally.joined->cpu_seconds;
  return seconds > 0 ? std::optional{seconds} : std::nullopt;
}

void print_latencies(std::string_view label, const bot::Latencies& latencies) {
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

std::string load_progress(bot::Stage stage, const bot::Plan& plan, const bot::Tally& tally) {
  if (stage == bot::Stage::joining) {
    return fmt::format("{} of {} have joined", tally.playing, plan.players);
  }
  return fmt::format("{:.0f}/{:g} s, {} playing, {} walks, p99 {:.1f} ms, to others {:.1f} ms",
                     tally.seconds, plan.seconds, tally.playing, tally.delivered,
                     tally.to_clicker.quantile(0.99), tally.to_others.quantile(0.99));
}

void print_load_table(const bot::Plan& plan, const bot::Tally& tally) {
  fmt::print("players    {} of {} in {} {}, joined in {:.2f} s\n", tally.playing, plan.players,
             tally.rooms, tally.rooms == 1 ? "room" : "rooms", tally.join_seconds);
  fmt::print("clicks     {} in {:.1f} s, {} answered\n", tally.clicks, tally.seconds,
             tally.answered);
  fmt::print("walks      {} delivered{}\n", tally.delivered,
             tally.expected ? fmt::format(" of {} expected", *tally.expected) : "");
  fmt::print("verified   {} walks, {} faults\n", tally.walks_verified, tally.faults);
  for (const auto& fault : tally.first_faults) fmt::print("fault      {}\n", fault);
  if (tally.twins > 0) fmt::print("twins      {} came back as someone else\n", tally.twins);
  if (tally.errors.empty()) fmt::print("errors     none\n");
  for (const auto& [error, count] : tally.errors) {
    fmt::print("error      {} × {}{}\n", count, error, advice_on(error));
  }
  if (tally.seconds == 0) return;

  const double received = static_cast<double>(tally.received_bytes) / plan.players / tally.seconds;
  fmt::print("received   {:.1f} kB/s a player\n", received / 1e3);
  if (const auto cpu = server_cpu_seconds(tally)) {
    fmt::print("server     {:.1f}% of a core, {:.1f} MiB resident\n", 100 * *cpu / tally.seconds,
               tally.last->resident_bytes / (1 << 20));
  }
  fmt::print("generator  {:.1f}% of a core\n", 100 * tally.own_cpu_seconds / tally.seconds);
  if (tally.clicks + tally.to_return.count() == 0) return;

  fmt::print("\n{:<18}{:>10}{:>10}{:>10}{:>10}\n", "milliseconds", "count", "p50", "p99", "max");
  print_latencies("click to answer", tally.to_clicker);
  print_latencies("click to others", tally.to_others);
  print_latencies("loss to welcome", tally.to_return);
  print_latencies("generator's lag", tally.click_lag);
}

void print_load_json(const bot::Plan& plan, const bot::Tally& tally) {
  std::string json;
  protocol::ObjectWriter field{json};
  field("players", plan.players);
  field("playing", tally.playing);
  field("rooms", tally.rooms);
  field("join_seconds", tally.join_seconds);
  field("seconds", tally.seconds);
  field("clicks", tally.clicks);
  field("answered", tally.answered);
  field("abandoned", tally.abandoned);
  field("delivered", tally.delivered);
  field("expected", tally.expected);
  field("received_bytes", tally.received_bytes);
  field("to_clicker_ms", LatenciesJson{tally.to_clicker});
  field("to_others_ms", LatenciesJson{tally.to_others});
  field("to_return_ms", LatenciesJson{tally.to_return});
  field("generator_lag_ms", LatenciesJson{tally.click_lag});
  field("twins", tally.twins);
  field("errors", tally.errors);
  field("walks_verified", tally.walks_verified);
  field("faults", tally.faults);
  field("first_faults", tally.first_faults);
  field("generator_cpu_seconds", tally.own_cpu_seconds);
  field("server_cpu_seconds", server_cpu_seconds(tally));
  if (tally.empty) field("server_bytes_before", tally.empty->resident_bytes);
  if (tally.last) field("server_bytes_after", tally.last->resident_bytes);
  field.close();
  fmt::print("{}\n", json);
}

}  // namespace plaza::cli

#include <array>
#include <cmath>
#include <stdexcept>

#include <fmt/core.h>

#include "tests/bench/search/boost_baseline.hpp"
#include "tests/bench/search/street_town.hpp"
#include "tests/bench/search/suites.hpp"
#include "tests/bench/search/workloads.hpp"
#include "tests/support/generated_grids.hpp"

namespace plaza::bench {
namespace {

double boost_micros(const nav::Grid& grid, const Rows& rows) {
  BoostBaseline baseline{grid};
  const auto start = cli::thread_time();
  for (const auto& row : rows) {
    if (std::abs(baseline.find(row.from, row.to).cost - row.length) > cli::cost_tolerance) {
      throw std::runtime_error{fmt::format("Boost.Graph got line {} wrong", row.line)};
    }
  }
  return (cli::thread_time() - start).count() / static_cast<double>(rows.size());
}

void compare_with_boost(std::string_view title, const std::vector<Workload>& workloads) {
  print_heading(title, {"map", "Boost.Graph µs", "`auto` µs", "`auto`", "no tables", "`astar`",
                        "`hierarchy`", "its mean excess", "its worst"});
  std::array<double, 4> log_sums{};
  for (const auto& [name, grid, rows] : workloads) {
    const double boost = boost_micros(grid, rows);
    const auto best = run_checked(nav::Snapshot{grid}, rows);
    const auto bare = run_checked(nav::Snapshot{grid, {.table_bytes = 0}}, rows);
    const auto astar = run_checked(nav::Snapshot{grid, {nav::Algorithm::astar}}, rows);
    const auto coarse = run_checked(nav::Snapshot{grid, {nav::Algorithm::hierarchy}}, rows);

    fmt::print("| {} | {:.0f} | {:.1f} |", name, boost, best.mean_time.count());
    auto* log_sum = log_sums.data();
    for (const auto* figures : {&best, &bare, &astar, &coarse}) {
      const double ratio = boost / figures->mean_time.count();
      fmt::print(" {:.{}f}× |", ratio, ratio < 100 ? 1 : 0);
      *log_sum++ += std::log(ratio);
    }
    fmt::print(" {:.2f}% | {:.1f}% |\n", 100 * std::max(coarse.mean_ratio - 1, 0.0),
               100 * std::max(coarse.worst_ratio - 1, 0.0));
  }
  fmt::print("| **geometric mean** | | |");
  for (const double log_sum : log_sums) {
    fmt::print(" **{:.1f}×** |", std::exp(log_sum / static_cast<double>(workloads.size())));
  }
  fmt::print(" | |\n");
}

/// Half short clicks, and half from anywhere to anywhere.
Workload generated(std::string name, const nav::Grid& grid) {
  Rows rows = random_rows(grid, 100, 14);
  std::ranges::copy(random_rows(grid, 100), std::back_inserter(rows));
  return {std::move(name), grid, std::move(rows)};
}

/// The time to block one tile.
cli::Micros edit_time(const nav::Snapshot& snapshot, const Rows& rows) {
  const auto start = cli::thread_time();
  for (const auto& row : rows) {
    [[maybe_unused]] const auto edited =
        snapshot.edited(std::array{nav::TileChange{row.to, nav::blocked}});
  }
  return (cli::thread_time() - start) / rows.size();
}

void print_growth(std::string_view family, const nav::Grid& grid) {
  const auto start = cli::thread_time();
  const auto snapshot = nav::Snapshot{grid}.prepared();
  const auto prepare_time = cli::thread_time() - start;

  const Rows far = random_rows(grid, 40);
  const double boost = boost_micros(grid, far);
  const double ours = run_checked(snapshot, far).mean_time.count();
  fmt::print("| {} {}² | {:.1f} | {:.1f} | {:.2f} | {:.1f} | {:.1f} | {:.0f} | {:.0f}× |\n", family,
             grid.width(), prepare_time.count() / 1e3,
             static_cast<double>(snapshot.table_bytes()) / 1e6,
             edit_time(snapshot, far).count() / 1e3,
             run_checked(snapshot, random_rows(grid, 1000, 14)).mean_time.count(), ours, boost,
             boost / ours);
}

}  // namespace

void run_corpus(const std::filesystem::path& folder, std::size_t most_rows) {
  compare_with_boost(folder.string(), read_workloads(folder, most_rows));
}

void run_families() {
  compare_with_boost("Generated, one factor", {generated("caves 256²", tests::caves(1, 256)),
                                               generated("houses 512²", tests::houses(2, 512, 512)),
                                               generated("rooms of 8", tests::rooms(3, 512, 8)),
                                               generated("rooms of 64", tests::rooms(4, 512, 64)),
                                               generated("maze of 1", tests::maze(5, 512, 1)),
                                               generated("maze of 32", tests::maze(6, 512, 32)),
                                               generated("rubble 20%", tests::rubble(7, 512, 20)),
                                               generated("rubble 35%", tests::rubble(8, 512, 35))});
  compare_with_boost("Generated, mixed factors", {generated("town 128²", tests::town(9, 128)),
                                                  generated("town 512²", tests::town(10, 512)),
                                                  generated("town 1024²", tests::town(11, 1024))});

  std::vector<Workload> towns;
  for (unsigned seed = 12; const int side : {96, 128, 160, 200, 256, 320, 400}) {
    towns.push_back(generated(fmt::format("streets {}²", side), street_town(seed++, side)));
  }
  compare_with_boost("Generated, small towns", towns);
}

void run_growth() {
  print_heading("Growth", {"map", "prepare ms", "tables MB", "edit ms", "near µs", "far µs",
                           "far, Boost.Graph µs", "ratio"});
  for (int side = 128; side <= 2048; side *= 2) print_growth("caves", tests::caves(1, side));
  for (int side = 128; side <= 2048; side *= 2) print_growth("town", tests::town(1, side));
}

}  // namespace plaza::bench

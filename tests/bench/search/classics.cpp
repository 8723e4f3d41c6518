#include <array>
#include <fstream>
#include <stdexcept>

#include <fmt/core.h>

#include "tests/bench/search/plot.hpp"
#include "tests/bench/search/resorted_list.hpp"
#include "tests/bench/search/suites.hpp"
#include "tests/support/generated_grids.hpp"

namespace plaza::bench {
namespace {

/// Milliseconds a step, when a search is played at 256 and at 128 steps a second.
constexpr std::array step_intervals{3.906, 7.813};

/// Maps of one size, all with as many rows.
std::vector<Workload> villages(int width, int height, unsigned count, int rows) {
  std::vector<Workload> workloads;
  for (unsigned seed = 1; seed <= count; ++seed) {
    const nav::Grid grid = tests::houses(seed, width, height);
    workloads.push_back({fmt::format("{}×{}", width, height), grid, random_rows(grid, rows)});
  }
  return workloads;
}

cli::BenchFigures run_all(const std::vector<Workload>& workloads, const nav::Method& method) {
  cli::BenchFigures all;
  const auto count = static_cast<double>(workloads.size());
  for (const auto& workload : workloads) {
    const auto figures = run_checked(nav::Snapshot{workload.grid, method}, workload.rows);
    all.queries += figures.queries;
    all.wrong.insert(all.wrong.end(), figures.wrong.begin(), figures.wrong.end());
    all.mean_time += figures.mean_time / count;
    all.mean_expanded += figures.mean_expanded / count;
    all.mean_peak_open += figures.mean_peak_open / count;
    all.mean_ratio += figures.mean_ratio / count;
    all.worst_ratio = std::max(all.worst_ratio, figures.worst_ratio);
  }
  return all;
}

double excess_percent(double ratio) { return 100 * std::max(ratio - 1, 0.0); }

using Sizes = std::vector<std::vector<Workload>>;

Panel compare_heuristics(const Sizes& sizes) {
  print_heading("Three heuristics", {"map", "heuristic", "µs", "expanded", "peak open",
                                     "s at 3.906 ms", "s at 7.813 ms", "optimal", "worst excess"});
  Panel panel{"Expansions, by heuristic"};
  for (const auto& workloads : sizes) {
    for (const auto name : nav::heuristic_names) {
      const auto figures = run_all(workloads, {nav::Algorithm::astar, *nav::heuristic_named(name)});
      const double wrong_share =
          static_cast<double>(figures.wrong.size()) / static_cast<double>(figures.queries);
      fmt::print("| {} | {} | {:.1f} | {:.0f} | {:.0f} | {:.2f} | {:.2f} | {:.0f}% | {:.1f}% |\n",
                 workloads[0].name, name, figures.mean_time.count(), figures.mean_expanded,
                 figures.mean_peak_open, figures.mean_expanded * step_intervals[0] / 1e3,
                 figures.mean_expanded * step_intervals[1] / 1e3, 100 * (1 - wrong_share),
                 excess_percent(figures.worst_ratio));
      panel.bars.push_back({workloads[0].name, std::string{name}, figures.mean_expanded});
    }
  }
  return panel;
}

Panel compare_open_lists() {
  print_heading("Two open lists", {"map", "peak open", "re-sorted µs", "heap µs", "ratio"});
  Panel panel{"Microseconds, by open list"};
  for (const auto& [side, count] : {std::pair{100, 400}, {200, 100}, {400, 40}}) {
    const auto [name, grid, rows] = villages(side, side, 1, count)[0];
    const auto [resorted, heap, peak_open] = time_open_lists(grid, rows);
    fmt::print("| {} | {:.0f} | {:.0f} | {:.0f} | {:.0f}× |\n", name, peak_open, resorted.count(),
               heap.count(), resorted / heap);
    panel.bars.push_back({name, "re-sorted", resorted.count()});
    panel.bars.push_back({name, "heap", heap.count()});
  }
  return panel;
}

Panel compare_levels(const Sizes& sizes) {
  print_heading("One level and two",
                {"map", "levels", "µs", "expanded", "peak open", "mean excess", "worst excess"});
  Panel panel{"Microseconds, by levels"};
  for (const auto& workloads : sizes) {
    for (const auto& [levels, algorithm] :
         {std::pair{"one", nav::Algorithm::astar}, {"two", nav::Algorithm::hierarchy}}) {
      const auto figures = run_all(workloads, {algorithm});
      fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.0f} | {:.2f}% | {:.1f}% |\n", workloads[0].name,
                 levels, figures.mean_time.count(), figures.mean_expanded, figures.mean_peak_open,
                 excess_percent(figures.mean_ratio), excess_percent(figures.worst_ratio));
      panel.bars.push_back({workloads[0].name, levels, figures.mean_time.count()});
    }
  }
  return panel;
}

}  // namespace

void run_classics(const std::filesystem::path& plot) {
  const auto small = villages(26, 20, 50, 100);
  const auto medium = villages(100, 100, 10, 100);
  const auto large = villages(1024, 1024, 2, 50);
  const std::array panels{compare_heuristics({small, medium, large}), compare_open_lists(),
                          compare_levels({medium, large})};
  if (!(std::ofstream{plot} << plot_svg(panels)).flush()) {
    throw std::runtime_error{"can't write " + plot.string()};
  }
}

}  // namespace plaza::bench

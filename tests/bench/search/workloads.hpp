#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/bench_rows.hpp"

namespace plaza::bench {

using Rows = std::vector<maps::ScenarioRow>;

/// A grid, and queries on it with their optimal costs.
struct Workload {
  std::string name;
  nav::Grid grid;
  Rows rows;
};

/// A map with at most `most_rows` rows spread evenly over its scenario. The characters r, g and m
/// are road, grass and forest. Throws std::runtime_error.
[[nodiscard]] Workload read_workload(const std::filesystem::path& file, std::size_t most_rows);

/// The same for each map of a folder.
[[nodiscard]] std::vector<Workload> read_workloads(const std::filesystem::path& folder,
                                                   std::size_t most_rows);

/// Seeded queries whose ends are at most `reach` columns and rows apart. Plain A* gives the costs.
[[nodiscard]] Rows random_rows(const nav::Grid& grid, int count, int reach = nav::longest_side);

/// Prepares the method's tables and runs the rows. Throws std::runtime_error if an exact method
/// gets one wrong.
[[nodiscard]] cli::BenchFigures run_checked(const nav::Snapshot& snapshot, const Rows& rows);

/// Begins a Markdown table.
void print_heading(std::string_view title, const std::vector<std::string_view>& columns);

}  // namespace plaza::bench

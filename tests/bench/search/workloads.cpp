#include "tests/bench/search/workloads.hpp"

#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "tests/support/generated_grids.hpp"

namespace plaza::bench {

Workload read_workload(const std::filesystem::path& file, std::size_t most_rows) {
  const auto map = maps::load_map(file, {.costs = {{'r', 0.5}, {'g', 1.5}, {'m', 3}}});
  if (!map) throw std::runtime_error{map.error().message};
  const auto rows = maps::load_scenario(file.string() + ".scen", map->grid);
  if (!rows) throw std::runtime_error{rows.error().message};
  const std::size_t every = (rows->size() - 1) / most_rows + 1;
  return {file.stem(), map->grid, cli::sample_rows(*rows, every)};
}

std::vector<Workload> read_workloads(const std::filesystem::path& folder, std::size_t most_rows) {
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator{folder}) {
    if (entry.path().extension() == ".map") files.insert(entry.path());
  }
  if (files.empty()) throw std::runtime_error{folder.string() + " holds no .map file"};

  std::vector<Workload> workloads;
  workloads.reserve(files.size());
  for (const auto& file : files) workloads.push_back(read_workload(file, most_rows));
  return workloads;
}

Rows random_rows(const nav::Grid& grid, int count, int reach) {
  tests::Dice dice{1};
  nav::Search search;
  const nav::Snapshot plain{grid, {.algorithm = nav::Algorithm::astar}};
  Rows rows;
  for (int line = 1; line <= count; ++line) {
    const auto [from, to] = tests::joined_tiles(dice, grid, reach);
    rows.push_back({from, to, search.find(plain, {from, to}).cost, line});
  }
  return rows;
}

cli::BenchFigures run_checked(const nav::Snapshot& snapshot, const Rows& rows) {
  auto figures = cli::run_rows(snapshot.prepared(), rows);
  for (const auto& [row, cost] : figures.wrong) {
    if (cost && !is_exact(snapshot.method())) continue;
    throw std::runtime_error{
        fmt::format("{} got line {} wrong", name_of(snapshot.algorithm()), row.line)};
  }
  return figures;
}

void print_heading(std::string_view title, const std::vector<std::string_view>& columns) {
  fmt::print("\n### {}\n\n| {} |\n| --- |", title, fmt::join(columns, " | "));
  for (std::size_t column = 1; column < columns.size(); ++column) fmt::print(" ---: |");
  fmt::print("\n");
}

}  // namespace plaza::bench

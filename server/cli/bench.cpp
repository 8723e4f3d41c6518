#include <algorithm>

#include <fmt/core.h>

#include "cli/bench_rows.hpp"
#include "cli/commands.hpp"
#include "cli/progress_line.hpp"
#include "cli/search_flags.hpp"

namespace plaza::cli {
namespace {

std::function<void(std::size_t)> progress_bar(const ProgressLine& line, std::size_t total) {
  if (!line.visible()) return {};
  return [&line, total](std::size_t done) {
    constexpr std::size_t width = 40;
    line.show(fmt::format("[{:<{}}] {} of {} rows", std::string(done * width / total, '#'), width,
                          done, total));
  };
}

struct BenchReport {
  nav::Snapshot snapshot;
  std::chrono::duration<double, std::milli> prepare_time;
  BenchFigures figures;
};

BenchReport measure(const RoomMap& room, std::span<const maps::ScenarioRow> rows) {
  const ProgressLine progress;
  progress.show("Preparing tables");
  const Micros start = thread_time();
  const auto snapshot = nav::Snapshot{room.map.grid, room.settings.method}.prepared();
  const Micros prepare_time = thread_time() - start;
  const nav::Query query{.terrain = room.settings.terrain, .budget = room.settings.budget};
  return {snapshot, prepare_time,
          run_rows(snapshot, rows, query, progress_bar(progress, rows.size()))};
}

void print_bench_json(const BenchReport& report) {
  const BenchFigures& figures = report.figures;
  fmt::print(R"({{"queries":{},"wrong":{},"mean_us":{:.3f},"mean_expanded":{},"mean_peak_open":{},)"
             R"("mean_ratio":{},"worst_ratio":{},"prepare_ms":{:.3f},"prepare_bytes":{}}})"
             "\n",
             figures.queries, figures.wrong.size(), figures.mean_time.count(),
             figures.mean_expanded, figures.mean_peak_open, figures.mean_ratio, figures.worst_ratio,
             report.prepare_time.count(), report.snapshot.table_bytes());
}

void print_bench_text(const BenchReport& report) {
  const BenchFigures& figures = report.figures;
  fmt::print("method   {}\n", method_text(report.snapshot));
  fmt::print("tables   {:.1f} MB in {:.1f} ms\n",
             static_cast<double>(report.snapshot.table_bytes()) / 1e6, report.prepare_time.count());
  fmt::print("queries  {}, of which {} wrong\n", figures.queries, figures.wrong.size());
  fmt::print("mean     {:.2f} µs, {:.1f} expanded, peak open list {:.1f}\n",
             figures.mean_time.count(), figures.mean_expanded, figures.mean_peak_open);
  fmt::print("cost     {:.4f} of the file's length on average, {:.4f} at worst\n",
             figures.mean_ratio, figures.worst_ratio);
}

void print_wrong_rows(std::string_view file, std::span<const WrongRow> wrong) {
  const auto shown = wrong.first(std::min<std::size_t>(wrong.size(), 5));
  for (const auto& [row, cost] : shown) {
    fmt::print(stderr, "{}:{}: from {},{} to {},{} the file says {:.3f}, but {}.\n", file, row.line,
               row.from.x, row.from.y, row.to.x, row.to.y, row.length,
               cost ? fmt::format("the path found costs {:.3f}", *cost) : "no path was found");
  }
  if (shown.size() < wrong.size()) {
    fmt::print(stderr, "{} more rows are wrong.\n", wrong.size() - shown.size());
  }
}

class BenchCommand final : public Command {
 public:
  std::string name() const override { return "bench"; }
  std::string summary() const override { return "Check and time the rows of a scenario"; }
  std::vector<Option> options() override {
    return flags_.after({
        {"MAP", "A Moving AI or Tiled map", &map_, "FILE", true},
        {"SCEN", "A Moving AI scenario for it", &scenario_, "FILE", true},
        {"--every", "Run only rows 0, N, 2N and so on", &every_, "N"},
        {"--json", "Print the figures as JSON", &json_},
    });
  }

  Exit run() override {
    if (every_ < 1) throw BadInput{fmt::format("--every takes 1 or more, not {}.", every_)};
    const auto room = flags_.read_map(map_);
    const auto rows = maps::load_scenario(scenario_, room.map.grid);
    if (!rows) throw BadInput{rows.error().message};

    const auto report = measure(room, sample_rows(*rows, every_));
    print_wrong_rows(scenario_, report.figures.wrong);
    json_ ? print_bench_json(report) : print_bench_text(report);
    return report.figures.wrong.empty() ? Exit::done : Exit::failed;
  }

 private:
  SearchFlags flags_;
  std::string map_;
  std::string scenario_;
  int every_ = 1;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace plaza::cli

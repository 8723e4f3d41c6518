// Plays a room's life on a clock of its own, so that a minute of edits takes only its processor
// time. Tables are prepared as the server does it, and arrive as late as that took.

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <tuple>

#include <fmt/core.h>

#include "tests/bench/search/builders.hpp"
#include "tests/bench/search/street_town.hpp"
#include "tests/bench/search/suites.hpp"
#include "tests/bench/search/workloads.hpp"

namespace plaza::bench {
namespace {

using cli::Micros;

constexpr std::size_t edit_count = 600;
constexpr Micros edit_period = std::chrono::milliseconds{100};
constexpr int searches_per_edit = 2;
/// Plain A* takes long, so it checks only one search in this many.
constexpr std::size_t searches_per_check = 75;
/// Rows whose ends are at most this many columns and rows apart are clicks.
constexpr int click_reach = 20;

template <class Work>
Micros time_of(Work work) {
  const Micros start = cli::thread_time();
  work();
  return cli::thread_time() - start;
}

/// A snapshot that is edited, and prepared in the background whenever it isn't ready.
class Room {
 public:
  explicit Room(nav::Snapshot snapshot) : snapshot_{std::move(snapshot)} {}

  [[nodiscard]] const nav::Snapshot& snapshot() const { return snapshot_; }
  [[nodiscard]] Micros background_time() const { return background_time_; }

  /// Returns how long it took.
  Micros edit(nav::TileChange change) {
    const Micros time = time_of([&] { snapshot_ = snapshot_.edited({&change, 1}); });
    prepare();
    return time;
  }

  void advance_to(Micros time) {
    while (prepared_ && prepared_at_ <= time) {
      now_ = prepared_at_;
      background_time_ += time_of([&] {
        snapshot_ = snapshot_.with_tables_of(*prepared_);
        prepared_.reset();
      });
      prepare();
    }
    now_ = time;
  }

 private:
  void prepare() {
    if (prepared_ || snapshot_.ready()) return;
    const Micros time = time_of([&] { prepared_ = snapshot_.prepared(); });
    background_time_ += time;
    prepared_at_ = now_ + time;
  }

  nav::Snapshot snapshot_;
  std::optional<nav::Snapshot> prepared_;
  Micros prepared_at_{};
  Micros now_{};
  Micros background_time_{};
};

/// Times each query on the edited map and on the original, so that both meet the same noise.
class Searcher {
 public:
  Searcher(const nav::Snapshot& original, const Rows& rows) : original_{original}, rows_{rows} {
    calm_search_.reserve(original);
    busy_search_.reserve(original);
  }

  void search(const nav::Snapshot& edited) {
    const auto& row = rows_[count_++ % rows_.size()];
    const nav::Query query{.from = row.from, .to = row.to, .nearest = true};
    nav::Result result;
    const auto calm = [&] {
      calm_time_ += time_of([&] { std::ignore = calm_search_.find(original_, query); });
    };
    // Whichever goes second finds the rows that they share in the cache, so they take turns.
    const bool calm_first = count_ % 4 < 2;
    if (calm_first) calm();
    busy_time_ += time_of([&] { result = busy_search_.find(edited, query); });
    if (!calm_first) calm();

    if (count_ % searches_per_check != 0) return;
    const nav::Snapshot plain{edited.grid(), {nav::Algorithm::astar}};
    if (std::abs(calm_search_.find(plain, query).cost - result.cost) > cli::cost_tolerance) {
      throw std::runtime_error{fmt::format("line {} was wrong after edits", row.line)};
    }
  }

  [[nodiscard]] Micros mean_calm() const { return calm_time_ / count_; }
  [[nodiscard]] Micros mean_busy() const { return busy_time_ / count_; }

 private:
  const nav::Snapshot& original_;
  const Rows& rows_;
  nav::Search calm_search_;
  nav::Search busy_search_;
  Micros calm_time_{};
  Micros busy_time_{};
  std::size_t count_ = 0;
};

void print_builder(const Builder& builder, const nav::Snapshot& original, const Rows& rows) {
  Room room{builder.history.empty()
                ? original
                : nav::Snapshot{original.grid().edited(builder.history)}.prepared()};
  Searcher searcher{original, rows};
  Micros now{};
  Micros all_edits{};
  Micros longest_edit{};
  for (const nav::TileChange change : builder.edits) {
    const Micros time = room.edit(change);
    all_edits += time;
    longest_edit = std::max(longest_edit, time);
    // The first search comes right after the edit, when the tables are at their worst.
    for (int turn = 0; turn < searches_per_edit; ++turn) {
      searcher.search(room.snapshot());
      room.advance_to(now += edit_period / searches_per_edit);
    }
  }
  fmt::print("| {} | {:.0f} | {:.0f} | {:.2f}× | {:.1f} | {:.1f} | {:.0f}% |\n", builder.name,
             searcher.mean_calm().count(), searcher.mean_busy().count(),
             searcher.mean_busy() / searcher.mean_calm(),
             all_edits / builder.edits.size() / std::chrono::milliseconds{1},
             longest_edit / std::chrono::milliseconds{1}, 100 * room.background_time() / now);
}

Workload generated_town() {
  const nav::Grid grid = street_town(1, 1024);
  return {"streets 1024²", grid, random_rows(grid, 100)};
}

}  // namespace

void run_edits(const std::optional<std::filesystem::path>& map) {
  auto [name, grid, rows] = map ? read_workload(*map, 200) : generated_town();
  std::erase_if(rows, [](const auto& row) {
    return std::max(std::abs(row.to.x - row.from.x), std::abs(row.to.y - row.from.y)) <=
           click_reach;
  });
  if (rows.empty()) throw std::runtime_error{"the scenario of " + name + " has no far rows"};

  const nav::Snapshot original = nav::Snapshot{grid}.prepared();
  print_heading("Ten edits a second on " + name, {"the edits", "no edits µs", "with edits µs",
                                                  "ratio", "edit ms", "longest ms", "background"});
  for (const Builder& builder : builders_for(grid, edit_count)) {
    if (!builder.edits.empty()) print_builder(builder, original, rows);
  }
}

}  // namespace plaza::bench

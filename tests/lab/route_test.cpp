#include "lab/route.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "lab/request.hpp"

namespace plaza::lab {
namespace {

using nlohmann::json;
using Rows = std::vector<std::string>;

/// A request to cross the grid from its top left to its top right.
json crossing(const Rows& rows, const std::vector<std::string>& algorithms) {
  const std::size_t width = rows.front().size();
  json request{{"grid", {{"width", width}, {"height", rows.size()}, {"rows", rows}}},
               {"from", {0, 0}},
               {"to", {width - 1, 0}}};
  for (const auto& algorithm : algorithms) request["methods"].push_back({{"algorithm", algorithm}});
  return request;
}

json runs_for(const json& request) {
  return json::parse(trace_json(request.dump()).value())["runs"];
}

/// Open ground, but for a wall down the middle with a gap at its foot.
Rows divided(std::size_t side) {
  Rows rows(side, std::string(side, '.'));
  for (std::size_t y = 0; y + 1 < side; ++y) rows[y][side / 2] = '@';
  return rows;
}

TEST(Route, RecordsEachOpeningAndExpansion) {
  const json run = runs_for(crossing({"..."}, {"astar"}))[0];

  EXPECT_EQ(run["phases"], json::parse(R"([{"kind": "steps", "events": [
      [0,0, 0,0, 0,2], [0,0], [1,0, 0,0, 1,1], [1,0], [2,0, 1,0, 2,0], [2,0]]}])"));
  EXPECT_EQ(run["path"], json::parse("[[0,0], [1,0], [2,0]]"));
  EXPECT_EQ(run["cost"], 2);
  EXPECT_EQ(run["truncated"], false);
  EXPECT_GT(run["micros"], 0);
}

TEST(Route, TheEventsOfEveryAlgorithmAddUpToItsFigures) {
  for (const json& run :
       runs_for(crossing(divided(40), {"auto", "astar", "jps", "landmarks", "hierarchy"}))) {
    std::size_t expanded = 0;
    std::size_t peak_open = 0;
    for (const json& phase : run["phases"]) {
      std::set<std::pair<int, int>> open;
      for (const json& event : phase["events"]) {
        const std::pair<int, int> tile{event[0], event[1]};
        if (event.size() == 2) {
          expanded += open.erase(tile);
        } else {
          open.insert(tile);
        }
        peak_open = std::max(peak_open, open.size());
      }
    }
    EXPECT_EQ(run["status"], "found");
    EXPECT_EQ(run["expanded"], expanded);
    EXPECT_EQ(run["peak_open"], peak_open);
  }
}

TEST(Route, TellsJumpsAndClustersFromSteps) {
  const json runs = runs_for(crossing(divided(40), {"jps", "hierarchy"}));
  const json& hierarchy = runs[1];

  EXPECT_EQ(runs[0]["phases"][0]["kind"], "jumps");
  EXPECT_EQ(runs[0]["exact"], true);
  EXPECT_EQ(hierarchy["exact"], false);
  ASSERT_EQ(hierarchy["phases"].size(), 2);
  EXPECT_EQ(hierarchy["phases"][0]["kind"], "clusters");
  EXPECT_EQ(hierarchy["coarse_path"].front(), hierarchy["path"].front());
  EXPECT_EQ(hierarchy["coarse_path"].back(), hierarchy["path"].back());
  EXPECT_THAT(hierarchy["corridor"], testing::Contains(json{20, 30}));
}

TEST(Route, SaysWhyThereIsNoPath) {
  EXPECT_EQ(runs_for(crossing({".@."}, {"astar"}))[0]["status"], "no_path");
  EXPECT_EQ(runs_for(crossing({"..@"}, {"astar"}))[0]["status"], "no_path");
  EXPECT_EQ(runs_for(crossing({"@.."}, {"astar"}))[0]["status"], "blocked_start");
}

TEST(Route, CutsALongTraceShortButNotItsFigures) {
  const Rows rows = divided(limits::grid_side);
  const json runs = runs_for(crossing(rows, {"astar", "jps", "jps", "jps", "jps", "jps"}));

  EXPECT_EQ(runs[0]["truncated"], true);
  EXPECT_EQ(runs[0]["phases"][0]["events"].size(), limits::events / 6);
  EXPECT_EQ(runs[1]["truncated"], false);
  EXPECT_EQ(runs[0]["cost"], runs[1]["cost"]);
}

TEST(Route, RefusesABadRequestWithItsCause) {
  const auto answer = trace_json("{}");

  ASSERT_FALSE(answer);
  EXPECT_EQ(answer.error(), R"(The request must have "grid".)");
}

}  // namespace
}  // namespace plaza::lab

#include "lab/svg.hpp"

#include <cstddef>
#include <string>
#include <vector>

#include <gmock/gmock.h>

namespace plaza::lab {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

std::string picture(const nav::Grid& grid, nav::Algorithm algorithm, nav::Tile from, nav::Tile to) {
  return draw_search(nav::Snapshot{grid, {.algorithm = algorithm}}.prepared(),
                     {.from = from, .to = to});
}

/// The path data of the first shape of that class; empty if there is none.
std::string shape(const std::string& svg, const std::string& name) {
  const std::size_t element = svg.find("class=\"" + name + '"');
  if (element == std::string::npos) return "";
  const std::size_t start = svg.find(" d=\"", element) + 4;
  return svg.substr(start, svg.find('"', start) - start);
}

TEST(Svg, DrawsTerrainListsAndPath) {
  const nav::Grid grid{4, 2, std::vector<double>{1, 0.5, 0.5, 1, 3, 0, 0, 0}};
  const std::string svg = picture(grid, nav::Algorithm::astar, {0, 0}, {2, 0});

  EXPECT_EQ(shape(svg, "wall"), "M1 1h3v1h-3z");
  EXPECT_EQ(shape(svg, "road"), "M1 0h2v1h-2z");
  EXPECT_EQ(shape(svg, "forest"), "M0 1h1v1h-1z");
  EXPECT_EQ(shape(svg, "closed"), "M0 0h3v1h-3z");
  EXPECT_EQ(shape(svg, "open"), "M0 1h1v1h-1z");
  EXPECT_EQ(shape(svg, "path"), "M0.5 0.5L1.5 0.5L2.5 0.5");
  EXPECT_THAT(svg, HasSubstr("astar, octile: cost 1.000, 3 expanded, at most 2 open"));
}

TEST(Svg, DrawsJumpPointsInPlaceOfTiles) {
  const nav::Grid grid{3, 2, std::vector<double>{1, 0, 1, 1, 1, 1}};
  const std::string svg = picture(grid, nav::Algorithm::jps, {0, 0}, {2, 0});

  EXPECT_THAT(shape(svg, "closed-jump-points"),
              AllOf(HasSubstr("M0.5 1.5"), HasSubstr("M2.5 1.5")));
  EXPECT_EQ(shape(svg, "closed"), "");
}

TEST(Svg, DrawsClustersAndTheCoarsePath) {
  const nav::Grid grid{50, 1, std::vector<double>(50, 1)};
  const std::string svg = picture(grid, nav::Algorithm::hierarchy, {0, 0}, {49, 0});

  EXPECT_EQ(shape(svg, "clusters"), "M10 0v1M20 0v1M30 0v1M40 0v1");
  EXPECT_THAT(shape(svg, "coarse-path"), AllOf(StartsWith("M0.5 0.5"), EndsWith("L49.5 0.5")));
  EXPECT_THAT(svg, HasSubstr("(inexact)"));
}

TEST(Svg, StillDrawsTheMapWhenThereIsNoPath) {
  const nav::Grid grid{3, 1, std::vector<double>{1, 0, 1}};
  const std::string svg = picture(grid, nav::Algorithm::automatic, {0, 0}, {2, 0});

  EXPECT_EQ(shape(svg, "wall"), "M1 0h1v1h-1z");
  EXPECT_EQ(shape(svg, "path"), "");
  EXPECT_THAT(svg, HasSubstr("no path"));
}

}  // namespace
}  // namespace plaza::lab

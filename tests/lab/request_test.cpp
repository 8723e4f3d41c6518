#include "lab/request.hpp"

#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace plaza::lab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr auto valid_request = R"({
  "grid": {"width": 3, "height": 2, "rows": ["...", ".@."], "factors": [[1, 0, 2, 0.5]]},
  "from": [0, 1], "to": [2, 1], "terrain": "stay",
  "methods": [{"algorithm": "auto"},
              {"algorithm": "hierarchy", "heuristic": "euclidean", "cluster_size": 4}]})";

std::string fault_of(const std::string& body) {
  const auto request = parse_request(body);
  return request ? "none" : request.error();
}

/// The fault of the valid request after a JSON merge patch.
std::string fault_with(const char* patch) {
  auto body = nlohmann::json::parse(valid_request);
  body.merge_patch(nlohmann::json::parse(patch));
  return fault_of(body.dump());
}

TEST(Request, ReadsEveryField) {
  const auto request = parse_request(valid_request);

  ASSERT_TRUE(request) << request.error();
  EXPECT_EQ(request->grid.factor({0, 0}), 1);
  EXPECT_EQ(request->grid.factor({1, 0}), 0.5);
  EXPECT_EQ(request->grid.factor({2, 0}), 0.5);
  EXPECT_FALSE(request->grid.walkable({1, 1}));
  EXPECT_EQ(request->query.from, (nav::Tile{0, 1}));
  EXPECT_EQ(request->query.to, (nav::Tile{2, 1}));
  EXPECT_EQ(request->query.terrain, nav::Terrain::stay);
  EXPECT_THAT(request->methods,
              ElementsAre(nav::Method{}, nav::Method{.algorithm = nav::Algorithm::hierarchy,
                                                     .heuristic = nav::Heuristic::euclidean,
                                                     .cluster_size = 4}));
}

TEST(Request, TakesWhatOtherWritersOfJsonProduce) {
  EXPECT_EQ(fault_of(std::string{"\xEF\xBB\xBF\r\n"} + valid_request + "\r\n"), "none");
  EXPECT_EQ(fault_with(R"({"from": [0.0, 1e0], "note": "[[[[[[[[[\"[[[[[[[[["})"), "none");
  EXPECT_EQ(fault_with(R"({"terrain": null, "grid": {"factors": null}})"), "none");
}

TEST(Request, NamesTheFieldAtFault) {
  const std::pair<const char*, const char*> cases[] = {
      {R"([])", "The request must be an object."},
      {R"({"grid": null})", R"(The request must have "grid".)"},
      {R"({"grid": {"width": 257}})", "grid.width must be a whole number from 1 to 256."},
      {R"({"grid": {"height": 0}})", "grid.height must be a whole number from 1 to 256."},
      {R"({"grid": {"width": "3"}})", "grid.width must be a whole number from 1 to 256."},
      {R"({"grid": {"rows": ["..."]}})", "grid.rows must be a list of 2."},
      {R"({"grid": {"rows": ["...", ".."]}})", "grid.rows[1] must have 3 tiles, each . or @."},
      {R"({"grid": {"rows": [".T.", "..."]}})", "grid.rows[0] must have 3 tiles, each . or @."},
      {R"({"grid": {"rows": [7, "..."]}})", "grid.rows[0] must be a string."},
      {R"({"grid": {"factors": [[1, 0, 3, 2]]}})",
       "grid.factors[0][2] must be a whole number from 1 to 2."},
      {R"({"grid": {"factors": [[0, 0, 1, 0]]}})",
       "grid.factors[0][3] must be a number from 0.1 to 100."},
      {R"({"grid": {"factors": [[0, 1, 2, 3]]}})",
       "grid.factors[0] must cover only walkable tiles."},
      {R"({"from": [0.5, 0]})", "from[0] must be a whole number from 0 to 2."},
      {R"({"from": [4294967296, 0]})", "from[0] must be a whole number from 0 to 2."},
      {R"({"to": [0, 2]})", "to[1] must be a whole number from 0 to 1."},
      {R"({"to": [0]})", "to must be a list of 2."},
      {R"({"terrain": "swim"})", "terrain must be one of cheapest, stay."},
      {R"({"methods": []})", "methods must be a list of 1 to 6."},
      {R"({"methods": [1, 2, 3, 4, 5, 6, 7]})", "methods must be a list of 1 to 6."},
      {R"({"methods": [{"algorithm": "bfs"}]})",
       "methods[0].algorithm must be one of auto, astar, jps, landmarks, hierarchy."},
      {R"({"methods": [{"algorithm": "hierarchy", "cluster_size": 33}]})",
       "methods[0].cluster_size must be a whole number from 4 to 32."},
  };
  for (const auto& [patch, fault] : cases) EXPECT_EQ(fault_with(patch), fault) << patch;
}

TEST(Request, RefusesWhatIsNotJson) {
  EXPECT_THAT(fault_of(""), HasSubstr("not JSON"));
  EXPECT_EQ(fault_of("{\"a\xFF\": 1}"), "The request is not JSON: it goes wrong at byte 4.");
  EXPECT_THAT(fault_of("[1e999]"), HasSubstr("too large"));
}

TEST(Request, RefusesDeepNesting) {
  EXPECT_EQ(fault_with(R"({"extra": [[[[[[[]]]]]]]})"), "none");
  EXPECT_THAT(fault_with(R"({"extra": [[[[[[[[]]]]]]]]})"), HasSubstr("deeper than 8"));
  EXPECT_THAT(fault_of(std::string(1'000'000, '[')), HasSubstr("deeper than 8"));
}

}  // namespace
}  // namespace plaza::lab

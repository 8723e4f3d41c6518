#include "lab/crowd.hpp"

#include <nlohmann/json.hpp>

#include "lab/request.hpp"
#include "plaza/nav/crowd.hpp"

namespace plaza::lab {
namespace {

using nlohmann::json;

constexpr double tiles_a_second = 4;
constexpr std::size_t expansions_each = 20'000;

json waypoints_of(const nav::Plan& plan) {
  json points = json::array();
  for (const auto& [tile, arrival, departure] : plan.waypoints) {
    const auto leaves = departure == nav::forever ? arrival : departure;
    points.push_back({tile.x, tile.y, arrival.count(), leaves.count()});
  }
  return points;
}

}  // namespace

tl::expected<std::string, std::string> crowd_json(std::string_view request_body) {
  const auto request = parse_crowd_request(request_body);
  if (!request) return tl::unexpected{request.error()};
  const auto& [grid, walkers] = *request;
  const nav::Snapshot snapshot{grid};
  nav::Reservations reservations{grid.width(), grid.height()};
  for (nav::AgentId id = 0; id < walkers.size(); ++id) {
    reservations.reserve(id, nav::Plan::standing(walkers[id].from, {}));
  }

  nav::CrowdSearch search;
  json walks = json::array();
  for (nav::AgentId id = 0; id < walkers.size(); ++id) {
    const nav::CrowdQuery query{.agent = id,
                                .begun = *reservations.plan_of(id),
                                .to = walkers[id].to,
                                .speed = tiles_a_second,
                                .budget = expansions_each};
    const auto result = search.find(snapshot, reservations, query);
    const bool found = result.status == nav::Status::found;
    if (found) reservations.reserve(id, result.plan);
    walks.push_back({{"found", found},
                     {"waypoints", waypoints_of(*reservations.plan_of(id))},
                     {"alone", result.arrival_alone.count()},
                     {"expanded", result.expanded}});
  }
  return json{{"walks", std::move(walks)}}.dump();
}

}  // namespace plaza::lab

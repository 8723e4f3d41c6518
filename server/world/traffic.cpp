#include "world/traffic.hpp"

namespace plaza::world {
namespace {

/// Tens of milliseconds' worth. Nearly all plans take a hundredth of that.
constexpr std::size_t crowd_budget = 200'000;
constexpr nav::Patience politeness{1.25, std::chrono::seconds{1}};

nav::AgentId agent_of(PlayerId player) { return static_cast<nav::AgentId>(player); }

nav::Plan plan_from(std::size_t first, const Walk& walk, bool leaves) {
  auto plan = walk.plan(first);
  if (leaves)
    plan.waypoints.back().departure = (walk.end() + Traffic::door_stay).time_since_epoch();
  return plan;
}

}  // namespace

void Traffic::reset(const Plan& plan, const nav::Grid& grid) {
  crowd_ = plan.rules.crowd;
  reservations_.reset();
  if (crowd_ != Crowd::pass) reservations_.emplace(grid.width(), grid.height());
  use_doors_of(plan);
}

void Traffic::use_doors_of(const Plan& plan) {
  if (!is_on()) return;
  std::vector<Tile> tiles;
  for (const auto& [tile, destination] : plan.doors) tiles.push_back(tile);
  doors_ = nav::TileSet::of_tiles(tiles);
  tiles.insert(tiles.end(), plan.spawn.begin(), plan.spawn.end());
  for (const auto& [name, entry] : plan.entries)
    tiles.insert(tiles.end(), entry.begin(), entry.end());
  thresholds_ = nav::TileSet::of_tiles(tiles);
}

void Traffic::reserve(PlayerId player, const Walk& walk, Time now, bool leaves) {
  if (is_on()) reservations_->reserve(agent_of(player), plan_from(walk.behind(now), walk, leaves));
}

void Traffic::release(PlayerId player) {
  if (is_on()) reservations_->release(agent_of(player));
}

Traffic::Trial::~Trial() {
  for (auto& [agent, plan] : promised_) traffic_.reservations_->reserve(agent, std::move(plan));
}

void Traffic::Trial::reserve(PlayerId player, const Walk& walk, bool leaves) {
  const auto agent = agent_of(player);
  promised_.try_emplace(agent, *traffic_.reservations_->plan_of(agent));
  traffic_.reserve(player, walk, now_, leaves);
}

bool Traffic::fits(PlayerId player, const Walk& walk, std::size_t from, Time now) const {
  if (!is_on()) return true;
  const auto conflicts = reservations_->conflicts(agent_of(player), walk.plan(from));
  // A step that begins at this very moment is in progress too.
  const auto soon = now.time_since_epoch() + nav::clearance;
  return std::ranges::all_of(conflicts, [&](const nav::Conflict& conflict) {
    return conflict.other_waypoint > reservations_->plan_of(conflict.other)->ahead(soon);
  });
}

std::vector<PlayerId> Traffic::clashes(PlayerId player, const Walk& walk, Time now,
                                       bool leaves) const {
  std::vector<PlayerId> others;
  if (!is_on()) return others;
  const auto plan = plan_from(walk.behind(now), walk, leaves);
  for (const auto& conflict : reservations_->conflicts(agent_of(player), plan)) {
    others.push_back(static_cast<PlayerId>(conflict.other));
  }
  return others;
}

bool Traffic::is_wanted_later(PlayerId player, const Walk& walk) const {
  return reservations_->free_from(agent_of(player), walk.goal()) > walk.end().time_since_epoch();
}

nav::Status Traffic::extend(Walk& begun, const Player& player, const Aim& aim,
                            const nav::Snapshot& snapshot, const Rules& rules, Time now) const {
  const double speed = player.game.speed.value_or(rules.speed);
  const bool is_door =
      !player.is_character && doors_.contains(aim.to) && !aim.avoid.contains(aim.to);
  nav::CrowdQuery query{.agent = agent_of(player.id),
                        .begun = nav::Plan::standing(begun.goal(), begun.end().time_since_epoch()),
                        .to = aim.to,
                        .speed = speed,
                        .not_before = now.time_since_epoch(),
                        .stay = is_door ? door_stay : nav::forever,
                        .nearest = aim.nearest && !is_door,
                        .terrain = rules.terrain,
                        .budget = std::min(rules.search_budget, crowd_budget),
                        .blocked = player.closed,
                        .keep_clear = {doors_, aim.avoid}};
  if (!is_solid()) query.patience = politeness;
  thread_local nav::CrowdSearch search;
  const auto result = search.find(snapshot, *reservations_, query);
  if (result.status == nav::Status::found) begun.extend(result.plan, snapshot.grid(), speed);
  return result.status;
}

}  // namespace plaza::world

// In a solid room, two who stand in each other's way pass where the corridor has a side way.

#include "world/sidings.hpp"
#include "world/walking.hpp"

namespace plaza::world {
namespace {

/// Long enough for the other to see what is wanted, and click too.
constexpr std::chrono::seconds wish_lasts{10};

}  // namespace

std::vector<Tile> Walking::spots_on(std::span<const Tile> path, const Player& player) const {
  std::vector<Tile> spots;
  std::ranges::copy_if(path, std::back_inserter(spots),
                       [&](Tile tile) { return spots_.taken(tile, player); });
  return spots;
}

void Walking::remember_wish(const Player& player, std::span<const Tile> path, std::string place) {
  std::vector<Tile> obstacles;
  std::ranges::copy_if(path, std::back_inserter(obstacles),
                       [&](Tile tile) { return state_.traffic.is_taken(player.id, tile); });
  if (obstacles.empty()) return;
  const auto until = std::max(player.walk.end(), state_.now) + wish_lasts;
  thwarted_[player.id] = {path.back(), std::move(place), std::move(obstacles), until};
}

const Player* Walking::oncoming(std::span<const Tile> path, const Player& player) const {
  const auto spots = spots_on(path, player);
  const Player* nearest = nullptr;
  auto nearest_spot = spots.end();
  for (const auto& [id, wish] : thwarted_) {
    if (wish.until < state_.now || std::ranges::count(wish.obstacles, player.walk.goal()) == 0)
      continue;
    const auto& other = state_.players.at(id);
    const auto spot = std::ranges::find(spots, other.walk.goal());
    if (spot >= nearest_spot || other.game.frozen || !can_be_moved(other)) continue;
    nearest = &other;
    nearest_spot = spot;
  }
  return nearest;
}

std::optional<Walking::Clearing> Walking::try_passing(const Walk& begun, const Player& player,
                                                      std::span<const Tile> path, bool nearest) {
  // Beside a goal that is taken is where they asked to go.
  const auto* other =
      nearest && spots_.taken(path.back(), player) ? nullptr : oncoming(path, player);
  if (other == nullptr) return std::nullopt;
  const Tile theirs = other->walk.goal();
  const auto siding = find_siding(
      {begun.goal(), theirs, {path.begin(), std::ranges::find(path, theirs)}},
      [&](Tile tile) {
        return state_.ground_of(player).walkable(tile) && state_.ground_of(*other).walkable(tile) &&
               (tile == theirs || !spots_.taken(tile, player));
      },
      [&](Tile tile) { return !state_.plan->doors.contains(tile); });
  if (!siding) return std::nullopt;

  struct Party {
    const Player& player;
    Tile goal;
    /// What can't be changed any more.
    Walk begun;
    Walk walk;
  };
  const auto& wish = thwarted_.at(other->id);
  const auto& now = state_.now;
  Party mover{player, path.back(), begun, begun};
  Party met{*other, wish.goal, other->walk.cut(now, other->walk.next_stop(now)),
            other->walk.cut(now, other->walk.steps())};
  auto& waiter = siding->mover_waits ? mover : met;
  auto& passer = siding->mover_waits ? met : mover;

  Traffic::Trial trial{state_.traffic, now};
  trial.reserve(player.id, begun);
  const auto send = [&](Party& party, Walk walk, Tile to) {
    if (plan(walk, party.player, {to}) != nav::Status::found) return false;
    trial.reserve(party.player.id, walk);
    party.walk = std::move(walk);
    return true;
  };
  const auto send_on = [&](Party& party, Tile to) { return send(party, party.walk, to); };
  if ((siding->back_off_to && !send_on(passer, *siding->back_off_to)) ||
      !send_on(waiter, siding->wait_on) || !send_on(passer, passer.goal) ||
      !send_on(waiter, waiter.goal)) {
    return std::nullopt;
  }
  // Each is planned afresh round the other, which drops the moves that weren't needed.
  for (auto* party : {&passer, &waiter, &passer}) send(*party, party->begun, party->goal);

  Clearing clearing{std::move(mover.walk)};
  clearing.others.emplace_back(
      other->id, NewWalk{.walk = std::move(met.walk), .chosen = true, .place = wish.place});
  return clearing;
}

}  // namespace plaza::world

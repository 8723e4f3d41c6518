#include "rooms/atlas.hpp"

#include <cmath>
#include <deque>
#include <queue>
#include <set>

#include "rooms/access.hpp"
#include "rooms/room_plan.hpp"

namespace plaza::rooms {
namespace {

constexpr std::size_t most_charted_bytes = std::size_t{1} << 26;
constexpr std::size_t most_kept_arrivals = std::size_t{1} << 18;
/// In tiles that are expanded or aimed at: some tens of milliseconds' worth.
constexpr std::size_t work_of_a_turn = 200'000;
constexpr int most_doublings = 5;

}  // namespace

/// One query's search.
class Atlas::Expedition {
 public:
  Expedition(Atlas& atlas, const RouteQuery& query, Progress& progress,
             std::span<const SummaryPtr> rooms, const settings::Auth& auth)
      : atlas_{atlas}, query_{query}, progress_{progress}, rooms_{rooms}, auth_{auth} {}

  Attempt run() {
    if (auto* start = room_at(query_.from_room)) {
      // A traveller may start anywhere, so those prices aren't worth keeping.
      if (query_.through_doors)
        first_crossings_ = price(*start, query_.from, nav::TileSet::of_tiles(query_.shut_doors));
      settle({start, query_.from}, first_crossings_);
    }
    // Each attempt prices its start anew, so that must stay the smaller part.
    const auto most_work =
        work_ + std::max(work_, work_of_a_turn << std::min(progress_.setbacks, most_doublings));
    while (!open_.empty() && !over_budget_) {
      const auto [cost, order, before, crossing] = open_.top();
      open_.pop();
      if (best_ && best_->shortfall == 0 && best_->cost <= cost) break;
      if (work_ > most_work) return {.missing = std::move(missing_), .paused = true};
      auto& [destination, arrival] = *crossing->to;
      auto* room = cost == arrival.cost ? room_at(destination.room) : nullptr;
      if (room == nullptr) continue;
      if (arrival.outlook != room->outlook) explore(*room, destination, arrival);
      if (!room->settled.emplace(arrival.landing.y, arrival.landing.x).second) continue;
      settle({room, arrival.landing, cost, before, crossing}, arrival.onward);
    }
    if (over_budget_) return {refused(ErrorCode::over_budget, "That way takes too long to find.")};
    if (!missing_.empty()) return {.missing = std::move(missing_)};
    if (!best_) return {refused(ErrorCode::no_path, "There is no way there.")};
    return {route()};
  }

 private:
  /// A room as the traveller meets it.
  struct Visited {
    const RoomSummary* summary = nullptr;
    Chart* chart = nullptr;
    std::vector<nav::TileSet> closed;
    /// Tells apart those who meet other gates or see other doors.
    std::string outlook;
    std::set<std::pair<int, int>> settled;
  };

  /// Where a leg begins.
  struct Stop {
    Visited* room = nullptr;
    Tile tile;
    double cost = 0;
    const Stop* before = nullptr;
    Crossing* by = nullptr;
  };

  struct Ending {
    /// How far from the goal it ends.
    double shortfall = 0;
    double cost = 0;
    const Stop* stop = nullptr;
    std::vector<Tile> path;
  };

  /// Null unless it may be entered, and is charted.
  Visited* room_at(const std::string& key) {
    const auto [entry, is_new] = visited_.try_emplace(key);
    auto& room = entry->second;
    if (is_new) survey(key, room);
    return room.chart == nullptr ? nullptr : &room;
  }

  void survey(const std::string& key, Visited& room) {
    const auto found = std::ranges::lower_bound(
        rooms_, key, {}, [](const SummaryPtr& each) -> auto& { return each->ref.key; });
    if (found == rooms_.end() || (*found)->ref.key != key ||
        !may_enter(query_.who, **found, auth_) || std::ranges::count(query_.avoid, key) > 0) {
      return;
    }
    const auto chart = atlas_.charts_.find(key);
    if (chart == atlas_.charts_.end()) return missing_.push_back(key);
    const auto& places = chart->second.plan->places;
    const auto clearance = clearance_in((*found)->ref, query_.who);
    room = {found->get(), &chart->second, places.closed_to(clearance)};
    room.outlook = query_.who.role >= identity::Role::builder ? "b" : "v";
    for (const auto& [requirement, tiles] : places.gates()) {
      room.outlook += clearance.meets(requirement) ? '1' : '0';
    }
  }

  const nav::Result& walk(const Visited& room, Tile from, Tile to, bool nearest = false) {
    const auto [known, is_new] =
        progress_.walks.try_emplace({room.chart->number, from.x, from.y, to.x, to.y, nearest});
    auto& result = known->second;
    if (is_new) {
      const nav::Query query{.from = from,
                             .to = to,
                             .nearest = nearest,
                             .budget = room.chart->plan->rules.search_budget,
                             .blocked = room.closed};
      result = atlas_.search_.find(room.chart->snapshot, query);
      work_ += result.expanded;
    }
    over_budget_ |= result.status == nav::Status::over_budget;
    return result;
  }

  /// As in an empty room.
  Tile landing(const Visited& room, const world::Destination& to) {
    const auto& plan = *room.chart->plan;
    const world::Ground ground{room.chart->snapshot.grid(), room.closed};
    const auto first_of = [&](const std::vector<Tile>& tiles) -> std::optional<Tile> {
      const auto open =
          std::ranges::find_if(tiles, [&](Tile tile) { return ground.walkable(tile); });
      if (open != tiles.end()) return *open;
      if (tiles.empty() || ground.is_closed(tiles.front())) return std::nullopt;
      return ground.grid.nearest_walkable(tiles.front());
    };
    const Tile spawn = first_of(plan.spawn).value_or(Tile{});
    const auto named = plan.entries.find(to.entry);
    const auto entry = named == plan.entries.end() ? std::nullopt : first_of(named->second);
    if (!entry || to.grants) return entry.value_or(spawn);
    return !plan.rules.arrive_on_foot && !walk(room, spawn, *entry).path.empty() ? *entry : spawn;
  }

  /// In one order on every node. A hidden door stays secret.
  [[nodiscard]] std::vector<Tile> doors_of(const world::Plan& plan) const {
    std::vector<Tile> doors;
    for (const auto& place : plan.places.all()) {
      if (!place.door || !world::Places::is_shown_to(place, {query_.who.role})) continue;
      std::ranges::copy_if(protocol::tiles_of(place.tiles), std::back_inserter(doors),
                           [&](Tile tile) { return plan.doors.contains(tile); });
    }
    return doors;
  }

  std::vector<Crossing> price(const Visited& room, Tile from, const nav::TileSet& shut = {}) {
    const auto& plan = *room.chart->plan;
    auto doors = doors_of(plan);
    std::erase_if(doors, [&](Tile door) { return shut.contains(door); });
    if (doors.empty()) return {};
    const nav::Origin origin{
        .from = from, .budget = plan.rules.search_budget, .blocked = room.closed};
    const auto found = atlas_.search_.find_costs(room.chart->snapshot, origin, doors);
    over_budget_ |= found.status == nav::Status::over_budget;
    work_ += found.expanded + doors.size();

    std::map<world::Destination, Crossing> cheapest;
    // A door's tiles follow one another, and most are no cheaper than the one before.
    std::pair<const world::Destination*, double> last;
    for (std::size_t i = 0; i < found.costs.size(); ++i) {
      const auto cost = found.costs[i];
      const auto* door = plan.doors.at(doors[i]).get();
      if (!cost || (door == last.first && *cost >= last.second)) continue;
      last = {door, *cost};
      auto to = *door;
      to.room = to.room.empty() ? room.summary->ref.key : room_key(to.room);
      const Crossing crossing{doors[i], *cost, &*atlas_.arrivals_.try_emplace(to).first};
      auto& known = cheapest.try_emplace(to, crossing).first->second;
      if (*cost < known.cost) known = crossing;
    }
    std::vector<Crossing> crossings;
    crossings.reserve(cheapest.size());
    for (auto& [to, crossing] : cheapest) crossings.push_back(std::move(crossing));
    return crossings;
  }

  std::span<Crossing> crossings_from(const Visited& room, Tile tile) {
    auto& known = room.chart->crossings;
    const std::tuple key{room.outlook, tile.y, tile.x};
    if (const auto found = known.find(key); found != known.end()) return found->second;
    auto crossings = price(room, tile);
    if (over_budget_) return {};
    const auto bytes = sizeof(Crossing) * crossings.size();
    room.chart->bytes += bytes;
    atlas_.bytes_ += bytes;
    return known[key] = std::move(crossings);
  }

  void explore(const Visited& room, const world::Destination& destination, Arrival& arrival) {
    arrival.landing = landing(room, destination);
    arrival.onward = crossings_from(room, arrival.landing);
    arrival.outlook = over_budget_ ? "" : room.outlook;
  }

  void try_to_end(const Stop& stop) {
    const auto& chart = *stop.room->chart;
    Tile goal = query_.to.value_or(stop.tile);
    if (query_.to && query_.to_is_tiled) goal = {goal.x - chart.origin.x, goal.y - chart.origin.y};
    if (query_.nearest) goal = chart.snapshot.grid().nearest_walkable(goal).value_or(goal);
    const auto& last = walk(*stop.room, stop.tile, goal, query_.nearest);
    if (last.path.empty()) return;
    const Tile end = last.path.back();
    Ending ending{std::hypot(end.x - goal.x, end.y - goal.y), stop.cost + last.cost, &stop,
                  last.path};
    if (!best_ ||
        std::tie(ending.shortfall, ending.cost) < std::tie(best_->shortfall, best_->cost)) {
      best_ = std::move(ending);
    }
  }

  void settle(const Stop& reached, std::span<Crossing> onward) {
    const auto& stop = stops_.emplace_back(reached);
    if (stop.room->summary->ref.key == query_.to_room) try_to_end(stop);
    for (auto& crossing : onward) {
      auto& arrival = crossing.to->second;
      const double cost = stop.cost + crossing.cost;
      if (std::exchange(arrival.expedition, number_) == number_ && arrival.cost <= cost) continue;
      arrival.cost = cost;
      open_.emplace(cost, ++pushes_, &stop, &crossing);
    }
  }

  Route route() {
    Route route{best_->cost, {{best_->stop->room->summary->id, std::move(best_->path)}}};
    for (const auto* stop = best_->stop; stop->by != nullptr; stop = stop->before) {
      const auto& before = *stop->before;
      auto& crossing = *stop->by;
      if (query_.with_paths && crossing.path.empty()) {
        crossing.path = walk(*before.room, before.tile, crossing.door).path;
      }
      route.legs.push_back({before.room->summary->id,
                            query_.with_paths ? crossing.path : std::vector{crossing.door}});
    }
    std::ranges::reverse(route.legs);
    return route;
  }

  using Open = std::tuple<double, std::size_t, const Stop*, Crossing*>;

  Atlas& atlas_;
  const std::uint64_t number_ = ++atlas_.expeditions_;
  const RouteQuery& query_;
  Progress& progress_;
  std::span<const SummaryPtr> rooms_;
  const settings::Auth& auth_;
  std::unordered_map<std::string_view, Visited> visited_;
  std::deque<Stop> stops_;
  std::vector<Crossing> first_crossings_;
  std::priority_queue<Open, std::vector<Open>, std::greater<>> open_;
  std::size_t pushes_ = 0;
  std::size_t work_ = 0;
  std::optional<Ending> best_;
  std::vector<std::string> missing_;
  bool over_budget_ = false;
};

Atlas::Attempt Atlas::find(const RouteQuery& query, Progress& progress,
                           std::span<const SummaryPtr> rooms, const settings::Auth& auth) {
  auto attempt = Expedition{*this, query, progress, rooms, auth}.run();
  if (attempt.is_done() || bytes_ <= 2 * most_charted_bytes) return attempt;
  return {refused(ErrorCode::over_budget, "That way leads through too many large rooms.")};
}

void Atlas::add(const RoomDefinition& room) {
  forget(room.ref.key);
  // Without the room's tables, which would outlive it here.
  const nav::Snapshot bare{room.snapshot.grid(), {.diagonals = room.settings.method.diagonals}};
  const auto bytes = static_cast<std::size_t>(bare.grid().width()) * bare.grid().height() +
                     rough_bytes(*room.plan);
  charts_.emplace(room.ref.key,
                  Chart{++charted_, room.plan, bare, room.source->map.origin, {}, bytes});
  bytes_ += bytes;
}

void Atlas::forget(const std::string& key) {
  if (const auto chart = charts_.extract(key)) bytes_ -= chart.mapped().bytes;
  for (auto each = arrivals_.lower_bound({key, "", false});
       each != arrivals_.end() && each->first.room == key; ++each) {
    each->second = {};
  }
}

void Atlas::trim() {
  if (bytes_ <= most_charted_bytes && arrivals_.size() <= most_kept_arrivals) return;
  charts_.clear();
  arrivals_.clear();
  bytes_ = 0;
}

}  // namespace plaza::rooms

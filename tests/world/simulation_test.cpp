// Drives a room at random, and holds all that its clients are told to the protocol's promises.

#include <cmath>
#include <random>
#include <set>

#include "tests/support/trajectories.hpp"
#include "tests/world/scene.hpp"

namespace plaza::world {
namespace {

struct Position {
  double x;
  double y;
};

Position position_at(const protocol::Walk& walk, Time time) {
  const auto elapsed = time - walk.start;
  auto from = walk.path.front();
  for (const auto& to : walk.path) {
    if (to.after_start > elapsed && to.after_start > from.after_start) {
      const double part =
          std::max(1.0 * (elapsed - from.after_start) / (to.after_start - from.after_start), 0.0);
      return {from.tile.x + (to.tile.x - from.tile.x) * part,
              from.tile.y + (to.tile.y - from.tile.y) * part};
    }
    from = to;
  }
  return {1.0 * from.tile.x, 1.0 * from.tile.y};
}

double apart(Position a, Position b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

double cost_of(std::span<const Tile> tiles, const nav::Grid& grid) {
  double cost = 0;
  for (std::size_t i = 1; i < tiles.size(); ++i) {
    cost += std::hypot(tiles[i].x - tiles[i - 1].x, tiles[i].y - tiles[i - 1].y) *
            grid.factor(tiles[i]);
  }
  return cost;
}

class Simulation {
 public:
  Simulation(unsigned seed, Crowd crowd)
      : random_{seed},
        is_narrow_{seed % 2 == 0},
        diagonals_{below(4) != 0},
        rules_{.terrain = below(4) == 0 ? nav::Terrain::stay : nav::Terrain::cheapest,
               .spread = below(2) == 0,
               .crowd = crowd},
        scene_{random_rows(), rules_, {.diagonals = diagonals_}} {}

  void run(int events) {
    observer_ = scene_.join();
    for (int event = 0; event < events && !testing::Test::HasFailure(); ++event) {
      act();
      check();
    }
    // Left in peace, everything comes to an end.
    for (int round = 0; round < 40; ++round) {
      scene_.finish_searches();
      check();
      scene_.wait(5s);
      check();
    }
    EXPECT_THAT(unanswered_, IsEmpty());
    EXPECT_EQ(scene_.room().next_deadline(), std::nullopt);
    for (const auto& [id, player] : scene_.room().players()) {
      EXPECT_TRUE(scene_.grid().walkable(player.walk.goal()));
    }
    if (rules_.crowd != Crowd::solid) return;
    std::string where;
    EXPECT_GE(trajectories_.closest(where), 0.5) << where;
  }

 private:
  static constexpr int width = 48;
  static constexpr int height = 8;
  static constexpr double top_speed = 12;

  struct View {
    std::map<PlayerId, protocol::Walk> walks;
    std::optional<int> sight;
  };

  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
  /// A crowd keeps to one end, so that they are in each other's way.
  [[nodiscard]] int span() const { return rules_.crowd == Crowd::pass ? width : 10; }
  Tile any_tile() { return {below(span()), below(height)}; }

  std::vector<std::string> random_rows() {
    // With more walls, a crowd meets in corridors.
    const std::string_view kinds =
        is_narrow_ ? "...............@@@@@@@@@23SDq" : "...............@@@23SDq";
    std::vector<std::string> rows(height);
    for (auto& row : rows) {
      for (int x = 0; x < width; ++x) row += kinds[below(kinds.size())];
    }
    return rows;
  }

  std::optional<int> any_sight() {
    return below(2) == 0 ? std::optional{1 + below(6)} : std::nullopt;
  }

  void act() {
    const auto& players = scene_.inboxes();
    const auto someone = std::next(players.begin(), below(players.size()))->first;
    const int dice = below(100);
    if (dice < 21) {
      ask(someone, protocol::Move{any_tile(), below(2) == 0});
    } else if (dice < 22) {
      ask(someone, protocol::Use{"gate"});
    } else if (dice < 23) {
      ask(someone, protocol::Follow{std::next(players.begin(), below(players.size()))->first});
    } else if (dice < 24) {
      scene_.set_tags(someone, std::vector<std::string>(below(2), "key"));
    } else if (dice < 25) {
      const protocol::Area area{4 + below(span() - 7), below(height - 3), 1 + below(3),
                                1 + below(3)};
      scene_.set_places({{.id = "gate", .tiles = {area}, .requirement = "key", .capacity = 2}});
    } else if (dice < 28) {
      ask(someone, protocol::Stop{});
    } else if (dice < 31) {
      ask(someone, protocol::Approach{std::next(players.begin(), below(players.size()))->first});
    } else if (dice < 33) {
      give_order_for(someone);
    } else if (dice < 62) {
      if (!scene_.searches().empty()) finish_any_search();
    } else if (dice < 84) {
      wait(Millis{below(below(4) == 0 ? 1000 : 100)});
    } else if (dice < 92) {
      edit_near(someone);
    } else if (dice < 96) {
      if (players.size() < 8) scene_.join_at(any_tile(), any_sight());
    } else if (dice < 97) {
      if (someone != observer_) resume(someone);
    } else if (dice < 98) {
      if (someone != observer_) leave(someone);
    } else if (below(8) == 0) {
      scene_.reload(random_rows(), {}, rules_);
    }
    // No other room has their leader.
    for (const auto& request : std::exchange(scene_.routes(), {})) {
      scene_.take(scene_.room().routed(scene_.now(), request.player, request.ticket,
                                       refused(ErrorCode::no_player, "")));
    }
    for (const auto& door : std::exchange(scene_.doors(), {})) {
      if (door.player != observer_ && players.contains(door.player)) leave(door.player);
    }
  }

  void ask(PlayerId id, const protocol::RoomRequest& request) {
    unanswered_.insert({id, scene_.send(id, request)});
  }

  void give_order_for(PlayerId id) {
    const int kind = below(4);
    if (kind == 0) return scene_.command(protocol::Put{id, any_tile()});
    if (kind == 1) return scene_.command(protocol::Set{.player = id, .frozen = below(3) == 0});
    protocol::Set set{.player = id};
    set.speed.given = true;
    set.speed.value = std::array{1.0, 3.0, 4.0, 7.0, top_speed}.at(below(5));
    scene_.command(set);
  }

  void finish_any_search() {
    const auto which = below(scene_.searches().size());
    const auto& job = scene_.searches()[which];
    // After a stream of edits, a path from an older grid is good enough.
    expect_optimal_ = &job.snapshot.grid().data() == &scene_.grid().data() &&
                      rules_.crowd == Crowd::pass && rules_.terrain == nav::Terrain::cheapest;
    scene_.finish_search(which);
    check();
    expect_optimal_ = false;
  }

  void edit_near(PlayerId id) {
    const auto [x, y] = position_at(scene_.walk(id), scene_.now() + Millis{below(1000)});
    std::vector<nav::TileChange> changes;
    for (int count = 1 + below(4); count > 0; --count) {
      const Tile tile{static_cast<int>(x) + below(3) - 1, static_cast<int>(y) + below(3) - 1};
      if (scene_.grid().contains(tile))
        changes.push_back({tile, std::array{0.0, 0.0, 1.0, 0.5, 4.0}[below(5)]});
    }
    scene_.edit(changes);
  }

  void forget_requests(PlayerId id) {
    // What is due already is still answered.
    scene_.wait(0ms);
    check();
    std::erase_if(unanswered_, [&](const auto& request) { return request.first == id; });
  }

  void resume(PlayerId id) {
    forget_requests(id);
    scene_.take(scene_.room().resume(scene_.now(), id, any_sight()));
    scene_.welcome(id);
  }

  void leave(PlayerId id) {
    forget_requests(id);
    scene_.leave(id);
    views_.erase(id);
  }

  void check() {
    for (auto& [id, inbox] : scene_.inboxes()) {
      for (const auto& event : std::exchange(inbox, {})) receive(id, event);
    }
    std::set<std::pair<int, int>> seats;
    for (const auto& [id, player] : scene_.room().players()) {
      check_view(id);
      const auto [x, y] = player.walk.goal();
      EXPECT_LE(player.shown_out_by, std::max(player.walk.end(), scene_.now())) << "held too long";
      EXPECT_TRUE(!player.sits || seats.insert({x, y}).second) << "two sit on one seat";
    }
  }

  void receive(PlayerId id, const protocol::Event& event) {
    auto& view = views_[id];
    if (id == observer_) trajectories_.take(event.body, scene_.now());
    const auto* walked = std::get_if<Walked>(&event.body);
    if (event.re && (walked == nullptr || walked->player == id)) {
      EXPECT_EQ(unanswered_.erase({id, *event.re}), 1) << "answered twice";
    }
    if (const auto* welcome = std::get_if<protocol::Welcome>(&event.body)) {
      view = {.sight = welcome->sight};
      for (const auto& player : welcome->players) view.walks[player.id] = player.walk;
    } else if (const auto* entered = std::get_if<protocol::Entered>(&event.body)) {
      EXPECT_TRUE(view.walks.emplace(entered->player.id, entered->player.walk).second) << "a twin";
    } else if (const auto* left = std::get_if<protocol::Left>(&event.body)) {
      EXPECT_EQ(view.walks.erase(left->player), 1) << "a stranger leaves";
    } else if (walked != nullptr) {
      ASSERT_TRUE(view.walks.contains(walked->player)) << "a stranger walks";
      if (id == observer_) check_walk(view.walks[walked->player], *walked);
      view.walks[walked->player] = walked->walk;
    }
  }

  void check_walk(const protocol::Walk& old, const Walked& walked) {
    const auto& walk = walked.walk;
    EXPECT_LE(walk.start, scene_.now());
    if (walked.placed) return;
    const auto tiles = tiles_of(walk);
    const bool steps = tiles.size() > 1;
    // Times are whole milliseconds.
    const double slack = top_speed / 0.5 / 1000;
    EXPECT_LE(apart(position_at(old, walk.start), position_at(walk, walk.start)), slack)
        << "a jump";
    if (!expect_optimal_) return;

    EXPECT_LE(apart(position_at(old, scene_.now()), position_at(walk, scene_.now())), 2 * slack)
        << "the step in progress has changed";
    const bool was_walking = old.start + old.path.back().after_start > scene_.now();
    const auto rest = std::span{tiles}.subspan(was_walking && steps ? 1 : 0);
    const auto& player = scene_.room().players().at(walked.player);
    const Ground ground{scene_.grid(), player.closed};
    if (!ground.walkable(rest.front()) || player.shown_out_by > scene_.now()) return;
    const nav::Snapshot plain{scene_.grid(),
                              {.algorithm = nav::Algorithm::astar, .diagonals = diagonals_}};
    const nav::Query query{.from = rest.front(), .to = rest.back(), .blocked = player.closed};
    EXPECT_NEAR(cost_of(rest, scene_.grid()), search_.find(plain, query).cost, 0.01);
  }

  /// The grid is the same all through a wait, so no step that began in it may be illegal.
  void wait(Millis time) {
    const auto since = scene_.now();
    for (auto left = time; left > 0ms; left -= 100ms) {
      scene_.wait(std::min(left, Millis{100}));
      check();
      for (const auto& [id, player] : scene_.room().players()) {
        const auto& walk = player.walk;
        const auto behind = walk.behind(scene_.now());
        if (behind == walk.steps() || walk.time(behind) <= since) continue;
        if (walk.tile(behind) == walk.tile(behind + 1)) continue;
        const Ground ground{
            scene_.grid(),
            player.shown_out_by > scene_.now() ? std::span<const nav::TileSet>{} : player.closed,
            diagonals_};
        EXPECT_TRUE(ground.can_step(walk.tile(behind), walk.tile(behind + 1))) << "into a wall";
      }
    }
  }

  void check_view(PlayerId id) {
    const auto& view = views_.at(id);
    const auto here = position_at(scene_.walk(id), scene_.now());
    for (const auto& [other, walk] : view.walks) {
      ASSERT_TRUE(scene_.room().players().contains(other)) << "a ghost";
      EXPECT_EQ(walk.start, scene_.walk(other).start);
      EXPECT_EQ(walk.path, scene_.walk(other).path);
    }
    for (const auto& [other, player] : scene_.room().players()) {
      const double distance = apart(here, position_at(scene_.walk(other), scene_.now()));
      if (distance <= view.sight.value_or(width)) {
        EXPECT_TRUE(view.walks.contains(other)) << "unseen inside the view";
      } else if (distance > *view.sight + 14) {
        EXPECT_FALSE(view.walks.contains(other)) << "seen far outside the view";
      }
    }
  }

  std::mt19937 random_;
  bool is_narrow_;
  bool diagonals_;
  Rules rules_;
  Scene scene_;
  nav::Search search_;
  PlayerId observer_{};
  std::map<PlayerId, View> views_;
  std::set<std::pair<PlayerId, std::int64_t>> unanswered_;
  tests::Trajectories trajectories_;
  bool expect_optimal_ = false;
};

TEST(Simulation, EveryPromiseHoldsAfterEveryEvent) {
  const char* wanted = std::getenv("PLAZA_SIMULATIONS");
  const unsigned seeds = wanted == nullptr ? 12 : std::stoul(wanted);
  for (unsigned seed = 1; seed <= seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    for (const auto crowd : {Crowd::pass, Crowd::solid, Crowd::polite}) {
      SCOPED_TRACE(name_of(crowd));
      EXPECT_NO_THROW(Simulation(seed, crowd).run(1000));
    }
  }
}

}  // namespace
}  // namespace plaza::world

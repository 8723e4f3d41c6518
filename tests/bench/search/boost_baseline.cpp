#include "tests/bench/search/boost_baseline.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace plaza::bench {
namespace {

using Vertex = std::uint32_t;
/// Whole numbers, because the rounding of doubles makes astar_search reopen closed vertices.
using Weight = std::int64_t;
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Weight,
                                                 boost::no_property, Vertex, std::uint32_t>;

constexpr double weight_per_tile = 1 << 30;

Weight step_weight(double factor, bool diagonal) {
  return std::llround(factor * weight_per_tile * (diagonal ? std::numbers::sqrt2 : 1));
}

struct GoalReached {};

struct StopAtGoal : boost::default_astar_visitor {
  explicit StopAtGoal(Vertex vertex) : goal{vertex} {}

  // Throwing is the library's way to end a search.
  void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
    if (vertex == goal) throw GoalReached{};
  }

  Vertex goal;
};

}  // namespace

struct BoostBaseline::State {
  nav::Grid grid;
  std::vector<Vertex> vertices;
  std::vector<nav::Tile> tiles;
  Graph graph;
  std::vector<Vertex> parents;
  std::vector<Weight> distances;
  std::vector<Weight> ranks;
  std::vector<boost::default_color_type> colours;

  Vertex& vertex_at(nav::Tile tile) { return vertices[tile.y * grid.width() + tile.x]; }
};

BoostBaseline::BoostBaseline(const nav::Grid& grid) : state_{new State{grid}} {
  State& state = *state_;
  state.vertices.resize(grid.width() * grid.height());
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      if (!grid.walkable({x, y})) continue;
      state.vertex_at({x, y}) = static_cast<Vertex>(state.tiles.size());
      state.tiles.push_back({x, y});
    }
  }

  std::vector<std::pair<Vertex, Vertex>> edges;
  std::vector<Weight> weights;
  for (const nav::Tile from : state.tiles) {
    for (int around = 0; around < 9; ++around) {
      const nav::Tile to{from.x + around % 3 - 1, from.y + around / 3 - 1};
      if (!grid.can_step(from, to)) continue;
      edges.emplace_back(state.vertex_at(from), state.vertex_at(to));
      weights.push_back(step_weight(grid.factor(to), from.x != to.x && from.y != to.y));
    }
  }
  const auto count = static_cast<Vertex>(state.tiles.size());
  state.graph = Graph{boost::edges_are_sorted, edges.begin(), edges.end(), weights.begin(), count};
  state.parents.resize(count);
  state.distances.resize(count);
  state.ranks.resize(count);
  state.colours.resize(count);
}

BoostBaseline::~BoostBaseline() = default;

BoostBaseline::Path BoostBaseline::find(nav::Tile from, nav::Tile to) {
  State& state = *state_;
  const Vertex start = state.vertex_at(from);
  const Vertex goal = state.vertex_at(to);
  const Weight straight = step_weight(state.grid.smallest_factor(), false);
  const Weight diagonal = step_weight(state.grid.smallest_factor(), true);
  const auto octile = [=, tiles = state.tiles.data()](Vertex vertex) {
    const int dx = std::abs(tiles[vertex].x - to.x);
    const int dy = std::abs(tiles[vertex].y - to.y);
    return straight * std::max(dx, dy) + (diagonal - straight) * std::min(dx, dy);
  };

  Path path;
  try {
    boost::astar_search(state.graph, start, octile,
                        boost::visitor(StopAtGoal{goal})
                            .weight_map(get(boost::edge_bundle, state.graph))
                            .predecessor_map(state.parents.data())
                            .distance_map(state.distances.data())
                            .rank_map(state.ranks.data())
                            .color_map(state.colours.data()));
  } catch (const GoalReached&) {
    path.cost = static_cast<double>(state.distances[goal]) / weight_per_tile;
    for (Vertex vertex = goal; vertex != start; vertex = state.parents[vertex]) {
      path.tiles.push_back(state.tiles[vertex]);
    }
    path.tiles.push_back(from);
    std::ranges::reverse(path.tiles);
  }
  return path;
}

}  // namespace plaza::bench

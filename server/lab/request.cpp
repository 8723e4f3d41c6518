#include "lab/request.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/json_reader.hpp"

namespace plaza::lab {
namespace {

/// Carries the first fault out to parse_request, and no further.
struct BadField : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A JSON value that knows its place in the request.
class Field {
 public:
  Field(const nlohmann::json& value, std::string path) : value_{&value}, path_{std::move(path)} {}

  [[noreturn]] void must(std::string_view rule) const {
    throw BadField{fmt::format("{} must {}.", path_.empty() ? "The request" : path_, rule)};
  }

  [[nodiscard]] std::optional<Field> find(std::string_view key) const {
    if (!value_->is_object()) must("be an object");
    const auto found = value_->find(key);
    if (found == value_->end() || found->is_null()) return std::nullopt;
    return Field{*found, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key)};
  }

  [[nodiscard]] Field at(std::string_view key) const {
    auto field = find(key);
    if (!field) must(fmt::format("have \"{}\"", key));
    return *std::move(field);
  }

  [[nodiscard]] std::vector<Field> items(std::size_t least, std::size_t most) const {
    if (!value_->is_array() || value_->size() < least || value_->size() > most) {
      must(least == most ? fmt::format("be a list of {}", most)
                         : fmt::format("be a list of {} to {}", least, most));
    }
    std::vector<Field> fields;
    fields.reserve(value_->size());
    for (const auto& item : *value_) {
      fields.emplace_back(item, fmt::format("{}[{}]", path_, fields.size()));
    }
    return fields;
  }

  [[nodiscard]] double number(double least, double most) const {
    if (!within(least, most)) must(fmt::format("be a number from {} to {}", least, most));
    return value_->get<double>();
  }

  [[nodiscard]] int integer(int least, int most) const {
    if (!within(least, most) || std::trunc(value_->get<double>()) != value_->get<double>()) {
      must(fmt::format("be a whole number from {} to {}", least, most));
    }
    return value_->get<int>();
  }

  [[nodiscard]] std::string_view text() const {
    if (!value_->is_string()) must("be a string");
    return value_->get_ref<const std::string&>();
  }

  /// `names` are in the order of the enum.
  template <typename Enum, std::size_t Count>
  [[nodiscard]] Enum one_of(const std::array<std::string_view, Count>& names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) must(fmt::format("be one of {}", fmt::join(names, ", ")));
    return static_cast<Enum>(found - names.begin());
  }

 private:
  [[nodiscard]] bool within(double least, double most) const {
    return value_->is_number() && value_->get<double>() >= least && value_->get<double>() <= most;
  }

  const nlohmann::json* value_;
  std::string path_;
};

std::vector<double> read_rows(const Field& rows, std::size_t width, std::size_t height) {
  std::vector<double> factors;
  factors.reserve(width * height);
  for (const Field& row : rows.items(height, height)) {
    const std::string_view tiles = row.text();
    if (tiles.size() != width || tiles.find_first_not_of(".@") != std::string_view::npos) {
      row.must(fmt::format("have {} tiles, each . or @", width));
    }
    for (const char tile : tiles) factors.push_back(tile == '.' ? 1 : nav::blocked);
  }
  return factors;
}

nav::Grid read_grid(const Field& grid) {
  const int width = grid.at("width").integer(1, limits::grid_side);
  const int height = grid.at("height").integer(1, limits::grid_side);
  std::vector<double> factors = read_rows(grid.at("rows"), width, height);

  if (const auto runs = grid.find("factors")) {
    for (const Field& run : runs->items(0, factors.size())) {
      const auto parts = run.items(4, 4);
      const int x = parts[0].integer(0, width - 1);
      const int y = parts[1].integer(0, height - 1);
      const auto tiles = std::span{factors}.subspan(y * width + x, parts[2].integer(1, width - x));
      if (std::ranges::count(tiles, nav::blocked) > 0) run.must("cover only walkable tiles");
      std::ranges::fill(tiles, parts[3].number(nav::lowest_factor, nav::highest_factor));
    }
  }
  return {width, height, factors};
}

nav::Tile read_tile(const Field& tile, const nav::Grid& grid) {
  const auto parts = tile.items(2, 2);
  return {parts[0].integer(0, grid.width() - 1), parts[1].integer(0, grid.height() - 1)};
}

nav::Method read_method(const Field& field) {
  nav::Method method{.algorithm =
                         field.at("algorithm").one_of<nav::Algorithm>(nav::algorithm_names)};
  if (const auto heuristic = field.find("heuristic")) {
    method.heuristic = heuristic->one_of<nav::Heuristic>(nav::heuristic_names);
  }
  if (const auto size = field.find("cluster_size")) {
    method.cluster_size = size->integer(limits::smallest_cluster, limits::largest_cluster);
  }
  return method;
}

Request read_request(const Field& root) {
  Request request{.grid = read_grid(root.at("grid"))};
  request.query.from = read_tile(root.at("from"), request.grid);
  request.query.to = read_tile(root.at("to"), request.grid);
  if (const auto terrain = root.find("terrain")) {
    request.query.terrain = terrain->one_of<nav::Terrain>(nav::terrain_names);
  }
  for (const Field& method : root.at("methods").items(1, limits::methods)) {
    request.methods.push_back(read_method(method));
  }
  return request;
}

CrowdRequest read_crowd_request(const Field& root) {
  CrowdRequest request{.grid = read_grid(root.at("grid"))};
  for (const Field& walker : root.at("walkers").items(1, limits::walkers)) {
    const nav::Tile from = read_tile(walker.at("from"), request.grid);
    if (std::ranges::count(request.walkers, from, &CrowdRequest::Walker::from) > 0) {
      walker.must("start on a tile of its own");
    }
    request.walkers.push_back({from, read_tile(walker.at("to"), request.grid)});
  }
  return request;
}

template <class T>
tl::expected<T, std::string> parse(std::string_view body, T (*read)(const Field&)) {
  using Error = tl::unexpected<std::string>;
  if (protocol::json_depth(body) > limits::json_depth) {
    return Error{fmt::format("The request nests deeper than {} levels.", limits::json_depth)};
  }
  try {
    const auto root = nlohmann::json::parse(body);
    return read({root, ""});
  } catch (const nlohmann::json::parse_error& error) {
    return Error{fmt::format("The request is not JSON: it goes wrong at byte {}.", error.byte)};
  } catch (const nlohmann::json::out_of_range&) {
    return Error{"The request has a number that is too large to read."};
  } catch (const BadField& error) {
    return Error{error.what()};
  }
}

}  // namespace

tl::expected<Request, std::string> parse_request(std::string_view body) {
  return parse(body, read_request);
}

tl::expected<CrowdRequest, std::string> parse_crowd_request(std::string_view body) {
  return parse(body, read_crowd_request);
}

}  // namespace plaza::lab

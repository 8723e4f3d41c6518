#include "bot/room_map.hpp"

#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

namespace plaza::bot {
namespace {

constexpr int picks_tried = 1000;

auto fetch_json(const Endpoint& endpoint, const std::string& path, const auto& read) {
  const auto body = fetch(endpoint, path);
  if (!body) throw SetupError{body.error()};
  try {
    return read(nlohmann::json::parse(*body));
  } catch (const std::exception& error) {
    throw SetupError{endpoint.url.authority + endpoint.url.path + path +
                     " isn't what Plaza serves there: " + error.what()};
  }
}

nav::Grid read_grid(const nlohmann::json& json) {
  std::vector<double> factors;
  for (const auto& row : json.at("rows")) {
    for (const char c : row.get<std::string>()) factors.push_back(c == '.' ? 1 : nav::blocked);
  }
  return {json.at("width").get<int>(), json.at("height").get<int>(), factors};
}

std::vector<Tile> read_doors(const nlohmann::json& scene) {
  std::vector<Tile> tiles;
  for (const auto& door : scene.at("doors")) {
    for (const auto& at : door.at("tiles")) {
      tiles.push_back({at.at(0).get<int>(), at.at(1).get<int>()});
    }
  }
  return tiles;
}

}  // namespace

Tile RoomMap::pick(Tile centre, int reach, Random& random) const {
  const auto along = [&](int middle, int size) {
    return std::uniform_int_distribution{std::max(middle - reach, 0),
                                         std::min(middle + reach, size - 1)}(random);
  };
  const auto region = grid.region(centre);
  for (int i = 0; i < picks_tried; ++i) {
    const Tile tile{along(centre.x, grid.width()), along(centre.y, grid.height())};
    if (grid.walkable(tile) && (region == 0 || grid.region(tile) == region) &&
        std::ranges::count(doors, tile) == 0) {
      return tile;
    }
  }
  return centre;
}

Tile RoomMap::in_largest_region(Random& random) const {
  std::map<std::size_t, int> hits;
  Tile best = grid.nearest_walkable({}).value_or(Tile{});
  for (int i = 0; i < picks_tried; ++i) {
    const Tile tile{static_cast<int>(random() % grid.width()),
                    static_cast<int>(random() % grid.height())};
    if (!grid.walkable(tile)) continue;
    const int count = ++hits[grid.region(tile)];
    if (count > hits[grid.region(best)]) best = tile;
  }
  return best;
}

std::vector<std::string> fetch_open_rooms(const Endpoint& endpoint) {
  return fetch_json(endpoint, "api/rooms", [](const nlohmann::json& rooms) {
    std::vector<std::string> ids;
    for (const auto& room : rooms) {
      if (room.at("access") == "open") ids.push_back(room.at("id").get<std::string>());
    }
    return ids;
  });
}

RoomMap fetch_room_map(const Endpoint& endpoint, const std::string& room) {
  const auto path = "api/rooms/" + percent_encoded(room);
  auto grid = fetch_json(endpoint, path + "/grid", read_grid);
  return {room, std::move(grid), fetch_json(endpoint, path + "/map", read_doors)};
}

}  // namespace plaza::bot

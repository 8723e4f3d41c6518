#include "sim/world/maps.hpp"

#include <fmt/format.h>

#include "core/base64.hpp"

namespace plaza::sim {
namespace {

std::string draw_map() {
  constexpr std::string_view walls =
      "......."
      "......."
      ".##.#.."
      "....#.."
      "......."
      "..#...."
      ".......";
  std::vector<int> collisions;
  for (const char tile : walls) collisions.push_back(tile == '#' ? 1 : 0);
  std::string doors;
  for (int x = 0; const auto room : room_ids) {
    doors += fmt::format(R"(,{{"x":{},"y":0,"width":1,"height":1,"properties":[
        {{"name":"exitUrl","type":"string","value":"{}.tmj"}}]}})",
                         std::exchange(x, x + 2), room);
  }
  return fmt::format(R"({{"type":"map","orientation":"orthogonal","width":{0},"height":{0},
      "tilewidth":1,"tileheight":1,"tilesets":[{{"firstgid":1,"name":"tiles","tilewidth":1,
        "tileheight":1,"image":"none.png","imagewidth":1,"imageheight":1,"tilecount":1,"columns":1}}],
      "layers":[{{"type":"tilelayer","name":"floor","width":{0},"height":{0},"data":[{1}]}},
        {{"type":"tilelayer","name":"collision","width":{0},"height":{0},"data":[{2}]}},
        {{"type":"objectgroup","name":"places","objects":[
          {{"x":3,"y":3,"width":1,"height":1,"class":"spawn"}},
          {{"x":5,"y":5,"width":2,"height":2,"class":"quiet","name":"Nook"}}{3}]}}]}})",
                     map_size, fmt::join(std::vector(walls.size(), 1), ","),
                     fmt::join(collisions, ","), doors);
}

const std::string& map_json() {
  static const auto json = draw_map();
  return json;
}

}  // namespace

std::string upload_json(std::string_view settings) {
  return fmt::format(
      R"({{"settings":{{{}}},"map":"m.tmj","files":[{{"name":"m.tmj","base64":"{}"}}]}})", settings,
      to_base64(map_json()));
}

const nav::Grid& map_grid() {
  static const auto map = MemoryMapFolder{}.load("any.tmj", {}).value();
  return map.grid;
}

std::vector<MemoryMapFolder::Change> MemoryMapFolder::scan() {
  std::vector<Change> changes;
  if (std::exchange(scanned_, true)) return changes;
  for (const auto room : std::span{room_ids}.first(map_files)) {
    changes.push_back({std::string{room}, {std::string{room} + ".tmj"}});
  }
  return changes;
}

tl::expected<maps::Map, maps::LoadError> MemoryMapFolder::load(
    const std::filesystem::path& file, const maps::LoadOptions& options) const {
  return maps::load_map(maps::Bundle{{file.string(), map_json()}}, file.string(), options);
}

std::optional<maps::Skimmed> MemoryMapFolder::skim(const std::filesystem::path& file) const {
  return maps::skim_map(maps::Bundle{{file.string(), map_json()}}, file.string());
}

}  // namespace plaza::sim

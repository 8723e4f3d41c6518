// A whole world in one upload.

#include "api/bodies.hpp"
#include "api/route.hpp"
#include "core/base64.hpp"
#include "maps/lint.hpp"
#include "maps/world_bundle.hpp"

namespace plaza::api {
namespace {

constexpr std::size_t most_rooms_of_a_world = 500;

struct PlannedRoom {
  const maps::WorldRoom* room = nullptr;
  std::string map;
  std::vector<std::string> files;

  std::string name;
  bool replaces = false;
  std::vector<std::string> warnings;

  static void fields(auto& self, auto&& field) {
    field("id", self.room->id);
    field("name", self.name);
    field("replaces", self.replaces);
    field("warnings", self.warnings);
  }
};

struct WorldPlan {
  std::vector<PlannedRoom> rooms;
  std::vector<std::string> warnings;

  static void fields(auto& self, auto&& field) {
    field("rooms", self.rooms);
    field("warnings", self.warnings);
  }
};

/// Works out the rooms of a world, and all that could be said against them. Its calls block.
class WorldPlanner {
 public:
  WorldPlanner(WorldRequest request, const settings::Settings& server,
               rooms::Catalogue::Summaries served)
      : bundle_{std::move(request.files)},
        request_{std::move(request)},
        server_{server},
        served_{std::move(served)} {}

  Result<WorldPlan> plan() {
    const auto& world = bundle_.world();
    if (world.rooms.size() > most_rooms_of_a_world) {
      return bad_world("A world may have " + std::to_string(most_rooms_of_a_world) + " rooms.");
    }
    for (const auto& [key, text] : request_.settings) {
      if (!text) continue;
      if (auto fault = settings::check_room_setting(key, *text)) return bad_world(*fault);
      given_[key] = *text;
    }
    plan_.warnings = world.warnings;
    for (const auto& room : world.rooms) {
      if (const auto added = add(room); !added) return refused(added);
    }
    if (plan_.rooms.empty()) {
      return bad_world("There is no map among the files that can be a room. " +
                       (plan_.warnings.empty() ? "Maps are .tmx, .tmj, .json, .wam or .map files."
                                               : plan_.warnings.front()));
    }
    for (std::size_t i = 0; i < plan_.rooms.size(); ++i) check_doors(plan_.rooms[i], doors_[i]);
    return std::move(plan_);
  }

  /// What PUT /api/rooms/{room} takes.
  [[nodiscard]] std::string body_for(const PlannedRoom& planned) const {
    auto files = json_objects(bundle_.take_out(*planned.room, planned.files),
                              [](auto& field, const auto& file) {
                                field("name", file.first);
                                field("base64", to_base64(file.second));
                              });
    std::map<std::string, protocol::JsonText> settings;
    for (const auto& [key, text] : request_.settings) {
      settings[key] = {text ? protocol::to_json(*text) : "null"};
    }
    return json_object([&](auto& field) {
      field("map", planned.map);
      field("files", protocol::JsonText{std::move(files)});
      field("settings", settings);
      field("keep", request_.keep);
    });
  }

 private:
  static tl::unexpected<Error> bad_world(std::string why) {
    return refused(ErrorCode::bad_message, std::move(why));
  }

  [[nodiscard]] const rooms::RoomSummary* served(const std::string& key) const {
    const auto key_of = [](const rooms::SummaryPtr& room) -> auto& { return room->ref.key; };
    const auto found = std::ranges::lower_bound(*served_, key, {}, key_of);
    return found != served_->end() && (*found)->ref.key == key ? found->get() : nullptr;
  }

  Result<> add(const maps::WorldRoom& room) {
    auto part = bundle_.load(room, settings::for_room(server_, room.id, {}, given_).settings.map);
    if (!part) {
      if (part.error().not_a_map) return {};
      plan_.warnings.push_back(part.error().message);
      far_sides_[room.id] = {true, part.error().message};
      return {};
    }
    const auto* earlier = served(room.id);
    if (earlier != nullptr && (!earlier->uploaded || earlier->copy)) {
      const auto* origin = earlier->copy ? " was made from a template" : " comes from a map file";
      return bad_world("The room " + room.id + origin + ". Rename " + protocol::quote(part->name) +
                       ", and the doors to it.");
    }
    if (part->files.size() >= most_uploaded_files) {
      return bad_world(protocol::quote(part->name) + " needs too many files: a room may have " +
                       std::to_string(most_uploaded_files) + '.');
    }
    auto& map = part->map;
    auto own = settings::for_room(server_, room.id, map.properties, given_);
    map.warnings.insert(map.warnings.end(), own.warnings.begin(), own.warnings.end());
    plan_.rooms.push_back({&room, part->name, std::move(part->files), own.settings.name,
                           earlier != nullptr, std::move(map.warnings)});
    far_sides_[room.id] = maps::far_side_of(map);
    doors_.push_back(maps::Layout{map.places, map.grid}.doors);
    return {};
  }

  void check_doors(PlannedRoom& planned, const std::vector<maps::Layout::Door>& doors) const {
    const auto warnings = maps::door_warnings(doors, planned.map, [&](const std::string& id) {
      const auto key = id.empty() ? planned.room->id : rooms::room_key(id);
      const auto own = far_sides_.find(key);
      return own != far_sides_.end() ? own->second : maps::FarSide{served(key) != nullptr};
    });
    planned.warnings.insert(planned.warnings.end(), warnings.begin(), warnings.end());
  }

  maps::WorldBundle bundle_;
  /// Without its files.
  WorldRequest request_;
  const settings::Settings& server_;
  rooms::Catalogue::Summaries served_;
  settings::TextByKey given_;
  WorldPlan plan_;
  /// For each room of the plan.
  std::vector<std::vector<maps::Layout::Door>> doors_;
  std::map<std::string, maps::FarSide> far_sides_;
};

/// Only a room's owner may change it, so each goes there as an upload of its own.
Answer upload_part(Call& call, const WorldPlanner& planner, const PlannedRoom& planned) {
  const auto& id = planned.room->id;
  placement::RoomRoute upload{id, {"PUT", {"api", "rooms", id}}, call.actor.credentials};
  upload.request.address = call.request.address;
  upload.request.body =
      co_await runtime::ask(call.workers.bodies, [&] { return planner.body_for(planned); });
  co_return co_await call.services.placement.call(upload);
}

Answer upload_world(Call& call) {
  auto request =
      co_await runtime::ask(call.workers.bodies, [&] { return read_world(call.request.body); });
  if (!request) co_return refused(request);
  const bool only_checks = request->check;
  co_await call.services.placement.catch_up();
  const auto served = call.services.catalogue.summaries();
  std::optional<WorldPlanner> planner;
  const auto plan = co_await runtime::ask(call.workers.bodies, [&] {
    return planner.emplace(std::move(*request), call.services.settings, served).plan();
  });
  if (!plan) co_return refused(plan);

  for (std::size_t stored = 0; !only_checks && stored < plan->rooms.size(); ++stored) {
    const auto& planned = plan->rooms[stored];
    auto uploaded = co_await upload_part(call, *planner, planned);
    if (uploaded) continue;
    uploaded.error().message =
        "The room " + planned.room->id + " failed, after " + std::to_string(stored) + " of " +
        std::to_string(plan->rooms.size()) + " were stored: " + uploaded.error().message;
    co_return uploaded;
  }
  co_return json_text(protocol::to_json(*plan));
}

}  // namespace

std::span<const Route> world_routes() {
  static constexpr std::array routes{
      Route{"POST", "/api/worlds", Need::admin, At::node, upload_world, Body::upload},
  };
  return routes;
}

}  // namespace plaza::api

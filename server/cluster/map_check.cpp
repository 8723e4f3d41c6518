#include "cluster/map_check.hpp"

#include "cluster/digest.hpp"
#include "telemetry/log.hpp"

namespace plaza::cluster {
namespace {

/// Of what was read, so that a file's path and line ends don't matter.
std::string digest_of(const maps::Map& map) {
  auto made = digest("map", maps::scene_json(map));
  std::vector<double> row(map.grid.width());
  for (int y = 0; y < map.grid.height(); ++y) {
    for (int x = 0; x < map.grid.width(); ++x) row[x] = map.grid.factor({x, y});
    made = digest(made, pack(row));
  }
  return made;
}

}  // namespace

MapCheck::MapCheck(const Context& context) : context_{context} {
  handle<CompareMaps>(context.mesh, [this](NodeId, CompareMaps& asked) { return answer(asked); });
}

Async<TextPairs> MapCheck::own_digests() {
  TextPairs by_room;
  std::map<std::string, std::string> current;
  const auto rooms = context_.host.rooms().all();
  for (const auto& entry : rooms) {
    const auto source = entry.second->layout->source;
    if (source->upload) continue;
    auto made = digests_[source->revision];
    if (made.empty()) {
      made = co_await host::ask(context_.services.tables, [&] { return digest_of(source->map); });
    }
    by_room.emplace_back(entry.first, current[source->revision] = made);
  }
  digests_ = std::move(current);
  co_return by_room;
}

Async<CompareMaps::Reply> MapCheck::answer(const CompareMaps& asked) {
  auto own = co_await own_digests();
  if (digest("maps", pack(own)) == asked.digest_of_all) co_return std::nullopt;
  co_return own;
}

Async<> MapCheck::compare_with(NodeId node) {
  const auto own = co_await own_digests();
  const CompareMaps asked{digest("maps", pack(own))};
  const auto reply = co_await call(context_.mesh, node, asked);
  if (!reply) co_return;
  if (!*reply) co_return told_.clear();

  std::map<std::string, std::pair<std::string, std::string>> both;
  for (const auto& [room, made] : own) both[room].first = made;
  for (const auto& [room, made] : **reply) both[room].second = made;
  for (const auto& [room, made] : both) {
    const auto& [here, there] = made;
    if (here == there || !told_.insert(pack(std::vector{room, here, there})).second) continue;
    const auto* cause = here.empty()    ? "this node has no such map"
                        : there.empty() ? "that node has no such map"
                                        : "its content isn't the same";
    telemetry::log(telemetry::Level::warning, "map differs from the cluster's",
                   {{"room", room}, {"node", number_of(node)}, {"cause", cause}});
  }
}

}  // namespace plaza::cluster

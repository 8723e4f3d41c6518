#include "cluster/ownership/map_check.hpp"

#include "identity/secrets.hpp"
#include "telemetry/log.hpp"

namespace plaza::cluster {
namespace {

std::string digest_of_all(const std::map<std::string, std::string>& by_room) {
  std::string all;
  for (const auto& [room, map] : by_room) all.append(room).append("/").append(map);
  return identity::hmac_sha256("maps", all);
}

}  // namespace

MapCheck::MapCheck(Mesh& mesh, placement::Node& node) : mesh_{mesh}, node_{node} {
  mesh.handle<CompareMaps>([this](NodeId, CompareMaps& asked) { return answer(asked); });
}

Async<CompareMaps::Reply> MapCheck::answer(const CompareMaps& asked) {
  auto own = co_await node_.map_digests();
  if (digest_of_all(own) == asked.digest_of_all) co_return std::nullopt;
  co_return own;
}

Async<> MapCheck::compare_with(NodeId other) {
  if (pause_ > 0) {
    --pause_;
    co_return;
  }
  const auto own = co_await node_.map_digests();
  constexpr std::size_t rooms_for_each_pause = 100;
  pause_ = own.size() / rooms_for_each_pause;
  const CompareMaps asked{digest_of_all(own)};
  const auto reply = co_await mesh_.call(other, asked);
  if (!reply) co_return;
  if (!*reply) co_return told_.clear();

  using Digest = std::optional<std::string>;
  std::map<std::string, std::pair<Digest, Digest>> both;
  for (const auto& [room, digest] : own) both[room].first = digest;
  for (const auto& [room, digest] : **reply) both[room].second = digest;
  for (const auto& [room, digests] : both) {
    const auto& [here, there] = digests;
    if (here && there && (here == there || here->empty() || there->empty())) continue;
    if (!told_.insert({room, here.value_or("none"), there.value_or("none")}).second) continue;
    const auto* cause = !here    ? "this node has no such map"
                        : !there ? "that node has no such map"
                                 : "its content isn't the same";
    telemetry::log(telemetry::Level::warning, "map differs from the cluster's",
                   {{"room", room}, {"node", number_of(other)}, {"cause", cause}});
  }
}

}  // namespace plaza::cluster

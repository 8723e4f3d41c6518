#include "lab/route.hpp"

#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "lab/request.hpp"
#include "lab/trace.hpp"

namespace plaza::lab {
namespace {

using nlohmann::json;

/// Three decimals are more than the page shows, and halve the answer's size.
double rounded(double value) { return std::round(value * 1000) / 1000; }

json encode(nav::Tile tile) { return json::array({tile.x, tile.y}); }

json encode(const nav::Cluster& cluster) { return encode(cluster.top_left); }

json encode(const nav::Visit& visit) {
  return json::array({visit.tile.x, visit.tile.y, visit.parent.x, visit.parent.y, rounded(visit.g),
                      rounded(visit.h)});
}

json encode(const Event& event) {
  return std::visit([](const auto& what) { return encode(what); }, event);
}

json encode(const Phase& phase);

template <typename Item>
json encode(const std::vector<Item>& items) {
  json list = json::array();
  for (const Item& item : items) list.push_back(encode(item));
  return list;
}

json encode(const Phase& phase) {
  const char* kind = phase.stage == nav::Stage::steps   ? "steps"
                     : phase.stage == nav::Stage::jumps ? "jumps"
                                                        : "clusters";
  return {{"kind", kind}, {"events", encode(phase.events)}};
}

/// A parsed query lies inside its grid, and has neither a budget nor a way to be cancelled.
json encode(nav::Status status) {
  if (status == nav::Status::found) return "found";
  return status == nav::Status::blocked_start ? "blocked_start" : "no_path";
}

json encode(const nav::Method& method, const Trace& trace) {
  return {{"exact", nav::is_exact(method)},
          {"status", encode(trace.result.status)},
          {"path", encode(trace.result.path)},
          {"cost", rounded(trace.result.cost)},
          {"expanded", trace.result.expanded},
          {"peak_open", trace.result.peak_open},
          {"micros", rounded(trace.search_time.count())},
          {"prepare_micros", rounded(trace.prepare_time.count())},
          {"phases", encode(trace.phases)},
          {"truncated", trace.truncated},
          {"coarse_path", encode(trace.coarse_path)},
          {"corridor", encode(trace.corridor)}};
}

}  // namespace

tl::expected<std::string, std::string> trace_json(std::string_view request_body) {
  const auto request = parse_request(request_body);
  if (!request) return tl::unexpected{request.error()};

  const std::size_t events_each = limits::events / request->methods.size();
  json runs = json::array();
  for (const nav::Method& method : request->methods) {
    const nav::Snapshot snapshot{request->grid, method};
    runs.push_back(encode(method, trace_search(snapshot, request->query, events_each)));
  }
  return json{{"runs", std::move(runs)}}.dump();
}

}  // namespace plaza::lab

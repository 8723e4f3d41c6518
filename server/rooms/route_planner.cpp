#include "rooms/route_planner.hpp"

#include <set>

#include "rooms/access.hpp"

namespace plaza::rooms {

RoutePlanner::RoutePlanner(const runtime::Strand& control, const settings::Auth& auth,
                           Catalogue& catalogue, RoomLoader& loader)
    : control_{control}, auth_{auth}, catalogue_{catalogue}, loader_{loader} {
  catalogue.on_change([this](const std::string& key) {
    ++revision_;
    worker_.post([this, key] { atlas_.forget(key); });
  });
}

Result<> RoutePlanner::check_end(const identity::Principal& who, std::string& room) const {
  return catalogue_.get(room).and_then([&](const RoomPtr& found) {
    room = found->ref().key;
    auto allowed = check_entry(who, *found->summary, auth_);
    // The usual refusal gives the room's title.
    if (!allowed && !may_knock(who, *found->summary, auth_)) {
      allowed.error().message = "That room is closed to you.";
    }
    return allowed;
  });
}

Async<bool> RoutePlanner::chart(std::string key, std::string address) {
  const auto running = co_await loader_.hold(key, address);
  const auto room = catalogue_.find(key);
  if (!running || !room || !room->is_running()) co_return false;
  worker_.post([this, definition = room->definition] { atlas_.add(*definition); });
  co_return true;
}

Async<Atlas::Attempt> RoutePlanner::attempt(const RouteQuery& query, const std::string& address,
                                            Atlas::Progress& progress, Time end) {
  // So a crowd that shares an address and a room has one place in the queue of either.
  const auto crowds_turn = co_await turns_.lock(address + '/' + query.from_room);
  const auto addresses_turn = co_await turns_.lock(address);
  const auto rooms_turn = co_await turns_.lock('/' + query.from_room);
  Atlas::Attempt too_late{.paused = true};
  if (control_.now() >= end) co_return too_late;
  const auto rooms = catalogue_.summaries();
  co_return co_await runtime::ask(worker_,
                                  [&] { return atlas_.find(query, progress, *rooms, auth_); });
}

Async<Result<Route>> RoutePlanner::find(RouteQuery query, std::string address) {
  constexpr std::chrono::seconds patience{20};
  for (auto* room : {&query.from_room, &query.to_room}) {
    if (const auto allowed = check_end(query.who, *room); !allowed) co_return refused(allowed);
  }
  for (auto& room : query.avoid) room = room_key(room);
  worker_.post([this] { atlas_.trim(); });

  Atlas::Progress progress;
  std::set<std::string> seen;
  for (const auto end = control_.now() + patience; control_.now() < end;) {
    auto tried = co_await attempt(query, address, progress, end);
    if (tried.is_done()) co_return std::move(tried.route);
    for (const auto& key : tried.missing) {
      if (control_.now() >= end) break;
      if (!seen.insert(key).second) ++progress.setbacks;
      const bool charted = co_await chart(key, address);
      if (!charted) query.avoid.push_back(key);
    }
  }
  co_return refused(ErrorCode::unavailable, "That way is still being worked out. Try again.");
}

}  // namespace plaza::rooms

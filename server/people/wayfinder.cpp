#include "people/wayfinder.hpp"

namespace plaza::people {

Wayfinder::Wayfinder(runtime::Strand control, placement::Placement& placement,
                     rooms::Catalogue& catalogue, rooms::RoutePlanner& planner, People& people,
                     const Authority& authority)
    : control_{std::move(control)},
      placement_{placement},
      catalogue_{catalogue},
      planner_{planner},
      people_{people},
      authority_{authority} {
  catalogue.on_route_request([this](const RoomRef& room, world::RouteRequest request) {
    control_.spawn(answer(room, std::move(request)));
  });
  placement.handle_at_once<placement::Locate>([this](auto& call) { return locate(call); });
}

std::optional<store::Position> Wayfinder::locate(const placement::Locate& call) const {
  const auto person = people_.find(call.player);
  if (!person || !person->stay || !person->can_be_found_by(call.asker)) return std::nullopt;
  return person->record.position;
}

Async<Result<>> Wayfinder::aim_at_leader(PlayerId leader, rooms::RouteQuery& query) {
  std::optional<store::Position> position;
  placement::Locate call{leader, query.who.person};
  co_await placement_.call_all(call, [&position](auto& reply) {
    position = reply;
    return position.has_value();
  });
  // One whom the room itself doesn't have is on their way in or out.
  if (!position || position->room.key == query.from_room)
    co_return refused(ErrorCode::no_player, "");
  query.to_room = position->room.key;
  query.to = position->at;
  query.to_is_tiled = true;
  query.nearest = true;
  co_return Result<>{};
}

Async<Result<world::Leg>> Wayfinder::next_leg(const RoomRef& room,
                                              const world::RouteRequest& request) {
  const auto revision = planner_.revision();
  if (request.revision == revision) co_return world::Leg{.revision = revision};
  const auto person = people_.find(request.player);
  if (!person) co_return refused(ErrorCode::not_joined, "You have left.");
  const auto who = authority_.principal_of(*person, person->voucher());
  if (!who) co_return refused(who);

  const auto& journey = request.journey;
  rooms::RouteQuery query{.who = *who,
                          .from_room = room.key,
                          .from = request.from,
                          .to_room = journey.room,
                          .to = journey.to,
                          .nearest = journey.nearest,
                          .avoid = journey.avoid,
                          .shut_doors = request.full_doors};
  const bool follows = journey.leader != PlayerId::none;
  if (request.leaders_goal) {
    query.to_room = room.key;
    query.to = *request.leaders_goal;
    query.nearest = true;
  } else if (follows) {
    const auto found = co_await aim_at_leader(journey.leader, query);
    if (!found) co_return refused(found);
    const auto goal = catalogue_.find(query.to_room);
    if (goal && goal->summary->is_overflow() && person->stay) {
      if (goal->summary->copy->of == room.key) co_return refused(ErrorCode::no_player, "");
      person->stay->leaders_overflow = std::exchange(query.to_room, goal->summary->copy->of);
    }
  }
  auto address = person->stay ? person->stay->address.text : "nowhere";
  auto route = co_await planner_.find(std::move(query), std::move(address));
  if (route)
    co_return world::Leg{route->legs.front().path.back(), route->legs.size() == 1, revision};
  // Any other error would name the leader's room.
  const auto code = route.error().code;
  if (follows && code != ErrorCode::no_path) route.error().code = ErrorCode::no_player;
  co_return refused(route);
}

Async<> Wayfinder::answer(RoomRef room, world::RouteRequest request) {
  auto leg = co_await next_leg(room, request);
  const auto asker = catalogue_.find(room);
  if (!asker || !asker->is_running()) co_return;
  asker->actor->post(rooms::command::Routed{request.player, request.ticket, std::move(leg)});
}

}  // namespace plaza::people

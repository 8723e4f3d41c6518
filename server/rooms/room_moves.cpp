// A room's requests and their searches, and the time that they may take on its thread.

#include "protocol/traits.hpp"
#include "rooms/room_actor.hpp"

namespace plaza::rooms {
namespace {

/// Two of the clock's ticks, so over a millisecond for certain.
constexpr Millis long_move{2};
constexpr Millis held_search_pause{100};

bool starts_a_walk(const protocol::RoomRequest& request) {
  return protocol::traits_of(request).limits.contains(protocol::Limit::moves) &&
         !std::holds_alternative<protocol::Stop>(request);
}

}  // namespace

void RoomActor::handle(command::Request& request) {
  const auto start = now();
  const auto player = request.player;
  if (starts_a_walk(request.request) && must_rest(player, start)) {
    const Error error{ErrorCode::rate_limited, "Your moves take long to plan. Slow down."};
    return carry_out({{{{request.re, error}, world::Audience::only(player), player}}});
  }
  search_here_if_short(room_.request(start, player, request.re, request.request));
  charge(player, start);
}

void RoomActor::handle(command::Searched& searched) {
  if (is_yielding_) return post(std::move(searched));
  const auto start = now();
  // A follower's searches come with no request that could be refused.
  if (must_rest(searched.player, start)) {
    auto& held = held_searches_[searched.player];
    if (searched.ticket > held.ticket) held = std::move(searched);
    retry_held_at_ = retry_held_at_.value_or(start + held_search_pause);
    return;
  }
  carry_out(room_.searched(start, searched.player, searched.ticket, std::move(searched.result)));
  charge(searched.player, start);
}

void RoomActor::handle(command::Routed& routed) {
  const auto start = now();
  auto effects = room_.routed(start, routed.player, routed.ticket, routed.leg);
  must_rest(routed.player, start) ? carry_out(std::move(effects))
                                  : search_here_if_short(std::move(effects));
  charge(routed.player, start);
}

void RoomActor::search_here_if_short(world::Effects effects) {
  const bool may_try = effects.searches.size() == 1 && !is_yielding_;
  auto result = may_try ? try_short_search(effects.searches[0]) : std::nullopt;
  if (!result) return carry_out(std::move(effects));
  const auto job = std::move(effects.searches[0]);
  effects.searches.clear();
  carry_out(std::move(effects));
  carry_out(room_.searched(now(), job.player, job.ticket, std::move(*result)));
}

void RoomActor::start_search(world::SearchJob job) {
  auto done = [self = shared_from_this(), player = job.player,
               ticket = job.ticket](nav::Result result) {
    self->post(command::Searched{player, ticket, std::move(result)});
  };
  services_.searches.submit(searches_, std::move(job), std::move(done));
}

void RoomActor::retry_held_searches() {
  retry_held_at_.reset();
  for (auto& [player, searched] : std::exchange(held_searches_, {})) post(std::move(searched));
}

bool RoomActor::must_rest(PlayerId player, Time time) const {
  if (!services_.shares.is_any_over(time)) return false;
  const auto address = addresses_.find(player);
  return address != addresses_.end() && services_.shares.must_rest(address->second, player, time);
}

void RoomActor::charge(PlayerId player, Time start) {
  const auto& limits = services_.settings.limits;
  const auto end = now();
  // Elsewhere a move is long only if the machine is busy, and yielding would make it busier.
  const bool plans_round_others = definition_->plan->rules.crowd != protocol::Crowd::pass;
  if (plans_round_others && end - start >= long_move && !std::exchange(is_yielding_, true))
    strand_.defer([self = shared_from_this()] { self->is_yielding_ = false; });
  if (end == start || limits.connections_per_address == 0 || limits.moves_per_second <= 0) return;
  if (const auto address = addresses_.find(player); address != addresses_.end())
    services_.shares.charge(address->second, player, end - start, end);
}

}  // namespace plaza::rooms

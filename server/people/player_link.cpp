#include "people/player_link.hpp"

#include "people/sanctions.hpp"

namespace plaza::people {

Result<> Standing::permit(const protocol::RequestTraits& traits, Time now, std::size_t bytes) {
  const std::lock_guard lock{mutex_};
  if (auto allowed = identity::check_role(role_, traits.least_role); !allowed) return allowed;
  if (traits.speaks && mute_ && mute_->holds_at(now)) return stopped_by(*mute_);
  return allowance_.take(traits.limits, limits_, now, bytes);
}

Time Standing::next_visit(Time now) {
  constexpr auto visits = identity::Limit::visits;
  const std::lock_guard lock{mutex_};
  return allowance_.buckets[static_cast<std::size_t>(visits)].next_token(
      identity::rate_of(visits, limits_), now);
}

void Standing::update(protocol::Role role, const store::Sanction* mute) {
  const std::lock_guard lock{mutex_};
  role_ = role;
  mute_ = mute == nullptr ? nullptr : std::make_unique<store::Sanction>(*mute);
}

identity::Allowance Standing::allowance() {
  const std::lock_guard lock{mutex_};
  return allowance_;
}

void Standing::set_allowance(const identity::Allowance& allowance) {
  const std::lock_guard lock{mutex_};
  allowance_ = allowance;
}

void PlayerLink::submit(protocol::RequestId re, protocol::RoomRequest request) {
  auto traits = protocol::traits_of(request);
  // A muted player can still play.
  if (const auto* message = std::get_if<protocol::Send>(&request))
    traits.speaks = message->is_for_room();
  const auto* signal = std::get_if<protocol::Signal>(&request);
  const auto bytes = signal == nullptr ? 0 : signal->data.json_text.size();
  const auto allowed = standing_->permit(traits, clock_.now(), bytes);
  if (!allowed) return rooms::send_event(*sink, {re, allowed.error()});
  const std::lock_guard lock{mutex_};
  pass_on({player_, re, std::move(request)});
}

void PlayerLink::pass_on(rooms::command::Request request) {
  if (room_) {
    room_->post(std::move(request));
  } else if (!ended_) {
    held_.push_back(std::move(request));
  } else if (std::holds_alternative<protocol::Ping>(request.request)) {
    rooms::send_event(*sink, {request.re, protocol::Pong{clock_.now()}});
  } else {
    rooms::send_event(*sink,
                      {request.re, Error{ErrorCode::superseded, "You have left that room."}});
  }
}

void PlayerLink::direct_to(std::shared_ptr<rooms::RoomActor> room) {
  const std::lock_guard lock{mutex_};
  room_ = std::move(room);
  for (auto& request : std::exchange(held_, {})) pass_on(std::move(request));
}

void PlayerLink::end() {
  std::unique_lock lock{mutex_};
  ended_ = true;
  lock.unlock();
  direct_to(nullptr);
}

}  // namespace plaza::people

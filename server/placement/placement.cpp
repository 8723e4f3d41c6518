#include "placement/placement.hpp"

namespace plaza::placement {

using runtime::Guard;
using runtime::Urgency;

Scope scope_of(const Call& call) {
  return std::visit([](const auto& message) { return message.scope; }, call);
}

Subject subject_of(const Call& call) {
  return std::visit(
      []<class Message>(const Message& message) {
        if constexpr (Message::scope == Scope::node) {
          return Subject{};
        } else {
          const bool is_room = Message::scope == Scope::room;
          return is_room ? Subject::room(message.subject) : Subject::person(message.subject);
        }
      },
      call);
}

tl::unexpected<Error> stopping() {
  return refused(ErrorCode::unavailable, "The server is stopping.");
}

Async<Result<Reply>> Placement::ready(Reply reply) { co_return reply; }

Async<Result<Reply>> Placement::answer(Call& call) { return handlers_.at(call.index())(call); }

Async<std::optional<Guard>> Placement::begin(const Call& call) {
  // Otherwise someone could put off their ban by keeping their own turn busy.
  const bool is_done_to_them =
      std::visit([](auto& each) { return requires { each.actor.address; }; }, call);
  return begin(scope_of(call), subject_of(call).id,
               is_done_to_them ? Urgency::urgent : Urgency::usual);
}

Async<std::optional<Guard>> Placement::begin(Scope scope, std::string subject, Urgency urgency) {
  auto turn = std::make_shared<Guard>();
  if (scope == Scope::person) *turn = co_await turns_.lock(std::move(subject), urgency);
  if (!is_serving()) co_return std::nullopt;
  co_return Guard{[turn, under_way = std::make_shared<Guard>(calls_.enter())] {}};
}

Async<std::optional<Guard>> Placement::take_turn(std::string person, Urgency urgency) {
  return begin(Scope::person, std::move(person), urgency);
}

Async<bool> Placement::attach(SocketId socket, const RouteMaker& make_route) {
  const auto own = sockets_.find(socket.number);
  co_return own && own->bind(make_route(own->sink));
}

bool Placement::release(const std::string& person) { return !turns_.locked(person); }

Result<> Placement::readiness() const {
  if (draining_) return stopping();
  return {};
}

Async<> Placement::drain() {
  draining_ = true;
  co_await calls_.wait();
}

}  // namespace plaza::placement

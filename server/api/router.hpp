#pragma once

#include "api/fair_turns.hpp"
#include "api/route.hpp"
#include "net/handlers.hpp"

namespace plaza::api {

/// Answers every HTTP request: it finds the route, lets the caller in, and gets the call to where
/// the route says that it is answered.
class Router {
 public:
  explicit Router(Services services);

  /// On the connection's strand.
  [[nodiscard]] Async<HttpResponse> answer(HttpRequest& request, const net::BodyReader& read_body);

 private:
  [[nodiscard]] Answer follow(Call& call, const Route& route, const net::BodyReader& read_body);

  // On the control strand.
  /// Checks the caller's rights as they are now, and fills in the call's principal and room.
  [[nodiscard]] Async<Result<>> let_in(Call& call, const Route& route) const;
  [[nodiscard]] Answer answer_in_turn(Call& call, const Route& route);
  [[nodiscard]] Answer send_to_room(Call& call, const Route& route);
  [[nodiscard]] Answer answer_for_room(placement::RoomRoute& forwarded);
  [[nodiscard]] Answer answer_here(Call& call, const Route& route);
  [[nodiscard]] Async<ApiWorkers::Counts> count_players() const;

  const Services services_;
  ApiWorkers workers_;
  FairTurns turns_;
  runtime::AsyncMutex loading_;
};

}  // namespace plaza::api

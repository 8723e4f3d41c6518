#include "host/session.hpp"

#include "host/host.hpp"
#include "protocol/codec.hpp"

namespace plaza::host {
namespace {

// Every refused message gets its error, but a flood of them is read ever so slightly slower, so
// that it takes a few percent of a core and not all of it.
constexpr unsigned refusals_between_pauses = 20;
constexpr std::size_t bytes_like_a_refusal = 256;
constexpr Millis flood_pause{10};

bool is_move(const protocol::RequestBody& request) {
  return std::holds_alternative<protocol::Move>(request) ||
         std::holds_alternative<protocol::Stop>(request) ||
         std::holds_alternative<protocol::Approach>(request);
}

Async<> serve_in_lobby(Host& host, Caller& caller, protocol::Request request, bool& joined) {
  co_await host.desk().serve(caller, std::move(request));
  joined = caller.presence || caller.relayed;
}

}  // namespace

Session::Session(Host& host, std::shared_ptr<Link> link, std::string address)
    : host_{host},
      link_{std::move(link)},
      caller_{std::make_shared<Caller>(link_, std::move(address))} {}

Session::~Session() {
  host_.services().lobby.post([&host = host_, caller = std::move(caller_), goodbye = goodbye_] {
    host.desk().hang_up(*caller, goodbye);
  });
}

Async<> Session::refuse(protocol::RequestId re, ErrorCode code, std::string message) {
  send_event(*link_, {re, protocol::Error{code, std::move(message)}});
  refusals_ += 1 + frame_bytes_ / bytes_like_a_refusal;
  if (refusals_ < refusals_between_pauses) co_return;
  co_await pause(flood_pause * (std::exchange(refusals_, 0) / refusals_between_pauses));
}

Async<> Session::receive(std::string_view frame) {
  telemetry::count(telemetry::Counter::messages);
  frame_bytes_ = frame.size();
  auto request = protocol::parse_request(frame);
  if (!request) {
    co_return co_await refuse(request.error().id, ErrorCode::bad_message, request.error().message);
  }

  const auto& limits = host_.services().settings.limits;
  const bool moves = is_move(request->body);
  const double rate =
      moves || limits.moves_per_second == 0 ? limits.moves_per_second : limits.messages_per_second;
  if (!(moves ? moves_ : messages_).take({rate, 2 * rate}, now())) {
    std::string message = moves ? "Too many moves. Slow down." : "Too many messages. Slow down.";
    co_return co_await refuse(request->id, ErrorCode::rate_limited, std::move(message));
  }

  auto& lobby = host_.services().lobby;
  if (host_.desk().must_wait(*request)) {
    bool joined = false;
    co_await lobby.run(serve_in_lobby(host_, *caller_, std::move(*request), joined));
    joined_ = joined;
    co_return;
  }
  lobby.hand_on([&host = host_, caller = caller_, request = std::move(*request)]() mutable {
    host.desk().take(*caller, std::move(request));
  });
}

}  // namespace plaza::host

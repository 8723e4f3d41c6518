#pragma once

// The mesh's calls and notes, by the types of their messages.

#include "cluster/mesh.hpp"
#include "cluster/messages.hpp"
#include "cluster/pack.hpp"

namespace plaza::cluster {

template <class M, Mesh::Topic topic = 0>
consteval Mesh::Topic topic_of() {
  if constexpr (std::same_as<M, std::variant_alternative_t<topic, Message>>) {
    return topic;
  } else {
    return topic_of<M, topic + 1>();
  }
}

template <class M>
void note(const Mesh& mesh, NodeId node, const M& message) {
  mesh.note(node, topic_of<M>(), pack(message));
}

template <class M, class Reply = typename M::Reply>
[[nodiscard]] Async<std::optional<Reply>> call(Mesh& mesh, NodeId node, const M& message) {
  const auto bytes = co_await mesh.call(node, topic_of<M>(), pack(message));
  if (!bytes) co_return std::nullopt;
  co_return std::make_optional(unpack<Reply>(*bytes));
}

/// How long a call to all waits for a node that has stopped answering.
inline constexpr Millis longest_round{2000};

/// Gives each reply to `take`, until that returns true.
template <class M, class Taker>
[[nodiscard]] Async<> call_all(Mesh& mesh, const M& message, Taker take,
                               Millis patience = longest_round) {
  return mesh.call_each(
      mesh.peers(), topic_of<M>(), pack(message), patience,
      [take](std::string_view bytes) { return take(unpack<typename M::Reply>(bytes)); });
}

template <class M>
[[nodiscard]] Async<> tell_all(Mesh& mesh, const M& message) {
  return call_all(mesh, message, [](Nothing) { return false; });
}

template <class M, class Handler>
Async<std::string> answer_with(const Handler& handler, NodeId from, std::string bytes) {
  auto message = unpack<M>(bytes);
  if constexpr (std::same_as<std::invoke_result_t<Handler, NodeId, M&>, typename M::Reply>) {
    co_return pack(handler(from, message));
  } else {
    const auto reply = co_await handler(from, message);
    co_return pack(reply);
  }
}

/// `handler(NodeId from, M&)` runs on the lobby's strand. For a call it returns the reply, or a
/// coroutine that does, which the message outlasts.
template <class M, class Handler>
void handle(Mesh& mesh, Handler handler) {
  if constexpr (requires { typename M::Reply; }) {
    mesh.calls[topic_of<M>()] = [handler](NodeId from, std::string bytes) {
      return answer_with<M>(handler, from, std::move(bytes));
    };
  } else {
    mesh.notes[topic_of<M>()] = [handler](NodeId from, std::string_view bytes) {
      auto message = unpack<M>(bytes);
      handler(from, message);
    };
  }
}

}  // namespace plaza::cluster

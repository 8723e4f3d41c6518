#pragma once

#include "cluster/context.hpp"

namespace plaza::cluster {

/// Asks all other nodes, which needs no database.
[[nodiscard]] Async<Outcome<Sighting>> locate(const Context& context, PlayerId player);

/// The player whom a request deals with, wherever they are.
[[nodiscard]] std::optional<PlayerId> addressee(const protocol::Request& request);

/// Whispers to, blocks of, reports on and sanctions against a player on another node.
class FarPeople {
 public:
  explicit FarPeople(const Context& context);

  /// For a request whose addressee isn't here. On success the answer is on its way.
  [[nodiscard]] Async<Outcome<>> serve(host::Presence& player, const protocol::Request& request);

 private:
  [[nodiscard]] Async<Outcome<>> whisper(host::Presence& player, protocol::RequestId re,
                                         const protocol::Whisper& said);
  [[nodiscard]] bool hand_over(const world::Remark& remark) const;
  [[nodiscard]] Async<std::optional<protocol::Error>> impose(const Impose& asked);

  const Context& context_;
};

}  // namespace plaza::cluster

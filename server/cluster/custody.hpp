#pragma once

#include "cluster/gateway.hpp"
#include "host/batcher.hpp"

namespace plaza::cluster {

/// Sees that a person has a player on one node at most. The database says which. Another node
/// gets them only once that one has given them up, or has lost its lease.
class Custody {
 public:
  /// While it lasts, nothing else on this node takes or gives up that person.
  struct Lock {
    std::shared_ptr<host::Turns> turns;
    host::Turns::Turn turn;
  };

  struct Taken {
    PlayerId player{};
    /// Where they had a player on another node.
    std::optional<Traveller> traveller;
  };

  Custody(const Context& context, Gateway& gateway);

  [[nodiscard]] Async<Lock> lock(std::string person);
  /// Call it under the lock, for a person who isn't here. They keep the player that they have
  /// elsewhere; else they get `player`, or a new one.
  [[nodiscard]] Async<tl::expected<Taken, Attempt>> take(std::string person,
                                                         std::optional<PlayerId> player,
                                                         bool keep_socket);
  /// So that they can resume from their first welcome on.
  [[nodiscard]] Async<Outcome<>> store_newcomer(store::Person person);
  /// The node that has a person, if any.
  [[nodiscard]] Async<Outcome<Claims::Holding>> look_up(std::string person);

  /// Lets another node take a player together with their socket. False if they are under way.
  [[nodiscard]] bool begin_journey(PlayerId player);
  /// Returns the socket's link, if it was handed over.
  std::shared_ptr<host::Link> end_journey(PlayerId player);

  /// Gives up the claims on those who have left.
  [[nodiscard]] Async<> release_absent();
  /// Sends everyone away to resume, and stores nothing of it.
  void lose_all();

 private:
  [[nodiscard]] Async<std::optional<Traveller>> surrender(const Surrender& asked);
  [[nodiscard]] Traveller traveller_of(const host::Presence& presence) const;

  const Context& context_;
  Gateway& gateway_;
  host::Batcher<std::string, Claims::Holding> look_ups_;
  host::Batcher<Claims::Claim, Claims::Holding> claims_;
  host::Batcher<store::Person, Nothing> newcomers_;
  /// All whom this node may have a claim on.
  std::unordered_map<std::string, std::shared_ptr<host::Turns>> people_;
  /// Their claim may still be this node's, so a join here can win it back as the same player.
  std::unordered_map<std::string, PlayerId> handed_over_;
  std::unordered_map<PlayerId, std::shared_ptr<host::Link>> journeys_;
};

}  // namespace plaza::cluster

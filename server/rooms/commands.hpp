#pragma once

// All that a running room can be told or asked. A command about a player who isn't there does
// nothing. Tiles that a room reports are in Tiled's own coordinates.

#include "core/client.hpp"
#include "rooms/back_end_feed.hpp"
#include "rooms/room_definition.hpp"
#include "world/room.hpp"

namespace plaza::rooms {

struct Whereabouts {
  PlayerId player{};
  Tile tile;
};

/// A player's socket, with the secret that each welcome to it carries.
struct Client {
  std::shared_ptr<ClientSink> sink;
  std::shared_ptr<const std::string> resume;
  Delivery delivery;
};

namespace command {

using protocol::RequestId;

struct Enter {
  world::Newcomer newcomer;
  std::optional<Client> client;
  RequestId re;
  std::string address;
};

/// See world::Room::hold_tile().
struct HoldTile {
  using Reply = bool;
  world::Newcomer newcomer;
};

struct ReleaseTile {
  PlayerId player{};
};

/// A player who is here has a new socket.
struct Resume {
  PlayerId player{};
  world::Identity identity;
  std::optional<int> sight;
  Client client;
  RequestId re;
  std::string address;
};

/// The player stays, without a socket. One that is still open gets its last events, then `code`.
struct Disconnect {
  PlayerId player{};
  CloseCode code{};
};

struct Look {
  PlayerId player{};
  bool looking = false;
  RequestId re;
};

struct Leave {
  struct Reply {
    std::optional<Tile> tile;
    world::Heard heard;
    std::optional<world::Journey> journey;
    world::GameState game;
  };
  PlayerId player{};
  protocol::LeaveReason reason{};
  /// Without one, the socket stays open.
  std::optional<CloseCode> code;
};

struct Request {
  PlayerId player{};
  RequestId re;
  protocol::RoomRequest request;
};

struct Searched {
  PlayerId player{};
  std::uint64_t ticket = 0;
  nav::Result result;
};

struct Routed {
  PlayerId player{};
  std::uint64_t ticket = 0;
  Result<world::Leg> leg;
};

/// The door that the player stands on didn't open.
struct RefuseDoor {
  PlayerId player{};
  Error error;
};

/// The person behind a player has changed.
struct Identify {
  /// Which request to answer, if any.
  enum class Cause { role, profile, blocks, voice };
  PlayerId player{};
  world::Identity identity;
  Cause cause{};
  RequestId re;
};

struct Whisper {
  PlayerId player{};
  world::Remark remark;
};

/// An event from outside the rules, for one player or for all.
struct Tell {
  std::optional<PlayerId> player;
  protocol::EventBody event;
};

/// Drops a player's lines.
struct Forget {
  PlayerId player{};
};

/// Replaces the chat's history.
struct Recall {
  std::vector<world::Remark> history;
};

struct Edit {
  using Reply = Nothing;
  DefinitionPtr definition;
  std::vector<protocol::EditedTile> tiles;
};

/// Another map, or other settings.
struct Rebuild {
  DefinitionPtr definition;
};

/// The same grid, with more search tables.
struct UseTables {
  DefinitionPtr definition;
};

struct UseChatRules {
  world::ChatRules rules;
};

struct UseBots {
  std::size_t count = 0;
};

struct AddBackEnd {
  BackEndFeed::Id id = 0;
  std::shared_ptr<ClientSink> sink;
  bool contacts = false;
  RequestId re;
};

struct RemoveBackEnd {
  BackEndFeed::Id id = 0;
  /// For a socket that is still open.
  std::optional<CloseCode> code;
};

/// A back end's request.
struct Order {
  BackEndFeed::Id id = 0;
  RequestId re;
  protocol::RoomRequest request;
};

struct RefuseTransfer {
  PlayerId player{};
  Error error;
};

/// Sends what is left, lets everyone go unannounced, and sets no more timers.
struct Close {
  using Reply = std::vector<Whereabouts>;
};

struct ListPlayers {
  struct Seen {
    protocol::Player player;
    std::string person;
    bool connected = false;
  };
  using Reply = std::vector<Seen>;
};

struct GetHeard {
  using Reply = world::Heard;
  PlayerId player{};
};

struct GetFooting {
  using Reply = std::optional<world::Footing>;
  PlayerId player{};
};

struct GetHeat {
  using Reply = world::Heat;
};

}  // namespace command

}  // namespace plaza::rooms

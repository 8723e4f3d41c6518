#pragma once

// All that nodes say to one another. A message with a Reply is a call; the others are notes.

#include "cluster/member.hpp"
#include "host/presence.hpp"
#include "protocol/requests.hpp"

namespace plaza::cluster {

using protocol::PlayerId;
using TextPairs = std::vector<std::pair<std::string, std::string>>;

/// A client's socket. Its gateway is the node that the client is connected to.
struct SocketId {
  NodeId gateway{};
  std::int64_t number = 0;

  friend auto operator<=>(const SocketId&, const SocketId&) = default;
};

/// What came of asking one node to do something in a room. With nothing set, it is done.
struct Attempt {
  std::optional<protocol::Error> error;
  /// Ask that node.
  NodeId elsewhere{};
  /// Start again in a moment.
  bool again = false;
};

struct Nothing {};

/// Its reply also says that all that was sent before it has arrived.
struct Ping {
  using Reply = Nothing;
};

// From a gateway.

struct JoinHere {
  using Reply = Attempt;
  std::int64_t socket = 0;
  std::string address;
  protocol::Request request;
  /// Claim a free room however loaded you are.
  bool insist = false;
  /// Since the join came.
  host::Millis waited{};
};

struct Take {
  std::int64_t socket = 0;
  protocol::Request request;
};

struct Serve {
  using Reply = Nothing;
  std::int64_t socket = 0;
  protocol::Request request;
};

struct HangUp {
  std::int64_t socket = 0;
  bool goodbye = false;
};

struct HttpAnswer {
  Attempt attempt;
  int status = 0;
  TextPairs headers;
  std::optional<std::string> body;
};

struct HttpCall {
  using Reply = HttpAnswer;
  std::string method;
  std::vector<std::string> path;
  TextPairs query;
  TextPairs headers;
  std::string address;
  std::string body;
  bool insist = false;
};

/// To a gateway: this socket's player is now with the sender.
struct Bind {
  std::int64_t socket = 0;
};

// About people. Each node hashes a room's password with its own salt, so between nodes a key is
// the id of the room that it opens.

/// A player on their way to another node.
struct Traveller {
  PlayerId player{};
  store::Person person;
  host::Passport passport;
  std::vector<std::string> keys;
  std::string address;
  std::optional<int> sight;
  host::Bucket chat;
  host::Bucket visits;
  host::Bucket reports;
  std::optional<SocketId> socket;
};

/// Take over this player of mine, if they may enter your room.
struct Arrive {
  using Reply = Attempt;
  PlayerId player{};
  host::Visitor visitor;
  std::string room;
  protocol::Arrival arrival;
  protocol::RequestId re;
  bool insist = false;
};

/// Let go of this person.
struct Surrender {
  using Reply = std::optional<Traveller>;
  std::string person;
  /// For an Arrive. Otherwise they have a newer socket, and the old one is closed.
  bool keep_socket = false;
};

struct Sighting {
  NodeId node{};
  host::Visitor visitor;
};

struct Locate {
  using Reply = std::optional<Sighting>;
  PlayerId player{};
};

struct WhisperTo {
  /// Whether the listener is there.
  using Reply = bool;
  world::Remark remark;
};

struct Impose {
  using Reply = std::optional<protocol::Error>;
  host::Visitor actor;
  std::string person;
  protocol::Measure measure;
};

// To all.

/// Read what has changed in the database.
struct CatchUp {
  using Reply = Nothing;
};

struct Announce {
  using Reply = Nothing;
  std::string text;
  std::optional<std::string> room;
};

/// Drop this person's lines from your rooms.
struct Forget {
  using Reply = Nothing;
  std::string person;
};

struct Census {
  /// The players in each room that has any.
  using Reply = std::vector<std::pair<std::string, std::size_t>>;
};

struct FindOwner {
  /// The node that answers, if it owns the room.
  using Reply = NodeId;
  std::string room;
};

struct CompareMaps {
  /// A digest by room, unless all are the same as the caller's.
  using Reply = std::optional<TextPairs>;
  std::string digest_of_all;
};

/// A message's topic is its place here.
using Message =
    std::variant<Ping, JoinHere, Take, Serve, HangUp, HttpCall, Bind, Arrive, Surrender, Locate,
                 WhisperTo, Impose, CatchUp, Announce, Forget, Census, FindOwner, CompareMaps>;

}  // namespace plaza::cluster

#pragma once

// All that can be asked of a person, a room or a node, wherever it is.
//
// These cross between nodes of different versions, field by field in this order. Add fields and
// calls at the end only: see cluster/rpc/encoding.hpp.

#include <variant>

#include "core/http.hpp"
#include "identity/principal.hpp"
#include "identity/rate_limits.hpp"
#include "protocol/requests.hpp"
#include "world/heard.hpp"
#include "world/journey.hpp"

namespace plaza::placement {

using identity::Actor;
using identity::Credentials;
using identity::Principal;
using protocol::RequestId;

/// Where a call is answered.
enum class Scope {
  /// By the owner of the person `subject`, in that person's turn. It may wait for any other scope,
  /// but never for another person's turn. A call with an `actor` goes ahead of those without.
  person,
  /// By that owner at once, or by any node if there is none. It changes nothing.
  person_view,
  /// By the owner of the room whose key is `subject`.
  room,
  /// By every node.
  node,
};

// Joining, and going from room to room.

/// A socket that joins, with the session that it is to have.
struct Login {
  SocketId socket;
  ClientAddress address;
  std::optional<int> sight;
  /// When its join reached its gateway.
  Time came;
  /// Its resume secret.
  std::string secret;
  store::Voucher voucher;
  store::Profile profile;
  Encoding encoding{};
  /// As in store::Session.
  std::optional<Time> lapses;
};

/// A person's way into a room.
struct Entry {
  std::string room;
  protocol::Arrival arrival;
  RequestId re;
  /// Nothing where the socket stays the same.
  std::optional<Login> login;
  /// What a password has just earned: see Principal::keys.
  std::vector<std::string> keys;
  /// Where a door puts them. `arrival` is only what their client asks for.
  protocol::Arrival granted;
  /// Whether they go on with their journey.
  bool on_foot = false;
  /// The key of the full room, where this one is its overflow.
  std::string instead_of;
  /// From a back end. They open this entry alone.
  std::vector<std::string> lent_keys;
};

/// The part of a stay that goes from node to node.
struct StayState {
  std::shared_ptr<const std::string> secret;
  std::vector<std::string> keys;
  SocketId socket;
  bool connected = false;
  ClientAddress address;
  std::optional<int> sight;
  Time join_came;
  Delivery delivery;
  bool takes_calls = false;
};

enum class JoinOutcome {
  /// The welcome is on its way.
  welcomed,
  /// The resume secret has expired, and no token came with it.
  expired,
  /// A later join has the player.
  outrun,
};

/// The Error::rule of a join that lost the race for an overflow room's last place.
inline constexpr std::string_view overflow_rule = "overflow";

struct Join {
  using Reply = JoinOutcome;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  SocketId socket;
  ClientAddress address;
  Time came;
  RequestId re;
  protocol::Join request;
  /// Those that are genuine, and this person's.
  std::optional<Credentials> resume;
  std::optional<Credentials> token;
  /// The person's id has just been made, so the store needn't be asked about them.
  bool is_new = false;
  Encoding encoding{};
};

struct HangUp {
  using Reply = void;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  SocketId socket;
  bool goodbye = false;
};

/// Where a room is, for one who may enter it.
struct Pass {
  NodeId node{};
  std::vector<std::string> keys;
  /// If the room is full. The keys open its overflow, which so needn't check the password again.
  std::optional<Error> refusal;
};

struct Admit {
  using Reply = Pass;
  static constexpr Scope scope = Scope::room;
  std::string subject;
  Principal principal;
  std::optional<std::string> password;
  ClientAddress address;
};

/// Brings a person to the node of their next room: see Placement::hand_over().
struct Arrive {
  using Reply = void;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  store::Person record;
  identity::Allowance allowance;
  world::Heard heard;
  std::optional<StayState> stay;
  Entry entry;
  std::optional<world::Journey> journey;
};

// What players and moderators do to people.

/// The sender of a request that was allowed.
struct Asker {
  PlayerId player{};
  std::string name;
  Actor actor;
  protocol::Role role{};

  [[nodiscard]] const std::string& person() const { return actor.credentials->person; }
};

/// A request from the socket that has the person's player.
template <class Request>
struct FromPlayer {
  using Reply = Asker;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  SocketId socket;
  RequestId re;
  Request request;
};

struct Describe {
  using Reply = Principal;
  static constexpr Scope scope = Scope::person_view;
  std::string subject;
  Credentials credentials;
};

/// Remembers the role in a member's token, and its issuer.
struct Vouch {
  using Reply = void;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  store::Voucher voucher;
};

struct Whisper {
  using Reply = void;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  world::Remark remark;
  /// The speaker's.
  protocol::Role role{};
};

/// Takes up a block that has been stored, and answers the socket that asked for it.
struct ApplyBlock {
  using Reply = void;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  std::string other;
  bool blocked = false;
  SocketId socket;
  RequestId re;
};

struct Evidence {
  std::string room;
  std::vector<std::string> lines;
};

/// Where the person is, and what they have heard from this player.
struct GetEvidence {
  using Reply = Evidence;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  PlayerId speaker{};
};

/// Its reply, like that of Lift, says whether it is stored yet.
struct Impose {
  using Reply = bool;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  Actor actor;
  protocol::Measure measure;
};

struct Lift {
  using Reply = bool;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  Actor actor;
  store::SanctionKind kind{};
};

struct Grant {
  using Reply = void;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  Actor actor;
  std::variant<protocol::Role, store::Tags> what;
};

struct Erase {
  using Reply = void;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  Actor actor;
};

// A browser's sign-in.

struct SignIn {
  using Reply = void;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  /// A token's, which it is to outlast.
  Credentials credentials;
  std::string digest;
};

struct SignOut {
  /// What had vouched for the sign-in, if there was one.
  using Reply = store::Voucher;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  std::string digest;
};

/// Its reply says whether it is stored yet.
struct SignOutEverywhere {
  using Reply = bool;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  Actor actor;
};

struct SetFindable {
  using Reply = bool;
  static constexpr Scope scope = Scope::person;
  std::string subject;
  bool findable = false;
};

/// A route about a room.
struct RoomRoute {
  using Reply = HttpResponse;
  static constexpr Scope scope = Scope::room;
  std::string subject;
  HttpRequest request;
  std::optional<Credentials> credentials;
};

struct MakeCopy {
  using Reply = void;
  static constexpr Scope scope = Scope::room;
  std::string subject;
  store::Copy copy;
  std::string name;
  bool listed = false;
  /// Nobody where the server makes it by itself.
  std::optional<Actor> actor;
};

/// Removes a temporary room, if it has been empty for long enough.
struct EndCopy {
  using Reply = void;
  static constexpr Scope scope = Scope::room;
  std::string subject;
};

struct Control {
  using Reply = void;
  static constexpr Scope scope = Scope::room;
  std::string subject;
  Actor actor;
  SocketId socket;
  RequestId re;
  bool contacts = false;
};

// To every node.

/// A service token may have been revoked.
struct ReviewBackEnds {
  using Reply = void;
  static constexpr Scope scope = Scope::node;
  /// The name of the token that was to be revoked.
  std::string suspect;
};

struct Acquaintance {
  std::string person;
  std::string name;
};

struct FindPlayer {
  /// If the node owns them.
  using Reply = std::optional<Acquaintance>;
  static constexpr Scope scope = Scope::node;
  PlayerId player{};
};

struct BanAddress {
  using Reply = void;
  static constexpr Scope scope = Scope::node;
  std::string person;
  /// Nothing where their ban no longer covers an address.
  std::optional<store::Sanction> ban;
};

/// Drop this player's lines.
struct Forget {
  using Reply = void;
  static constexpr Scope scope = Scope::node;
  PlayerId player{};
};

/// Has a node look up whether this person still owns their rooms.
struct ReviewOwner {
  using Reply = void;
  static constexpr Scope scope = Scope::node;
  std::string person;
};

struct Announce {
  using Reply = void;
  static constexpr Scope scope = Scope::node;
  std::string text;
  std::optional<std::string> room;
};

struct CountPlayers {
  /// By key, for each room that has any.
  using Reply = std::map<std::string, std::size_t>;
  static constexpr Scope scope = Scope::node;
};

struct Sighting {
  PlayerId player{};
  store::Profile profile;
  std::string room;
  std::string room_name;
};

/// Finds those whom `asker` may go to, by a part of their name.
struct LookUp {
  using Reply = std::vector<Sighting>;
  static constexpr Scope scope = Scope::node;
  static constexpr std::size_t most_found = 20;
  std::string text;
  Principal asker;
};

struct Locate {
  /// If the node owns them, and they let this person find them.
  using Reply = std::optional<store::Position>;
  static constexpr Scope scope = Scope::node;
  PlayerId player{};
  std::string asker;
};

/// Deals out those who are in some rooms to others.
struct Usher {
  /// How many were sent on their way.
  using Reply = std::size_t;
  static constexpr Scope scope = Scope::node;
  std::vector<std::string> from;
  std::vector<std::string> to;
  bool with_moderators = false;
};

/// Stores the visits that are going on, as far as they have come.
struct SaveAttendance {
  using Reply = void;
  static constexpr Scope scope = Scope::node;
};

using Call =
    std::variant<Join, HangUp, Admit, Arrive, FromPlayer<protocol::Visit>,
                 FromPlayer<protocol::Whisper>, FromPlayer<protocol::Profile>,
                 FromPlayer<protocol::Block>, FromPlayer<protocol::Report>,
                 FromPlayer<protocol::Moderate>, Describe, Vouch, Whisper, ApplyBlock, GetEvidence,
                 Impose, Lift, Grant, Erase, RoomRoute, FindPlayer, BanAddress, Forget, Announce,
                 CountPlayers, FromPlayer<protocol::Looking>, SignIn, SignOut, SignOutEverywhere,
                 SetFindable, LookUp, SaveAttendance, MakeCopy, EndCopy, Locate, Usher, Control,
                 ReviewBackEnds, FromPlayer<protocol::Voice>, ReviewOwner>;

template <class Message>
using ReplyOf =
    std::conditional_t<std::is_void_v<typename Message::Reply>, Nothing, typename Message::Reply>;
using Reply = boost::mp11::mp_unique<boost::mp11::mp_transform<ReplyOf, Call>>;

}  // namespace plaza::placement

#pragma once

#include <array>

#include "placement/calls.hpp"
#include "placement/socket_table.hpp"
#include "runtime/async_mutex.hpp"

namespace plaza::placement {

/// A person or a room: something that has one owner.
struct Subject {
  enum class Kind { person, room };
  Kind kind{};
  std::string id;

  [[nodiscard]] static Subject person(std::string id) { return {Kind::person, std::move(id)}; }
  [[nodiscard]] static Subject room(std::string key) { return {Kind::room, std::move(key)}; }

  friend auto operator<=>(const Subject&, const Subject&) = default;
};

[[nodiscard]] Scope scope_of(const Call& call);
/// Not for Scope::node.
[[nodiscard]] Subject subject_of(const Call& call);

/// What a placement may ask of the rest of its node.
class Node {
 public:
  virtual ~Node() = default;

  /// Reads a room from the store, where other nodes may have changed, made or removed it.
  [[nodiscard]] virtual Async<Result<>> reload_room(std::string key) = 0;
  /// Likewise for the site's settings, the bans on addresses, erasures, and rooms' owners.
  [[nodiscard]] virtual Async<Result<>> reload_site() = 0;
  /// Sends everyone away to resume, and forgets them without storing anything.
  virtual void abandon_people() = 0;

  [[nodiscard]] virtual std::size_t players() const = 0;
  /// Whether it has players, or a back end that is there or may come back.
  [[nodiscard]] virtual bool is_in_use(const std::string& room) const = 0;
  /// A digest of each map file, by room. It is empty for one that hasn't been loaded.
  [[nodiscard]] virtual Async<std::map<std::string, std::string>> map_digests() = 0;
};

/// Gets each call to the one owner of its person or room. Its two forms are LocalPlacement and the
/// cluster. Apart from sockets(), use it on the control strand.
class Placement {
 public:
  template <class Message>
  using Answer = Async<Result<typename Message::Reply>>;
  using RouteMaker = std::function<std::shared_ptr<Route>(std::shared_ptr<ClientSink>)>;

  virtual ~Placement() = default;

  /// Says how this node answers one kind of call.
  template <class Message>
  void handle(const std::function<Answer<Message>(Message&)>& handler) {
    handlers_[boost::mp11::mp_find<Call, Message>::value] = [handler](Call& call) {
      return reply_to<Message>(handler(std::get<Message>(call)));
    };
  }
  /// Likewise, for an answer that needs no waiting.
  template <class Message>
  void handle_at_once(const std::function<ReplyOf<Message>(Message&)>& handler) {
    handlers_[boost::mp11::mp_find<Call, Message>::value] = [handler](Call& call) {
      return ready(handler(std::get<Message>(call)));
    };
  }

  /// Moves from `message`. Fails with `unavailable` if the owner can't be found or reached.
  template <class Message>
  [[nodiscard]] Answer<Message> call(Message& message) {
    Call call{std::move(message)};
    auto reply = co_await route(call);
    if (!reply) co_return refused(reply);
    if constexpr (std::is_void_v<typename Message::Reply>) {
      co_return Result<>{};
    } else {
      co_return std::get<typename Message::Reply>(std::move(*reply));
    }
  }

  /// Calls every node, this one first, and gives each reply to `take` until that returns true.
  /// False if it never did and some node didn't answer in time.
  template <class Message>
  Async<bool> call_all(Message& message, const std::function<bool(ReplyOf<Message>&)>& take = {}) {
    return broadcast(Call{std::move(message)}, [take](Reply& reply) {
      return take && take(std::get<ReplyOf<Message>>(reply));
    });
  }

  /// Waits for the turn of a person on this node. Nothing if the node takes no more calls.
  [[nodiscard]] Async<std::optional<runtime::Guard>> take_turn(
      std::string person, runtime::Urgency urgency = runtime::Urgency::usual);
  [[nodiscard]] std::size_t waiting_for(const std::string& person) const {
    return turns_.waiting(person);
  }

  [[nodiscard]] SocketTable& sockets() { return sockets_; }
  /// Sends a socket's room requests down a new route. False if the socket has ended.
  [[nodiscard]] virtual Async<bool> attach(SocketId socket, const RouteMaker& make_route);

  [[nodiscard]] virtual NodeId self() const = 0;
  [[nodiscard]] virtual bool owns(const Subject& subject) const = 0;
  /// Lets go of a person of whom nothing needs keeping. False while they have a turn.
  [[nodiscard]] virtual bool release(const std::string& person);
  /// Gives a person to the node of their next room. Call it in their turn, once all of theirs is
  /// stored. Whatever comes of it, this node no longer owns them.
  [[nodiscard]] virtual Async<Result<>> hand_over(NodeId node, Arrive& arrive) = 0;

  /// Takes up what other nodes have stored of rooms.
  [[nodiscard]] virtual Async<> catch_up() = 0;
  /// Has all other nodes catch up.
  [[nodiscard]] virtual Async<> spread_changes() = 0;

  [[nodiscard]] virtual Async<Result<>> start() = 0;
  /// Whether a balancer should send clients here.
  [[nodiscard]] virtual Result<> readiness() const;
  /// Takes no more calls, and waits for those that are under way.
  [[nodiscard]] virtual Async<> drain();
  /// Frees all that this node owns, for others to take at once.
  [[nodiscard]] virtual Async<> stop() = 0;

 protected:
  using Taker = std::function<bool(Reply&)>;

  [[nodiscard]] virtual Async<Result<Reply>> route(Call& call) = 0;
  [[nodiscard]] virtual Async<bool> broadcast(Call call, Taker take) = 0;
  [[nodiscard]] virtual bool is_serving() const { return !draining_; }

  /// Answers a call on this node, for a caller who has the turn that it needs.
  [[nodiscard]] Async<Result<Reply>> answer(Call& call);
  /// Waits until the call may be answered. Nothing if the node takes no more.
  [[nodiscard]] Async<std::optional<runtime::Guard>> begin(const Call& call);
  [[nodiscard]] Async<> calls_ended() { return calls_.wait(); }

 private:
  template <class Message>
  static Async<Result<Reply>> reply_to(Answer<Message> answer) {
    auto result = co_await std::move(answer);
    if (!result) co_return refused(result);
    if constexpr (std::is_void_v<typename Message::Reply>) {
      co_return Reply{Nothing{}};
    } else {
      co_return Reply{std::move(*result)};
    }
  }
  static Async<Result<Reply>> ready(Reply reply);
  Async<std::optional<runtime::Guard>> begin(Scope scope, std::string subject,
                                             runtime::Urgency urgency);

  std::array<std::function<Async<Result<Reply>>(Call&)>, std::variant_size_v<Call>> handlers_;
  SocketTable sockets_;
  runtime::KeyedMutex turns_;
  runtime::WaitGroup calls_;
  bool draining_ = false;
};

[[nodiscard]] tl::unexpected<Error> stopping();

}  // namespace plaza::placement

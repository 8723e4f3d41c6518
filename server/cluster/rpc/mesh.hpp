#pragma once

#include <map>
#include <set>

#include "cluster/rpc/encoding.hpp"
#include "cluster/rpc/messages.hpp"

namespace plaza::cluster {

/// The links to the other nodes. Each node dials every other, and sends only on the channel that
/// it dialled, apart from replies. So what one sends another arrives in order. When either channel
/// of a pair ends, both do. Lives on the control strand.
class Mesh {
 public:
  /// How long a call to all waits for a node that has stopped answering.
  static constexpr Millis longest_round{2000};

  /// Only nodes with the same `key` are linked. A link ends after `silence`.
  Mesh(runtime::Strand control, Dial dial, std::string key, Millis silence,
       Versions versions = message_versions);

  /// A relayed socket's packet. Called on any thread, in order.
  std::function<void(NodeId from, const Packet&)> on_client_packet;
  std::function<void(NodeId)> on_lost;
  /// Nothing listens at the node's address, or another node does.
  std::function<void(NodeId)> on_missing;
  /// Another node says that this one's lease is gone.
  std::function<void()> on_expelled;

  template <class M>
  void handle(const std::function<Async<typename M::Reply>(NodeId from, M&)>& handler) {
    handlers_[boost::mp11::mp_find<Message, M>::value] = [handler](NodeId from, Message& message) {
      return as_answer(handler(from, std::get<M>(message)));
    };
  }

  void enter(NodeId self, Address address);
  /// Ends all links.
  void leave();
  [[nodiscard]] NodeId self() const { return self_; }

  /// Takes up who has a lease. Those of `known_before` who have none are told so if they call
  /// again.
  void see(const std::vector<Member>& members, const std::vector<NodeId>& known_before);
  [[nodiscard]] std::vector<NodeId> peers() const;
  /// How many of them are linked.
  [[nodiscard]] std::size_t links() const;
  void drop_silent_links();

  /// Null unless the link is up.
  [[nodiscard]] std::shared_ptr<Channel> channel_to(NodeId node) const;
  /// Dials unless the link is up. Null if that fails.
  [[nodiscard]] Async<std::shared_ptr<Channel>> connect(NodeId node);
  /// Serves a node that has dialled. Runs on the channel's strand.
  [[nodiscard]] Async<> accept(std::shared_ptr<Channel> channel);

  /// Nothing if the link ends first, and then the node may or may not have acted.
  template <class M>
  [[nodiscard]] Async<std::optional<typename M::Reply>> call(NodeId node, const M& message) {
    auto answer = co_await call_with(node, encoded(message));
    if (!answer) co_return std::nullopt;
    co_return std::make_optional(std::get<typename M::Reply>(std::move(*answer)));
  }

  /// Calls them at once, and gives each reply to `take`. True as soon as that has returned true, or
  /// all have replied; false if time is up or a link has ended.
  template <class M>
  Async<bool> call_each(std::vector<NodeId> nodes, const M& message,
                        const std::function<bool(typename M::Reply&)>& take = {},
                        Millis patience = longest_round) {
    return call_each_with(std::move(nodes), encoded(message), patience, [take](Answer& answer) {
      return take && take(std::get<typename M::Reply>(answer));
    });
  }

 private:
  using Taker = std::function<bool(Answer&)>;
  struct Peer {
    Address address;
    std::shared_ptr<Channel> out;
    std::shared_ptr<Channel> in;
    std::map<std::int64_t, std::function<void(std::optional<Answer>)>> waiting;
    runtime::AsyncMutex dialling;
    Time dial_at;
    bool complained = false;
  };
  struct Round;

  template <class M>
  static std::string encoded(const M& message) {
    return encode(Message{message});
  }
  template <class Reply>
  static Async<Answer> as_answer(Async<Reply> reply) {
    auto value = co_await std::move(reply);
    co_return Answer{std::in_place_type<Reply>, std::move(value)};
  }

  [[nodiscard]] std::shared_ptr<Peer> find(NodeId node) const;
  [[nodiscard]] bool is_buried(NodeId node) const;
  void meet(NodeId node, const Address& address);
  void lose(NodeId node);
  [[nodiscard]] Verdict take_in(const Hello& hello, const std::shared_ptr<Channel>& channel);
  Async<> listen(NodeId node, std::shared_ptr<Channel> channel);
  void dispatch(NodeId node, const std::shared_ptr<Channel>& channel, Packet::Header header,
                const std::string& bytes);
  Async<> answer(NodeId node, std::shared_ptr<Channel> channel, std::int64_t number,
                 std::optional<Message> message);
  [[nodiscard]] Async<std::optional<Answer>> call_with(NodeId node, std::string bytes);
  [[nodiscard]] Async<bool> call_each_with(std::vector<NodeId> nodes, std::string bytes,
                                           Millis patience, Taker take);
  Async<> call_in_round(NodeId node, std::string bytes, std::shared_ptr<Round> round);

  runtime::Strand control_;
  const Dial dial_;
  const std::string key_;
  const Millis silence_;
  const Versions versions_;
  std::array<std::function<Async<Answer>(NodeId, Message&)>, std::variant_size_v<Message>>
      handlers_;

  NodeId self_{};
  Address address_;
  std::map<NodeId, std::shared_ptr<Peer>> peers_;
  /// Ids rise, so any node up to `newest_` that isn't among `members_` has lost its lease.
  std::set<NodeId> members_;
  NodeId newest_{};
  std::int64_t last_call_ = 0;
};

}  // namespace plaza::cluster

#pragma once

#include <map>
#include <set>

#include "cluster/handshake.hpp"

namespace plaza::cluster {

/// The links to the other nodes. Each node dials every other, and sends only on the channel that
/// it dialled, so what one sends another arrives in order. When either channel of a pair ends,
/// both do. Lives on the lobby's strand.
class Mesh {
 public:
  using Topic = std::uint8_t;
  using Bytes = std::optional<std::string>;
  using CallHandler = std::function<Async<std::string>(NodeId from, std::string bytes)>;
  using NoteHandler = std::function<void(NodeId from, std::string_view bytes)>;

  /// Only nodes with the same `key` and `shape` are linked. A link ends after `silence`.
  Mesh(host::Loop& loop, host::Strand& lobby, std::string key, std::string shape, Millis silence);

  std::map<Topic, CallHandler> calls;
  std::map<Topic, NoteHandler> notes;
  /// A frame or a close for a client's socket. Called on any thread, in order.
  std::function<void(const Packet&)> on_client_packet;
  std::function<void(NodeId)> on_lost;
  /// Nothing listens at the node's address, or another node does.
  std::function<void(NodeId)> on_missing;
  /// Another node says that this one's lease is gone.
  std::function<void()> on_expelled;

  void enter(NodeId self, Address address);
  /// Ends all links.
  void leave();
  [[nodiscard]] NodeId self() const { return self_; }

  void meet(NodeId node, const Address& address);
  /// The node's lease is gone, and it is told so if it calls again.
  void bury(NodeId node);
  [[nodiscard]] std::vector<NodeId> peers() const;
  /// How many of them are linked.
  [[nodiscard]] std::size_t links() const;
  void drop_silent_links();

  /// Null unless the link is up.
  [[nodiscard]] std::shared_ptr<Channel> channel_to(NodeId node) const;
  /// Dials unless the link is up.
  [[nodiscard]] Async<bool> connect(NodeId node);
  /// Serves a node that has dialled. Runs on the wire's strand.
  [[nodiscard]] Async<> accept(std::shared_ptr<net::Wire> wire);

  /// Dropped unless the link is up.
  void note(NodeId node, Topic topic, std::string_view bytes) const;
  /// Nothing if the link ends first, and then the node may or may not have acted.
  [[nodiscard]] Async<Bytes> call(NodeId node, Topic topic, std::string bytes);
  /// Calls them at once. Ends when all have replied, `reply` has returned true, or time is up.
  using Taker = std::function<bool(std::string_view reply)>;
  [[nodiscard]] Async<> call_each(std::vector<NodeId> nodes, Topic topic, std::string bytes,
                                  Millis patience, Taker reply);

 private:
  struct Peer {
    Address address;
    std::shared_ptr<Channel> out;
    std::shared_ptr<Channel> in;
    std::map<std::int64_t, std::function<void(Bytes)>> waiting;
    host::Turns dialling;
    Time dial_at;
    bool complained = false;
  };
  struct Round;

  [[nodiscard]] std::shared_ptr<Peer> find(NodeId node) const;
  [[nodiscard]] Verdict take_in(const Hello& hello, const std::shared_ptr<Channel>& channel);
  void lose(NodeId node);
  Async<> listen(NodeId node, std::shared_ptr<Channel> channel);
  void dispatch(NodeId node, const std::shared_ptr<Channel>& channel, Packet::Header header,
                std::string bytes);
  Async<> answer(NodeId node, std::shared_ptr<Channel> channel, Packet::Header header,
                 std::string bytes);
  Async<> call_in_round(NodeId node, Topic topic, std::string bytes, std::shared_ptr<Round> round);

  host::Loop& loop_;
  host::Strand& lobby_;
  const std::string key_;
  const std::string shape_;
  const Millis silence_;
  NodeId self_{};
  Address address_;
  std::map<NodeId, std::shared_ptr<Peer>> peers_;
  std::set<NodeId> buried_;
  std::int64_t last_call_ = 0;
};

}  // namespace plaza::cluster

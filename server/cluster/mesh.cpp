#include "cluster/mesh.hpp"

#include "telemetry/log.hpp"

namespace plaza::cluster {
namespace {

using Kind = Packet::Kind;

constexpr Millis dial_time{3000};
/// Calls that queued up behind a failed dial fail at once.
constexpr Millis dial_pause{100};

struct Dialled {
  std::shared_ptr<Channel> channel;
  std::optional<Verdict> verdict;
  bool refused = false;
};

Async<> dial_and_greet(host::Strand strand, Address address, std::string key, Hello hello,
                       Dialled& dialled) {
  const auto channel = co_await Channel::dial(strand, address, host::now() + dial_time);
  dialled.refused = !channel && channel.error() == Channel::Failure::refused;
  if (!channel) co_return;
  dialled.channel = *channel;
  dialled.verdict = co_await say_hello(*dialled.channel, key, hello);
  if (dialled.verdict == Verdict::welcome) dialled.channel->keep();
}

Async<> dial_back(Mesh& mesh, NodeId node) { std::ignore = co_await mesh.connect(node); }

std::string_view why_not(const Dialled& dialled) {
  if (dialled.refused) return "nothing listens there";
  if (!dialled.channel) return "no node answers there";
  if (!dialled.verdict) return "it broke off, or has another cluster.secret";
  if (dialled.verdict == Verdict::other_version) return "its version of Plaza doesn't match";
  return "another node answers there; unless it has restarted, see cluster.advertise";
}

}  // namespace

struct Mesh::Round {
  std::size_t unanswered = 0;
  Taker reply;
  /// Empty once the round is over.
  std::function<void()> done;

  void end() {
    if (done) std::exchange(done, {})();
  }
};

Mesh::Mesh(host::Loop& loop, host::Strand& lobby, std::string key, std::string shape,
           Millis silence)
    : loop_{loop},
      lobby_{lobby},
      key_{std::move(key)},
      shape_{std::move(shape)},
      silence_{silence} {}

void Mesh::enter(NodeId self, Address address) {
  self_ = self;
  address_ = std::move(address);
}

void Mesh::leave() {
  self_ = NodeId::none;
  for (const auto node : peers()) lose(node);
  peers_.clear();
}

std::shared_ptr<Mesh::Peer> Mesh::find(NodeId node) const {
  const auto found = peers_.find(node);
  return found == peers_.end() ? nullptr : found->second;
}

void Mesh::meet(NodeId node, const Address& address) {
  if (self_ == NodeId::none || node == self_ || buried_.contains(node) || find(node)) return;
  (peers_[node] = std::make_shared<Peer>())->address = address;
  telemetry::log(telemetry::Level::info, "node met",
                 {{"node", number_of(node)}, {"host", address.host}, {"port", address.port}});
}

void Mesh::bury(NodeId node) {
  lose(node);
  peers_.erase(node);
  buried_.insert(node);
  telemetry::log(telemetry::Level::info, "node gone", {{"node", number_of(node)}});
}

std::vector<NodeId> Mesh::peers() const {
  std::vector<NodeId> nodes;
  nodes.reserve(peers_.size());
  for (const auto& [node, peer] : peers_) nodes.push_back(node);
  return nodes;
}

std::size_t Mesh::links() const {
  return std::ranges::count_if(peers_,
                               [](const auto& peer) { return peer.second->out != nullptr; });
}

void Mesh::drop_silent_links() {
  const auto is_silent = [this](const std::shared_ptr<Channel>& channel) {
    return channel && channel->last_heard() + silence_ < host::now();
  };
  for (const auto& [node, peer] : peers_) {
    if (is_silent(peer->in) || is_silent(peer->out)) lose(node);
  }
}

void Mesh::lose(NodeId node) {
  const auto peer = find(node);
  if (!peer) return;
  if (peer->in) std::exchange(peer->in, nullptr)->close();
  if (peer->out) std::exchange(peer->out, nullptr)->close();
  for (const auto& [number, reply] : std::exchange(peer->waiting, {})) reply(std::nullopt);
  on_lost(node);
}

std::shared_ptr<Channel> Mesh::channel_to(NodeId node) const {
  const auto peer = find(node);
  return peer ? peer->out : nullptr;
}

Async<bool> Mesh::connect(NodeId node) {
  const auto peer = find(node);
  if (!peer || peer->out) co_return peer != nullptr;
  const auto turn = co_await peer->dialling.take();
  if (peer != find(node)) co_return false;
  if (peer->out || host::now() < peer->dial_at) co_return peer->out != nullptr;

  const host::Strand strand{loop_};
  const Hello hello{shape_, self_, address_, node};
  Dialled dialled;
  co_await strand.run(dial_and_greet(strand, peer->address, key_, hello, dialled));
  if (dialled.verdict == Verdict::welcome && peer == find(node)) {
    peer->out = dialled.channel;
    peer->complained = false;
    strand.spawn(listen(node, dialled.channel));
    co_return true;
  }

  if (dialled.channel) dialled.channel->close();
  peer->dial_at = host::now() + dial_pause;
  if (peer != find(node)) co_return false;
  if (dialled.refused || dialled.verdict == Verdict::other_node) on_missing(node);
  if (dialled.verdict == Verdict::expelled) {
    on_expelled();
  } else if (!std::exchange(peer->complained, true)) {
    telemetry::log(telemetry::Level::warning, "node not reached",
                   {{"node", number_of(node)},
                    {"host", peer->address.host},
                    {"port", peer->address.port},
                    {"cause", why_not(dialled)}});
  }
  co_return false;
}

Verdict Mesh::take_in(const Hello& hello, const std::shared_ptr<Channel>& channel) {
  if (buried_.contains(hello.from)) return Verdict::expelled;
  if (hello.to != self_) return Verdict::other_node;
  if (hello.shape != shape_) return Verdict::other_version;
  meet(hello.from, hello.address);
  const auto peer = find(hello.from);
  if (peer->in) lose(hello.from);
  peer->in = channel;
  lobby_.spawn(dial_back(*this, hello.from));
  return Verdict::welcome;
}

Async<> Mesh::accept(std::shared_ptr<net::Wire> wire) {
  const auto channel = Channel::accept(std::move(wire), host::now() + dial_time);
  const auto hello = co_await hear_hello(*channel, key_);
  if (!hello) co_return;
  const auto verdict = co_await host::ask(lobby_, [&] { return take_in(*hello, channel); });
  answer_hello(*channel, key_, *hello, verdict);
  if (verdict != Verdict::welcome) co_return;
  channel->keep();
  co_await listen(hello->from, channel);
}

Async<> Mesh::listen(NodeId node, std::shared_ptr<Channel> channel) {
  while (true) {
    const auto packet = co_await channel->receive();
    if (!packet) break;
    if (packet->header.kind == Kind::frame || packet->header.kind == Kind::close) {
      on_client_packet(*packet);
      continue;
    }
    lobby_.post([this, node, channel, header = packet->header,
                 bytes = std::string{packet->bytes}]() mutable {
      dispatch(node, channel, header, std::move(bytes));
    });
  }
  lobby_.post([this, node, channel] {
    const auto peer = find(node);
    if (peer && (peer->in == channel || peer->out == channel)) lose(node);
  });
}

void Mesh::dispatch(NodeId node, const std::shared_ptr<Channel>& channel, Packet::Header header,
                    std::string bytes) {
  const auto peer = find(node);
  if (!peer || (peer->in != channel && peer->out != channel)) return;
  if (header.kind != Kind::message) {
    const auto waiting = peer->waiting.extract(header.number);
    if (waiting) waiting.mapped()(header.kind == Kind::reply ? Bytes{std::move(bytes)} : Bytes{});
  } else if (header.number == 0) {
    notes.at(header.topic)(node, bytes);
  } else {
    lobby_.spawn(answer(node, channel, header, std::move(bytes)));
  }
}

Async<> Mesh::answer(NodeId node, std::shared_ptr<Channel> channel, Packet::Header header,
                     std::string bytes) {
  try {
    const auto reply = co_await calls.at(header.topic)(node, std::move(bytes));
    channel->send({Kind::reply, header.topic, header.number}, reply);
  } catch (...) {
    channel->send({Kind::failure, header.topic, header.number}, "");
    throw;
  }
}

void Mesh::note(NodeId node, Topic topic, std::string_view bytes) const {
  if (const auto channel = channel_to(node)) channel->send({Kind::message, topic}, bytes);
}

Async<Mesh::Bytes> Mesh::call(NodeId node, Topic topic, std::string bytes) {
  Bytes reply;
  const bool connected = co_await connect(node);
  if (!connected) co_return reply;
  const auto peer = find(node);
  co_await host::until([&](const std::function<void()>& done) {
    peer->waiting[++last_call_] = [&reply, done](Bytes answered) {
      reply = std::move(answered);
      done();
    };
    peer->out->send({Kind::message, topic, last_call_}, bytes);
  });
  co_return reply;
}

Async<> Mesh::call_in_round(NodeId node, Topic topic, std::string bytes,
                            std::shared_ptr<Round> round) {
  const auto reply = co_await call(node, topic, std::move(bytes));
  if (!round->done) co_return;
  const bool enough = reply && round->reply(*reply);
  if (--round->unanswered == 0 || enough) round->end();
}

Async<> Mesh::call_each(std::vector<NodeId> nodes, Topic topic, std::string bytes, Millis patience,
                        Taker reply) {
  if (nodes.empty()) co_return;
  const auto round = std::make_shared<Round>();
  round->unanswered = nodes.size();
  round->reply = std::move(reply);
  host::Timer timer{lobby_};
  timer.set(host::now() + patience, [round] { round->end(); });
  co_await host::until([&](std::function<void()> done) {
    round->done = std::move(done);
    for (const auto node : nodes) lobby_.spawn(call_in_round(node, topic, bytes, round));
  });
}

}  // namespace plaza::cluster

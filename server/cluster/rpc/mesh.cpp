#include "cluster/rpc/mesh.hpp"

#include "telemetry/log.hpp"

namespace plaza::cluster {
namespace {

using Kind = Packet::Kind;

/// Calls that queued up behind a failed dial fail at once.
constexpr Millis dial_pause{100};

struct Greeted {
  Dialled dialled;
  std::optional<Verdict> verdict;
};

Async<Greeted> dial_and_greet(Async<Dialled> dial, std::string key, Hello hello) {
  Greeted greeted;
  greeted.dialled = co_await std::move(dial);
  const auto& channel = greeted.dialled.channel;
  if (channel) greeted.verdict = co_await say_hello(*channel, key, hello);
  if (greeted.verdict == Verdict::welcome) channel->keep();
  co_return greeted;
}

Async<> dial_back(Mesh& mesh, NodeId node) { std::ignore = co_await mesh.connect(node); }

Async<Nothing> pong(NodeId /*from*/, Ping& /*ping*/) { co_return Nothing{}; }

std::string_view why_not(const Greeted& greeted) {
  if (greeted.dialled.refused) return "nothing listens there";
  if (!greeted.dialled.channel) return "no node answers there";
  if (!greeted.verdict) return "it broke off, or has another cluster.secret";
  if (greeted.verdict == Verdict::other_version) {
    return "its version of Plaza and this one can't understand each other; stop the older nodes";
  }
  return "another node answers there; unless it has restarted, see cluster.advertise";
}

}  // namespace

struct Mesh::Round {
  std::size_t pending = 0;
  Taker take;
  /// Empty once the round is over.
  runtime::Task done;
  bool missed_any = false;
  bool satisfied = false;

  void end() {
    if (done) std::exchange(done, {})();
  }
};

Mesh::Mesh(runtime::Strand control, Dial dial, std::string key, Millis silence, Versions versions)
    : control_{std::move(control)},
      dial_{std::move(dial)},
      key_{std::move(key)},
      silence_{silence},
      versions_{versions} {
  handle<Ping>(pong);
}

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

bool Mesh::is_buried(NodeId node) const { return node <= newest_ && !members_.contains(node); }

void Mesh::meet(NodeId node, const Address& address) {
  if (node == self_ || find(node)) return;
  (peers_[node] = std::make_shared<Peer>())->address = address;
  telemetry::log(telemetry::Level::info, "node met",
                 {{"node", number_of(node)}, {"host", address.host}, {"port", address.port}});
}

void Mesh::see(const std::vector<Member>& members, const std::vector<NodeId>& known_before) {
  members_.clear();
  for (const auto& member : members) {
    members_.insert(member.id);
    meet(member.id, member.address);
  }
  // One that was met since may be newer than the view.
  newest_ = std::max(
      {newest_, members.back().id, known_before.empty() ? NodeId::none : known_before.back()});
  for (const auto node : peers()) {
    if (!is_buried(node)) continue;
    lose(node);
    peers_.erase(node);
    telemetry::log(telemetry::Level::info, "node gone", {{"node", number_of(node)}});
  }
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
    return channel && channel->last_heard() + silence_ < control_.now();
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

Async<std::shared_ptr<Channel>> Mesh::connect(NodeId node) {
  const auto peer = find(node);
  if (!peer || peer->out) co_return channel_to(node);
  const auto turn = co_await peer->dialling.lock();
  if (peer != find(node) || peer->out || control_.now() < peer->dial_at) co_return channel_to(node);

  const runtime::Strand strand{control_.runtime()};
  const Hello hello{versions_, self_, address_, node};
  auto greeting =
      dial_and_greet(dial_(strand, peer->address, control_.now() + handshake_time), key_, hello);
  const auto greeted = co_await strand.run(std::move(greeting));
  const auto& channel = greeted.dialled.channel;
  if (greeted.verdict == Verdict::welcome && peer == find(node)) {
    peer->out = channel;
    peer->complained = false;
    strand.spawn(listen(node, channel));
    co_return channel;
  }

  if (channel) channel->close();
  peer->dial_at = control_.now() + dial_pause;
  if (peer != find(node)) co_return nullptr;
  if (greeted.dialled.refused || greeted.verdict == Verdict::other_node) on_missing(node);
  if (greeted.verdict == Verdict::expelled) {
    on_expelled();
  } else if (!std::exchange(peer->complained, true)) {
    telemetry::log(telemetry::Level::warning, "node not reached",
                   {{"node", number_of(node)},
                    {"host", peer->address.host},
                    {"port", peer->address.port},
                    {"cause", why_not(greeted)}});
  }
  co_return nullptr;
}

Verdict Mesh::take_in(const Hello& hello, const std::shared_ptr<Channel>& channel) {
  if (is_buried(hello.from)) return Verdict::expelled;
  if (hello.to != self_) return Verdict::other_node;
  if (!hello.versions.suits(versions_)) return Verdict::other_version;
  meet(hello.from, hello.address);
  const auto peer = find(hello.from);
  if (peer->in) lose(hello.from);
  peer->in = channel;
  control_.spawn(dial_back(*this, hello.from));
  return Verdict::welcome;
}

Async<> Mesh::accept(std::shared_ptr<Channel> channel) {
  const auto hello = co_await hear_hello(*channel, key_);
  if (!hello) co_return;
  const auto verdict = co_await runtime::ask(control_, [&] { return take_in(*hello, channel); });
  answer_hello(*channel, key_, *hello, verdict);
  if (verdict != Verdict::welcome) co_return;
  channel->keep();
  co_await listen(hello->from, channel);
}

Async<> Mesh::listen(NodeId node, std::shared_ptr<Channel> channel) {
  while (true) {
    const auto packet = co_await channel->receive(SIZE_MAX);
    if (!packet) break;
    if (packet->header.kind >= Kind::frame) {
      on_client_packet(node, *packet);
      continue;
    }
    control_.post([this, node, channel, header = packet->header,
                   bytes = std::string{packet->bytes}] { dispatch(node, channel, header, bytes); });
  }
  control_.post([this, node, channel] {
    const auto peer = find(node);
    if (peer && (peer->in == channel || peer->out == channel)) lose(node);
  });
}

void Mesh::dispatch(NodeId node, const std::shared_ptr<Channel>& channel, Packet::Header header,
                    const std::string& bytes) {
  const auto peer = find(node);
  if (!peer || (peer->in != channel && peer->out != channel)) return;
  if (header.kind == Kind::call) {
    return control_.spawn(answer(node, channel, header.number, decode<Message>(bytes)));
  }
  const auto waiting = peer->waiting.extract(header.number);
  if (waiting) waiting.mapped()(header.kind == Kind::reply ? decode<Answer>(bytes) : std::nullopt);
}

Async<> Mesh::answer(NodeId node, std::shared_ptr<Channel> channel, std::int64_t number,
                     std::optional<Message> message) {
  Packet::Header header{Kind::failure, number};
  std::string bytes;
  // Whatever happens, the caller mustn't wait for ever.
  const runtime::Guard reply{[&] { send_packet(*channel, header, bytes); }};
  if (!message) {
    co_return telemetry::log(telemetry::Level::warning, "a newer node's call not understood",
                             {{"node", number_of(node)}});
  }
  const auto answered = co_await handlers_.at(message->index())(node, *message);
  bytes = encode(answered);
  header.kind = Kind::reply;
}

Async<std::optional<Answer>> Mesh::call_with(NodeId node, std::string bytes) {
  std::optional<Answer> reply;
  const auto channel = co_await connect(node);
  if (!channel) co_return reply;
  co_await runtime::until([&](const runtime::Task& done) {
    find(node)->waiting[++last_call_] = [&reply, done](std::optional<Answer> answered) {
      reply = std::move(answered);
      done();
    };
    send_packet(*channel, {Kind::call, last_call_}, bytes);
  });
  co_return reply;
}

Async<> Mesh::call_in_round(NodeId node, std::string bytes, std::shared_ptr<Round> round) {
  auto reply = co_await call_with(node, std::move(bytes));
  if (!round->done) co_return;
  round->missed_any |= !reply;
  const bool enough = reply && round->take(*reply);
  const bool last = --round->pending == 0;
  round->satisfied = enough || (last && !round->missed_any);
  if (enough || last) round->end();
}

Async<bool> Mesh::call_each_with(std::vector<NodeId> nodes, std::string bytes, Millis patience,
                                 Taker take) {
  if (nodes.empty()) co_return true;
  const auto round = std::make_shared<Round>();
  round->pending = nodes.size();
  round->take = std::move(take);
  runtime::Timer timer{control_};
  timer.set(control_.now() + patience, [round] { round->end(); });
  co_await runtime::until([&](runtime::Task done) {
    round->done = std::move(done);
    for (const auto node : nodes) control_.spawn(call_in_round(node, bytes, round));
  });
  co_return round->satisfied;
}

}  // namespace plaza::cluster

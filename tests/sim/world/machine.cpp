#include "sim/world/machine.hpp"

#include "app/node.hpp"
#include "cluster/cluster_placement.hpp"
#include "placement/local_placement.hpp"
#include "sim/world/cluster_tables.hpp"
#include "sim/world/maps.hpp"
#include "sim/world/world.hpp"
#include "store/sql/sql_store.hpp"

namespace plaza::sim {
namespace {

/// With nothing left to wait for but its own timers.
constexpr std::chrono::seconds longest_end{30};

/// Takes its time on the simulation's clock only.
class QuickHasher final : public identity::PasswordHasher {
 public:
  explicit QuickHasher(World& world) : world_{world} {}

  std::string hash(std::string_view password) const override {
    world_.scheduler.take_time(Millis{30} + world_.random.delay(Millis{1500}));
    return "hashed " + std::string{password};
  }
  bool is_hash(std::string_view text) const override { return text.starts_with("hashed "); }
  bool matches(std::string_view password, const std::string& stored) const override {
    return hash(password) == stored;
  }

 private:
  World& world_;
};

}  // namespace

/// A coroutine can't be torn down half way. So a killed server is cut off from the database, the
/// network and its clients, and then stops where nobody can see it.
class Machine::Server {
 public:
  Server(World& world, Machine& machine)
      : process{world.scheduler},
        world_{world},
        machine_{machine},
        settings_{world.load_settings()},
        port_{machine.number_, process} {
    store::sql::SqlStore::Fence fence;
    if (world.is_cluster()) {
      tables.emplace(world.database, line, world.scheduler, to_millis(settings_.cluster.lease));
      fence = [this](std::string_view room) { tables->fence(room); };
    }
    node_.emplace(app::Environment{
        process, settings_,
        std::make_unique<store::sql::SqlStore>(world.database.connect(line), fence), maps_, hasher_,
        std::bind_front(&Server::make_placement, this)});
    handlers_ = node_->handlers();
    world.network.open(port_);
    node_->control().spawn(live());
  }
  ~Server() { process.end(); }

  void stop() {
    serving = false;
    orders_.close();
  }

  /// From now on nothing that it does has any effect.
  void cut_off() {
    line.cut = true;
    listening = false;
    cut_off_at = world_.scheduler.now();
    world_.network.close(port_);
    for (const auto& socket : std::exchange(sockets_, {})) {
      if (const auto open = socket.lock()) open->hang_up(false);
    }
    for (const auto& exchange : exchanges_) respond(*exchange, {.status = 0});
    machine_.server_ = nullptr;
    stop();
  }

  void serve(const std::shared_ptr<Socket>& socket, std::string address) {
    std::erase_if(sockets_, [](const auto& each) { return each.expired(); });
    sockets_.push_back(socket);
    const runtime::Strand strand{process};
    strand.spawn(Socket::serve(socket, handlers_, strand, {std::move(address)}));
  }

  void serve(Exchange exchange) {
    const runtime::Strand strand{process};
    strand.spawn(
        answer(exchanges_.emplace_back(std::make_shared<Exchange>(std::move(exchange))), strand));
  }

  [[nodiscard]] const people::People& people() { return node_->people(); }

  Process process;
  Database::Line line;
  std::optional<ClusterTables> tables;
  bool listening = false;
  bool serving = false;
  bool stopped = false;
  std::optional<Time> cut_off_at;

 private:
  std::unique_ptr<placement::Placement> make_placement(const runtime::Strand& control,
                                                       store::Storage& storage,
                                                       placement::Node& owner) {
    if (!tables) return std::make_unique<placement::LocalPlacement>(control, settings_, storage);
    const auto dial = [this](runtime::Strand strand, const cluster::Address& to, Time deadline) {
      return world_.network.dial(port_, std::move(strand), to.port, deadline);
    };
    const auto address = [this] { return cluster::Address{.port = port_.machine}; };
    auto made = std::make_unique<cluster::ClusterPlacement>(
        control, settings_, storage, owner,
        cluster::Backend{*tables, *tables, dial, address, "salt"});
    cluster_ = made.get();
    return made;
  }

  /// As app::run_server() goes about it.
  Async<> live() {
    auto started = co_await node_->open();
    listening = started && !cut_off_at;
    if (listening && cluster_ != nullptr) {
      port_.accept = std::bind_front(&cluster::ClusterPlacement::accept, cluster_);
    }
    if (started) started = co_await node_->start();
    serving = started && !orders_.is_closed();
    if (!cut_off_at) note(started ? "serves" : "can't start: " + started.error().message);
    if (started) std::ignore = co_await orders_.take();

    const auto stored = co_await node_->stop();
    stopped = true;
    if (cut_off_at) co_return;
    note(stored ? "has stopped" : "has stopped, with changes not stored");
    if (!stored) world_.on_loss();
    for (const auto& socket : sockets_) {
      if (const auto open = socket.lock()) open->close(CloseCode::restart);
    }
    if (tables) world_.database.disconnected.insert(tables->entered_as());
    cut_off();
  }

  Async<bool> read_body(Exchange& exchange, const runtime::Strand& strand) {
    co_await runtime::pause(strand, exchange.body_delay);
    if (exchange.on_body) exchange.on_body();
    exchange.request.body = exchange.body;
    co_return true;
  }

  Async<> answer(std::shared_ptr<Exchange> exchange, runtime::Strand strand) {
    const net::BodyReader reader = [&](std::size_t) { return read_body(*exchange, strand); };
    const auto response = co_await handlers_.http(exchange->request, reader);
    respond(*exchange, response);
    std::erase(exchanges_, exchange);
  }

  static void respond(Exchange& exchange, const HttpResponse& response) {
    if (exchange.on_response) std::exchange(exchange.on_response, {})(response);
  }

  void note(std::string_view what) { world_.journal.note(machine_.name_, what); }

  World& world_;
  Machine& machine_;
  const settings::Settings settings_;
  MemoryMapFolder maps_;
  const QuickHasher hasher_{world_};
  Network::Port port_;
  cluster::ClusterPlacement* cluster_ = nullptr;
  Mailbox<Nothing> orders_;
  std::vector<std::weak_ptr<Socket>> sockets_;
  std::vector<std::shared_ptr<Exchange>> exchanges_;
  net::Handlers handlers_;
  std::optional<app::Node> node_;
};

Machine::Machine(World& world, unsigned number)
    : world_{world}, number_{number}, name_{"node" + std::to_string(number)} {}

Machine::~Machine() = default;

void Machine::start() {
  if (!is_off()) return;
  world_.journal.note(name_, "starts");
  try {
    server_ = &servers_.emplace_back(world_, *this);
  } catch (const std::runtime_error& error) {
    world_.journal.note(name_, "can't start:", error.what());
  }
}

void Machine::stop() {
  if (is_off()) return;
  world_.journal.note(name_, "is told to stop");
  server_->stop();
}

void Machine::kill(bool power_cut) {
  if (is_off()) return;
  world_.journal.note(name_, power_cut ? "loses power" : "is killed");
  if (server_->tables && !power_cut) {
    world_.database.disconnected.insert(server_->tables->entered_as());
  }
  server_->process.freeze({});
  server_->cut_off();
  world_.on_loss();
}

void Machine::freeze(Millis time) {
  if (is_off()) return;
  world_.journal.note(name_, "freezes for", std::to_string(time.count()));
  server_->process.freeze(time);
}

void Machine::cut_from_database(bool cut) {
  if (is_off() || std::exchange(server_->line.cut, cut) == cut) return;
  world_.journal.note(name_, cut ? "is cut from the database" : "reaches the database");
}

bool Machine::is_serving() const { return !is_off() && server_->serving; }

bool Machine::is_expelled() const {
  if (is_off() || !server_->tables) return false;
  const auto node = server_->tables->node();
  return node != NodeId::none && !world_.database.members.contains(node);
}

void Machine::list_presences(std::vector<Presence>& presences) const {
  if (is_off()) return;
  for (const auto& [id, person] : server_->people().all()) {
    if (person->stay && person->stay->room) presences.push_back({id, person->player()});
  }
}

std::shared_ptr<Socket> Machine::connect(std::string name, std::string address) {
  const auto encoding = world_.random.one_in(2) ? Encoding::compact : Encoding::json;
  auto socket = std::make_shared<Socket>(world_.journal, std::move(name), encoding);
  world_.journal.note(socket->name(), "connects to", name_);
  if (is_off() || !server_->listening) {
    socket->hang_up(false);
  } else {
    server_->serve(socket, std::move(address));
  }
  return socket;
}

void Machine::send(Exchange exchange) {
  if (is_off() || !server_->listening) return exchange.on_response({.status = 0});
  server_->serve(std::move(exchange));
}

void Machine::reap() {
  if (servers_.size() == (is_off() ? 0 : 1)) return;
  servers_.remove_if([this](const Server& server) {
    if (!server.cut_off_at) return false;
    if (world_.scheduler.now() > *server.cut_off_at + longest_end) {
      world_.journal.fail(name_ + (server.stopped ? "'s threads never end." : " never stops."));
    }
    return server.stopped && server.process.is_idle();
  });
}

}  // namespace plaza::sim

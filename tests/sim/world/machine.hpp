#pragma once

#include <list>

#include "sim/world/socket.hpp"

namespace plaza::sim {

class World;

/// A request's way through a server.
struct Exchange {
  HttpRequest request;
  /// It is sent this long after the server asks for it.
  std::string body;
  Millis body_delay{};
  std::function<void()> on_body;
  /// Called once. The status is 0 if the server ended first.
  std::function<void(const HttpResponse&)> on_response;
};

/// Where one server after another runs: a real app::Node each.
class Machine {
 public:
  /// Someone who has a player, as their owner has it.
  struct Presence {
    std::string_view person;
    PlayerId player{};
  };

  Machine(World& world, unsigned number);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine();

  /// Does nothing unless it is off. It is off again soon if the start fails.
  void start();
  /// As by SIGTERM.
  void stop();
  /// As by SIGKILL. After a power cut the database doesn't notice, and its lease has to run out.
  void kill(bool power_cut = false);
  void freeze(Millis time);
  void cut_from_database(bool cut);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_off() const { return server_ == nullptr; }
  [[nodiscard]] bool is_serving() const;
  /// Whether it may still be serving people under a lease that it has lost.
  [[nodiscard]] bool is_expelled() const;
  /// Whether no server is left, not even a killed one that is winding down.
  [[nodiscard]] bool is_empty() const { return servers_.empty(); }
  void list_presences(std::vector<Presence>& presences) const;

  /// Closed from the start unless a server is listening.
  [[nodiscard]] std::shared_ptr<Socket> connect(std::string name, std::string address);
  void send(Exchange exchange);

  /// Call it between steps. Clears away servers that have ended.
  void reap();

 private:
  class Server;

  World& world_;
  const unsigned number_;
  const std::string name_;
  std::list<Server> servers_;
  /// The one that the world can see.
  Server* server_ = nullptr;
};

}  // namespace plaza::sim

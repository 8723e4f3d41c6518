#pragma once

// For tests that play one story by hand.

#include "sim/world/world.hpp"

namespace plaza::sim {

/// A client that keeps all that it gets. What waits runs the world, and throws if it waits in vain.
class Guest {
 public:
  Guest(World& world, std::shared_ptr<Socket> its_socket);
  Guest(const Guest&) = delete;
  Guest& operator=(const Guest&) = delete;
  ~Guest() { socket->lose(); }

  /// Returns the request's id, which no other guest uses.
  std::int64_t send(protocol::RequestBody request);
  [[nodiscard]] protocol::EventBody answer_to(std::int64_t id);
  protocol::EventBody ask(protocol::RequestBody request) {
    return answer_to(send(std::move(request)));
  }
  /// Nothing if it is carried out.
  [[nodiscard]] std::optional<ErrorCode> refusal(protocol::RequestBody request);
  [[nodiscard]] std::optional<CloseCode> await_close();

  template <class Event>
  [[nodiscard]] std::vector<Event> all() const {
    std::vector<Event> found;
    for (const auto& event : events_) {
      if (const auto* body = std::get_if<Event>(&event.body)) found.push_back(*body);
    }
    return found;
  }
  /// The last one.
  [[nodiscard]] protocol::Welcome welcome() const;
  [[nodiscard]] PlayerId player() const { return welcome().you; }
  /// Of one who joined without a token.
  [[nodiscard]] std::string person() const { return World::guest_of(welcome().token.value()); }

  const std::shared_ptr<Socket> socket;

 private:
  World& world_;
  std::vector<protocol::Event> events_;
};

class Scene : public World {
 public:
  /// Returns once the servers are up.
  explicit Scene(unsigned machine_count = 1, const std::map<std::string, std::string>& more = {});
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene() { shut_down(); }

  Guest& connect(unsigned machine = 0, std::string address = "198.51.100.1");
  /// Throws if it is refused. A join without a name gets one.
  Guest& join(protocol::Join request = {}, unsigned machine = 0,
              std::string address = "198.51.100.1");
  /// With the admin token. Returns the status.
  int order(std::string method, std::string_view target, std::string body = {},
            unsigned machine = 0);
  /// Likewise without waiting. The status is 0 until the response has come.
  [[nodiscard]] std::shared_ptr<const int> begin_order(std::string method, std::string_view target,
                                                       std::string body = {}, unsigned machine = 0);
  int grant(const std::string& person, std::string_view role, unsigned machine = 0);
  /// Kills every server, and starts them again.
  void crash();

 private:
  std::deque<Guest> guests_;
};

}  // namespace plaza::sim

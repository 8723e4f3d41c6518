// What Plaza's broadcasts are measured against: Beast as its chat tutorials use it, with a strand
// and a queue for each connection, one shared message, and one write for each event.
//
// It speaks just enough of the protocol for `plaza load`. It searches nothing, keeps no positions
// and stores nothing: a click is answered with a made-up walk of a given size.
//
// usage: broadcast_baseline ROOMS WALK_BYTES [--no-delay]

#include <algorithm>
#include <atomic>
#include <ctime>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include <boost/asio/strand.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <fmt/core.h>
#include <sys/resource.h>

#include "protocol/codec.hpp"

namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace protocol = plaza::protocol;
using asio::ip::tcp;
using Message = std::shared_ptr<const std::string>;

class Session;

struct Room {
  std::mutex mutex;
  std::vector<std::weak_ptr<Session>> sessions;
};

struct Shared {
  std::map<std::string, Room> rooms;
  std::size_t walk_bytes = 0;
  bool no_delay = false;
  std::atomic<int> last_player = 0;
};

std::string body_of(std::string_view target, const Shared& shared) {
  if (target.ends_with("/grid")) return R"({"width":2,"height":1,"rows":[".."]})";
  if (target.ends_with("/map")) return R"({"doors":[]})";
  if (target == "/metrics") {
    return fmt::format("\nprocess_cpu_seconds_total {}\n",
                       static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  }
  std::string list;
  for (const auto& [id, room] : shared.rooms) {
    list += fmt::format(R"({}{{"id":"{}","access":"open"}})", list.empty() ? '[' : ',', id);
  }
  return list + ']';
}

class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(tcp::socket socket, Shared& shared) : socket_{std::move(socket)}, shared_{shared} {}

  void start() {
    http::async_read(socket_.next_layer(), buffer_, request_,
                     [self = shared_from_this()](beast::error_code error, std::size_t) {
                       if (!error) self->answer();
                     });
  }

  void send(const Message& message) {
    asio::post(socket_.get_executor(), [self = shared_from_this(), message] {
      self->queue_.push_back(message);
      if (self->queue_.size() == 1) self->write();
    });
  }

 private:
  void answer() {
    if (!beast::websocket::is_upgrade(request_)) {
      const auto response = "HTTP/1.0 200 OK\r\n\r\n" + body_of(request_.target(), shared_);
      beast::error_code ignored;
      asio::write(socket_.next_layer(), asio::buffer(response), ignored);
      return;
    }
    socket_.async_accept(request_, [self = shared_from_this()](beast::error_code error) {
      if (!error) self->read();
    });
  }

  void read() {
    socket_.async_read(buffer_, [self = shared_from_this()](beast::error_code error, std::size_t) {
      if (error) return;
      const auto request = protocol::parse_request(beast::buffers_to_string(self->buffer_.data()));
      self->buffer_.clear();
      if (request) self->take(*request);
      self->read();
    });
  }

  void take(const protocol::Request& request) {
    if (const auto* join = std::get_if<protocol::Join>(&request.body)) {
      player_ = ++shared_.last_player;
      room_ = &shared_.rooms.at(join->room.value());
      send(std::make_shared<std::string>(fmt::format(
          R"([{{"type":"welcome","you":{},"room":{{"id":"{}"}}}}])", player_, *join->room)));
      const std::lock_guard lock{room_->mutex};
      room_->sessions.push_back(weak_from_this());
    } else if (room_ != nullptr && request.id) {
      auto walk = fmt::format(R"([{{"type":"walk","re":{},"player":{})", *request.id, player_);
      walk.resize(std::max(walk.size(), shared_.walk_bytes - 2), ' ');
      broadcast(std::make_shared<std::string>(walk + "}]"));
    }
  }

  void broadcast(const Message& message) const {
    std::unique_lock lock{room_->mutex};
    const auto sessions = room_->sessions;
    lock.unlock();
    for (const auto& each : sessions) {
      if (const auto session = each.lock()) session->send(message);
    }
  }

  void write() {
    socket_.async_write(asio::buffer(*queue_.front()),
                        [self = shared_from_this()](beast::error_code error, std::size_t) {
                          if (error) return;
                          self->queue_.pop_front();
                          if (!self->queue_.empty()) self->write();
                        });
  }

  beast::websocket::stream<beast::tcp_stream, false> socket_;
  Shared& shared_;
  beast::flat_buffer buffer_;
  http::request<http::empty_body> request_;
  std::deque<Message> queue_;
  Room* room_ = nullptr;
  int player_ = 0;
};

void accept_all(asio::io_context& context, tcp::acceptor& acceptor, Shared& shared) {
  acceptor.async_accept(asio::make_strand(context),
                        [&](beast::error_code error, tcp::socket socket) {
                          if (error) return;
                          socket.set_option(tcp::no_delay{shared.no_delay});
                          std::make_shared<Session>(std::move(socket), shared)->start();
                          accept_all(context, acceptor, shared);
                        });
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    fmt::print(stderr, "usage: broadcast_baseline ROOMS WALK_BYTES [--no-delay]\n");
    return 2;
  }
  Shared shared{.walk_bytes = std::stoul(argv[2]), .no_delay = argc > 3};
  for (int i = std::stoi(argv[1]); i > 0; --i) shared.rooms[std::to_string(i)];

  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);

  asio::io_context context;
  tcp::acceptor acceptor{context, {asio::ip::address_v4::loopback(), 0}};
  accept_all(context, acceptor, shared);
  fmt::print("listening on http://127.0.0.1:{}\n", acceptor.local_endpoint().port());
  std::fflush(stdout);

  std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (auto& thread : threads) thread = std::jthread{[&] { context.run(); }};
}

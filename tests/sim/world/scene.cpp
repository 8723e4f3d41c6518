#include "sim/world/scene.hpp"

namespace plaza::sim {
namespace {

constexpr std::chrono::minutes patience{1};

}  // namespace

Guest::Guest(World& world, std::shared_ptr<Socket> its_socket)
    : socket{std::move(its_socket)}, world_{world} {
  socket->on_event = [this](const protocol::Event& event) { events_.push_back(event); };
}

std::int64_t Guest::send(protocol::RequestBody request) {
  static std::int64_t last_id = 0;
  socket->request({++last_id, std::move(request)});
  return last_id;
}

protocol::EventBody Guest::answer_to(std::int64_t id) {
  const auto answer = [&] { return std::ranges::find(events_, id, &protocol::Event::re); };
  if (!world_.run_until([&] { return answer() != events_.end(); }, patience)) {
    throw BrokenPromise{socket->name() + " gets no answer."};
  }
  return answer()->body;
}

std::optional<ErrorCode> Guest::refusal(protocol::RequestBody request) {
  const auto answer = ask(std::move(request));
  const auto* error = std::get_if<Error>(&answer);
  return error == nullptr ? std::nullopt : std::optional{error->code};
}

std::optional<CloseCode> Guest::await_close() {
  world_.run_until([this] { return !socket->is_open(); }, patience);
  return socket->close_code();
}

protocol::Welcome Guest::welcome() const {
  const auto welcomes = all<protocol::Welcome>();
  return welcomes.at(welcomes.size() - 1);
}

Scene::Scene(unsigned machine_count, const std::map<std::string, std::string>& more)
    : World{1, machine_count} {
  for (const auto& [key, text] : more) settings[key] = text;
  start_all();
}

Guest& Scene::connect(unsigned machine, std::string address) {
  const auto name = "guest" + std::to_string(guests_.size());
  return guests_.emplace_back(*this, machines.at(machine).connect(name, std::move(address)));
}

Guest& Scene::join(protocol::Join request, unsigned machine, std::string address) {
  auto& guest = connect(machine, std::move(address));
  if (!request.name && !request.resume) request.name = guest.socket->name();
  const auto answer = guest.ask(std::move(request));
  if (const auto* error = std::get_if<Error>(&answer)) throw BrokenPromise{error->message};
  return guest;
}

int Scene::order(std::string method, std::string_view target, std::string body, unsigned machine) {
  return call(machines.at(machine), std::move(method), target, admin_token, std::move(body)).status;
}

std::shared_ptr<const int> Scene::begin_order(std::string method, std::string_view target,
                                              std::string body, unsigned machine) {
  const auto status = std::make_shared<int>();
  send(machines.at(machine), std::move(method), target, admin_token,
       {.body = std::move(body),
        .on_response = [status](const auto& got) { *status = got.status; }});
  return status;
}

int Scene::grant(const std::string& person, std::string_view role, unsigned machine) {
  return order("PUT", "/api/people/" + person + "/role", R"({"role":")" + std::string{role} + "\"}",
               machine);
}

void Scene::crash() {
  for (auto& machine : machines) machine.kill();
  start_all();
}

}  // namespace plaza::sim

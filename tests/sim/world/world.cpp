#include "sim/world/world.hpp"

#include <ranges>

#include <sodium.h>

#include "identity/secrets.hpp"
#include "settings/load.hpp"
#include "store/sql/query.hpp"

namespace plaza::sim {
namespace {

constexpr std::string_view signing_key = "the key of guests' tokens";
constexpr std::chrono::minutes patience_for_anything{2};

Random* source_of_secrets = nullptr;

void seed_secrets(Random& random) {
  static randombytes_implementation seeded{
      .implementation_name = [] { return "seeded"; },
      .random = [] { return static_cast<std::uint32_t>(source_of_secrets->below(SIZE_MAX)); },
      .buf =
          [](void* bytes, std::size_t count) {
            std::generate_n(static_cast<unsigned char*>(bytes), count, seeded.random);
          }};
  // Starting libsodium draws some bytes, and happens only once.
  std::ignore = identity::hmac_sha256("", "");
  source_of_secrets = &random;
  randombytes_set_implementation(&seeded);
}

}  // namespace

World::World(std::uint64_t seed, unsigned machine_count, bool prints)
    : random{seed},
      journal{scheduler, prints},
      settings{{"auth.admin_token", std::string{admin_token}},
               {"auth.jwt_secret", "the first secret of the host's own site"},
               {"rooms.default", "hall"}} {
  seed_secrets(random);
  for (unsigned number = 0; number < machine_count; ++number) machines.emplace_back(*this, number);
  if (is_cluster()) settings["cluster.secret"] = "the secret that the nodes share";
  store::sql::run(database.direct(), "INSERT INTO secrets VALUES ('signing', $1)",
                  store::sql::Blob{signing_key});
}

World::~World() {
  shut_down();
  randombytes_set_implementation(&randombytes_sysrandom_implementation);
}

void World::shut_down() {
  on_loss = [] {};
  for (auto& machine : machines) machine.kill();
  const auto limit = scheduler.now() + patience_for_anything;
  after_step = [] {};
  while (!std::ranges::all_of(machines, &Machine::is_empty) && step(limit)) continue;
}

settings::Settings World::load_settings() const {
  settings::Sources sources;
  for (const auto& [key, text] : settings) {
    sources.command_line.emplace_back(key, settings::Given{.text = text, .origin = "--set"});
  }
  auto loaded = settings::load(sources);
  if (!loaded) throw std::logic_error{loaded.error()};
  return std::move(loaded->settings);
}

std::string World::jwt(const identity::Claims& claims) const {
  static const auto defaults = settings::defaults().auth;
  auto auth = defaults;
  auth.jwt_secret = settings.at("auth.jwt_secret");
  return identity::make_jwt(auth, claims, scheduler.now() + std::chrono::minutes{5}).value();
}

std::string World::guest_of(std::string_view token) {
  return identity::Signer{signing_key}.verify("guest", token).value();
}

bool World::step(Time limit) {
  try {
    const bool stepped = scheduler.step(limit);
    for (auto& machine : machines) machine.reap();
    after_step();
    return stepped;
  } catch (const std::exception& error) {
    journal.fail(std::string{"A task threw: "} + error.what());
    return true;
  }
}

bool World::run_until(const std::function<bool()>& done, Millis patience) {
  const auto limit = scheduler.now() + patience;
  while (journal.failure().empty() && !done() && step(limit)) continue;
  if (!journal.failure().empty()) throw BrokenPromise{journal.failure()};
  return done();
}

void World::run_for(Millis time) {
  run_until([] { return false; }, time);
}

void World::start_all() {
  const auto all_serve = [this] { return std::ranges::all_of(machines, &Machine::is_serving); };
  const auto limit = scheduler.now() + patience_for_anything;
  while (scheduler.now() < limit) {
    for (auto& machine : machines) machine.start();
    if (run_until(all_serve, std::chrono::seconds{1})) return;
  }
  throw BrokenPromise{"The servers don't start."};
}

void World::stop_all() {
  for (auto& machine : machines) machine.stop();
  const auto all_off = [this] { return std::ranges::all_of(machines, &Machine::is_off); };
  if (!run_until(all_off, std::chrono::seconds{6})) throw BrokenPromise{"A stop takes too long."};
}

void World::send(Machine& machine, std::string method, std::string_view target,
                 std::string_view token, Exchange exchange) {
  const auto name = "http" + std::to_string(++exchanges_);
  journal.note(name, "to " + machine.name() + ": " + method + ' ' + std::string{target},
               exchange.body.substr(0, 100));
  auto& request = exchange.request;
  request.method = std::move(method);
  const auto path = target.substr(0, target.find('?'));
  for (const auto part :
       target.substr(std::min(path.size() + 1, target.size())) | std::views::split('&')) {
    const auto equals = std::ranges::find(part, '=');
    request.query[{part.begin(), equals}] = {std::next(equals), part.end()};
  }
  for (const auto part : path.substr(1) | std::views::split('/')) {
    request.path.emplace_back(part.begin(), part.end());
  }
  if (!token.empty()) request.headers["authorization"] = "Bearer " + std::string{token};
  request.headers["content-length"] = std::to_string(exchange.body.size());
  if (request.address.text.empty()) request.address.text = "192.0.2.1";
  exchange.on_response = [this, name,
                          then = std::move(exchange.on_response)](const auto& response) {
    journal.note(name, std::to_string(response.status), response.body ? *response.body : "");
    then(response);
  };
  machine.send(std::move(exchange));
}

HttpResponse World::call(Machine& machine, std::string method, std::string_view target,
                         std::string_view token, std::string body) {
  const auto response = std::make_shared<std::optional<HttpResponse>>();
  send(machine, std::move(method), target, token,
       {.body = std::move(body), .on_response = [response](const auto& got) { *response = got; }});
  if (!run_until([&] { return response->has_value(); }, patience_for_anything)) {
    throw BrokenPromise{std::string{target} + " is never answered."};
  }
  return **response;
}

}  // namespace plaza::sim

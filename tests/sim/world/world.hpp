#pragma once

#include <deque>
#include <stdexcept>

#include "identity/jwt.hpp"
#include "settings/settings.hpp"
#include "sim/world/database.hpp"
#include "sim/world/journal.hpp"
#include "sim/world/machine.hpp"
#include "sim/world/network.hpp"

namespace plaza::sim {

inline constexpr std::string_view admin_token = "the-simulation's-admin-token";

struct BrokenPromise : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Servers with all that surrounds them, on one thread. All of its chance, that of their secrets
/// included, comes from the seed. Make one at a time.
class World {
 public:
  /// With more than one machine, they are a cluster.
  World(std::uint64_t seed, unsigned machine_count, bool prints = false);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  [[nodiscard]] bool is_cluster() const { return machines.size() > 1; }
  [[nodiscard]] settings::Settings load_settings() const;
  /// As the host's site would sign it now.
  [[nodiscard]] std::string jwt(const identity::Claims& claims) const;
  /// The person whose token this is.
  [[nodiscard]] static std::string guest_of(std::string_view token);

  // These throw BrokenPromise.
  /// False if `patience` runs out first.
  bool run_until(const std::function<bool()>& done, Millis patience);
  void run_for(Millis time);
  /// Returns once all are serving.
  void start_all();
  /// Returns once all are off.
  void stop_all();

  /// Kills all servers, and waits for their end. After this, nothing is called back.
  void shut_down();

  /// `target` is a path with no query. Without a token, it has no Authorization header.
  void send(Machine& machine, std::string method, std::string_view target, std::string_view token,
            Exchange exchange);
  /// Likewise, and runs until the response has come.
  HttpResponse call(Machine& machine, std::string method, std::string_view target,
                    std::string_view token = admin_token, std::string body = {});

  Random random;
  Scheduler scheduler{random, std::size_t{20} << random.below(8)};
  Journal journal;
  Database database{scheduler, random};
  Network network{scheduler, random};
  std::deque<Machine> machines;
  /// For servers that start from now on, as --set takes them.
  std::map<std::string, std::string> settings;

  std::function<void()> after_step = [] {};
  /// A server has ended with changes that it may not have stored.
  std::function<void()> on_loss = [] {};

 private:
  bool step(Time limit);

  std::uint64_t exchanges_ = 0;
};

}  // namespace plaza::sim

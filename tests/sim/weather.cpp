#include "sim/weather.hpp"

namespace plaza::sim {
namespace {

/// Several leases.
constexpr std::chrono::seconds longest_fault{20};
constexpr Millis usual_delay{4};

}  // namespace

void Weather::later(Millis longest, Task task) {
  auto& random = world_.random;
  const auto delay =
      random.one_in(3) ? Millis{random.below(longest.count())} : random.delay(longest);
  world_.scheduler.after(delay, [spell = std::weak_ptr{spell_}, task = std::move(task)] {
    if (!spell.expired()) task();
  });
}

void Weather::trouble_store(Database::Health health, std::string_view what) {
  world_.journal.note("the store", what);
  world_.database.health = health;
  later(longest_fault / 2, [this] {
    world_.journal.note("the store", "works");
    world_.database.health = Database::Health::working;
  });
}

void Weather::keep_starting(Machine& machine) {
  later(std::chrono::seconds{3}, [this, &machine] {
    if (machine.is_serving()) return;
    machine.start();
    keep_starting(machine);
  });
}

void Weather::restart() {
  auto& machine = some_machine();
  if (!machine.is_serving()) return;
  machine.stop();
  keep_starting(machine);
}

void Weather::crash() {
  auto& machine = some_machine();
  if (!machine.is_serving()) return;
  machine.kill(world_.random.one_in(3));
  keep_starting(machine);
}

void Weather::freeze() {
  some_machine().freeze(world_.random.delay(world_.is_cluster() ? longest_fault : Millis{2000}));
}

void Weather::slow_down() {
  world_.journal.note("the machines", "are slow");
  world_.scheduler.slowness = Millis{1 + world_.random.below(4)};
  later(longest_fault / 4, [this] { world_.scheduler.slowness = {}; });
}

void Weather::cut_link() {
  const auto a = some_number();
  const auto b = some_number();
  if (a == b) return;
  world_.journal.note("the network", "cuts", std::to_string(a) + " from " + std::to_string(b));
  world_.network.cut(a, b);
  later(longest_fault, [this] {
    world_.journal.note("the network", "is mended");
    world_.network.mend();
  });
}

void Weather::cut_off_machine() {
  if (!world_.is_cluster()) return;
  const auto number = some_number();
  world_.journal.note("the network", "cuts off", std::to_string(number));
  for (unsigned other = 0; other < world_.machines.size(); ++other)
    world_.network.cut(number, other);
  world_.machines[number].cut_from_database(true);
  later(longest_fault, [this, number] {
    world_.network.mend();
    world_.machines[number].cut_from_database(false);
  });
}

void Weather::cut_from_database() {
  if (!world_.is_cluster()) return;
  auto& machine = some_machine();
  machine.cut_from_database(true);
  later(longest_fault, [&machine] { machine.cut_from_database(false); });
}

void Weather::reset_link() {
  const auto a = some_number();
  const auto b = some_number();
  if (a == b) return;
  world_.journal.note("the network", "resets", std::to_string(a) + " to " + std::to_string(b));
  world_.network.reset(a, b);
}

void Weather::delay_links() {
  world_.network.longest_delay = Millis{1500};
  later(longest_fault, [this] { world_.network.longest_delay = usual_delay; });
}

void Weather::clear() {
  world_.journal.note("the weather", "clears");
  spell_ = std::make_shared<bool>();
  world_.database.health = Database::Health::working;
  world_.scheduler.slowness = {};
  world_.network.mend();
  world_.network.longest_delay = usual_delay;
  for (auto& machine : world_.machines) machine.cut_from_database(false);
  // One that is frozen, or on its way down, gets there first.
  world_.run_for(longest_fault);
  world_.start_all();
}

}  // namespace plaza::sim

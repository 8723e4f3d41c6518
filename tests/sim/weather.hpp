#pragma once

#include "sim/world/world.hpp"

namespace plaza::sim {

/// The faults of a run. Each passes by itself, after a while that is picked at random.
class Weather {
 public:
  explicit Weather(World& world) : world_{world} {}

  void slow_store() { trouble_store(Database::Health::slow, "is slow"); }
  void fill_store() { trouble_store(Database::Health::full, "is full"); }
  void stop_store() { trouble_store(Database::Health::down, "is down"); }
  void lose_replies() { trouble_store(Database::Health::losing_replies, "loses replies"); }
  void restart();
  void crash();
  void freeze();
  void slow_down();

  // These do nothing to one machine.
  void cut_link();
  void cut_off_machine();
  void cut_from_database();
  void reset_link();
  void delay_links();

  /// Ends all faults now, and starts the machines that are off.
  void clear();

 private:
  void trouble_store(Database::Health health, std::string_view what);
  /// Unless clear() comes first.
  void later(Millis longest, Task task);
  void keep_starting(Machine& machine);
  [[nodiscard]] Machine& some_machine() { return world_.random.pick(world_.machines); }
  [[nodiscard]] unsigned some_number() { return world_.random.below(world_.machines.size()); }

  World& world_;
  std::shared_ptr<bool> spell_ = std::make_shared<bool>();
};

}  // namespace plaza::sim

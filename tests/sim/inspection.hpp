#pragma once

#include "sim/staff.hpp"

namespace plaza::sim {

/// The promises that can only be checked in a lull, when nothing is under way. Its functions run
/// the world, and throw BrokenPromise.
class Inspection {
 public:
  Inspection(Model& model, Crowd& crowd, const Staff& staff)
      : model_{model}, crowd_{crowd}, staff_{staff} {}

  /// Call it once every session without a socket has had the time to end.
  void begin_lull();
  /// Holds what each node says of people and rooms to what was acknowledged.
  void check_records();

  /// Those who are playing now, to be given to check_resumes() after a restart.
  struct Seat {
    Credential session;
    std::string room;
  };
  [[nodiscard]] std::vector<Seat> seats();
  /// They can all resume, and no other session can.
  void check_resumes(const std::vector<Seat>& seats);

 private:
  void check_views(const std::vector<Client*>& players);
  void check_people(Machine& machine);
  void check_rooms(Machine& machine);
  /// Tries until the answer is other than `unavailable`.
  Client& resume(const Credential& secret);
  void expect(bool promise_kept, const std::string& otherwise);

  Model& model_;
  Crowd& crowd_;
  const Staff& staff_;
  World& world_ = model_.world;
};

}  // namespace plaza::sim

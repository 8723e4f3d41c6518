#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "host/runner.hpp"

namespace plaza::host {

class LiveRoom;

/// Takes one player's tasks to their rooms, so that they run in order even from one room to the
/// next: the last events of a room always reach the client before the next room's welcome.
/// Lives on the lobby's strand.
class Courier : public std::enable_shared_from_this<Courier> {
 public:
  using Task = std::function<void(LiveRoom&)>;

  explicit Courier(Runner& lobby) : lobby_{lobby} {}

  void send(std::shared_ptr<LiveRoom> room, Task task);

 private:
  Runner& lobby_;
  std::shared_ptr<LiveRoom> last_room_;
  /// Tasks that wait for the last room to get through its own.
  std::vector<std::pair<std::shared_ptr<LiveRoom>, Task>> held_;
};

}  // namespace plaza::host

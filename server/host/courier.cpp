#include "host/courier.hpp"

#include "host/live_room.hpp"

namespace plaza::host {

void Courier::send(std::shared_ptr<LiveRoom> room, Task task) {
  if (held_.empty() && (!last_room_ || last_room_ == room)) {
    last_room_ = std::move(room);
    last_room_->post(std::move(task));
    return;
  }
  held_.emplace_back(std::move(room), std::move(task));
  if (held_.size() > 1) return;

  last_room_->post([self = shared_from_this()](LiveRoom&) {
    self->lobby_.post([self] {
      self->last_room_.reset();
      for (auto& [to, held] : std::exchange(self->held_, {})) {
        self->send(std::move(to), std::move(held));
      }
    });
  });
}

}  // namespace plaza::host

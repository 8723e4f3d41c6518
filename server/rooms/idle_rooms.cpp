#include "rooms/idle_rooms.hpp"

#include <algorithm>

#include "rooms/room_plan.hpp"

namespace plaza::rooms {
namespace {

constexpr std::size_t most_kept_bytes = 32 << 20;
constexpr std::chrono::seconds grace{30};
/// Times the number, and the bytes, that are kept.
constexpr std::size_t most_in_grace = 4;

std::size_t bytes_kept_for(const RoomDefinition& room) {
  constexpr std::size_t bytes_a_tile = 8;
  constexpr std::size_t bytes_an_edit = 250;
  const auto& grid = room.snapshot.grid();
  auto bytes = room.snapshot.table_bytes() + bytes_a_tile * grid.width() * grid.height() +
               bytes_an_edit * room.stored.edits->size() + rough_bytes(*room.plan);
  if (const auto& upload = room.source->upload) {
    for (const auto& [name, content] : upload->files) bytes += content.size();
  }
  return bytes;
}

}  // namespace

std::vector<RoomPtr> rooms_to_unload(const Catalogue::Rooms& running, std::size_t kept, Time now) {
  std::vector<RoomPtr> idle;
  for (const auto& [key, room] : running) {
    if (room->is_idle() && room->kept_until <= now) idle.push_back(room);
  }
  std::ranges::stable_sort(idle, std::greater{}, &Room::last_wanted);

  std::vector<RoomPtr> unwanted;
  std::size_t kept_bytes = 0;
  std::size_t bytes_so_far = 0;
  for (std::size_t rank = 0; const auto& room : idle) {
    const auto bytes = bytes_kept_for(*room->definition);
    const bool has_grace = rank < most_in_grace * kept &&
                           bytes_so_far <= most_in_grace * most_kept_bytes &&
                           now < room->last_wanted + grace;
    if (rank < kept && kept_bytes + bytes <= most_kept_bytes) {
      kept_bytes += bytes;
    } else if (!has_grace) {
      unwanted.push_back(room);
    }
    bytes_so_far += bytes;
    ++rank;
  }
  return unwanted;
}

}  // namespace plaza::rooms

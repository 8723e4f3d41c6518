#include "rooms/room_summary.hpp"

#include "core/text.hpp"
#include "identity/secrets.hpp"

namespace plaza::rooms {

std::string room_key(std::string_view id) {
  // No file's name is longer, and folding costs more than linear time.
  constexpr std::size_t longest_id = 1024;
  return id.size() > longest_id ? std::string{id} : fold(id);
}

SummaryPtr summarize(std::string id, std::int64_t incarnation,
                     const settings::RoomSettings& settings, bool uploaded,
                     std::vector<std::string> doors_to, bool walkable,
                     std::optional<store::Copy> copy) {
  const RoomRef ref{room_key(id), incarnation};
  // The password of the whole server is typed once.
  const auto life = settings.has_common_password ? "" : ref.key + '/' + std::to_string(incarnation);
  return std::make_shared<RoomSummary>(
      RoomSummary{.ref = ref,
                  .id = std::move(id),
                  .name = settings.name,
                  .folded_name = room_key(settings.name),
                  .capacity = settings.players,
                  .uploaded = uploaded,
                  .listed = settings.listed,
                  .walkable = walkable,
                  .access = settings.access,
                  .password = settings.password,
                  .password_key = identity::to_hex(identity::hmac_sha256(life, settings.password)),
                  .requirement = fold(trimmed(settings.requirement)),
                  .is_template = settings.is_template,
                  .overflow = settings.overflow,
                  .controlled = settings.controlled,
                  .copy = std::move(copy),
                  .doors_to = std::move(doors_to)});
}

}  // namespace plaza::rooms

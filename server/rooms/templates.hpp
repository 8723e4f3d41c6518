#pragma once

// What may be copied, and what a copy begins with.

#include "identity/principal.hpp"
#include "rooms/room_definition.hpp"

namespace plaza::rooms {

/// What the id of a shipped template begins with.
inline constexpr std::string_view shipped_prefix = "builtin:";

/// Maps that are no rooms, but can be copied. By key, which is that of no room.
using ShippedTemplates = std::map<std::string, DefinitionPtr, std::less<>>;

/// Those in paths.templates. Logs any that can't be read. Blocks.
[[nodiscard]] ShippedTemplates read_templates(const settings::Settings& settings);
[[nodiscard]] std::string shipped_key(std::string_view name);

/// An id that nobody can guess without the secret.
[[nodiscard]] std::string copy_id(std::string_view template_id, std::string_view secret);
/// It needs no map, since a copy has its own name and lock in the store.
[[nodiscard]] SummaryPtr summarize_copy(const settings::Settings& server, const RoomRef& room,
                                        const settings::TextByKey& stored,
                                        const store::TextByKey& places, const store::Copy& copy);

[[nodiscard]] Result<> check_may_copy(const identity::Principal& who, const RoomSummary& original,
                                      const settings::Auth& auth);

/// The template's own settings, but for its lock, which holds for its copies anyway, and for what
/// makes it a template.
[[nodiscard]] settings::TextByKey settings_for_copy(const settings::Settings& server,
                                                    const std::string& template_key,
                                                    settings::TextByKey stored);

/// Adds to what an overflow has stored all that it hasn't changed of its template's.
void lay_over(const StoredState& original, const settings::Settings& server, StoredState& overflow);

}  // namespace plaza::rooms

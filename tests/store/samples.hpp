#pragma once

// One of each record, and a way to compare all that two stores hold.

#include <memory>
#include <stdexcept>
#include <tuple>

#include "store/store.hpp"

namespace plaza::store::samples {

/// The value of a call that must succeed.
template <class T>
T must(Outcome<T> outcome) {
  if (!outcome) throw std::runtime_error{outcome.error().message};
  if constexpr (!std::is_void_v<T>) return std::move(*outcome);
}

/// The message of a call that should fail.
template <class T>
std::string failure_of(const Outcome<T>& outcome) {
  return outcome ? "(it succeeded)" : outcome.error().message;
}

constexpr Time at(std::int64_t millis) { return Time{protocol::Millis{millis}}; }

inline const std::vector<TileEdit> edits{{.at = {-3, -2}, .blocked = false, .cost = 0.1},
                                         {.at = {4, 5}, .blocked = true, .furniture = "plant"}};
inline const TextByKey settings{{"room.access", "members"}, {"walk.speed", "6"}};
inline const Upload upload{"cafe.tmx", {{"cafe.tmx", "<map/>"}, {"t.png", {"\x89PNG\0\xff", 6}}}};
inline const Person ada{.id = "guest:a1",
                        .name = "Ada 艾达",
                        .look = "2-7",
                        .role = Role::builder,
                        .room = "cafe",
                        .at = Tile{-1, 8},
                        .blocked = {"member:bo", "guest:c3"},
                        .seen = at(1766642677000),
                        .player = protocol::PlayerId{7}};
inline const Person bo{.id = "member:bo", .name = "Bo", .seen = at(1766642678000)};
inline const ChatLine line{"cafe", bo.id, bo.name, "It's 👩‍🚀", at(1766642679000)};
inline const Sanction ban{.person = bo.id,
                          .name = bo.name,
                          .kind = SanctionKind::ban,
                          .reason = "Spam",
                          .since = at(1766642680000),
                          .until = at(1766649999000),
                          .address = "192.0.2.7"};
inline const Report report{1,     at(1766642681000), "cafe", ada.id,         ada.name,
                           bo.id, bo.name,           "Rude", {"one", "two"}, false};
inline const AuditEntry act{1, at(1766642682000), ada.id, ada.name, "ban", bo.id, bo.name, "Spam"};

inline void save_all(Store& store) {
  must(store.save_edits("cafe", edits));
  must(store.save_room_settings("cafe", settings));
  must(store.save_upload("cafe", upload));
  must(store.save_people(std::vector{ada, bo}));
  must(store.save_chat(std::vector{line}));
  must(store.save_sanction(ban, act));
  must(store.save_report(report));
}

inline auto contents(Store& store) {
  return std::tuple{must(store.edits("cafe")),     must(store.room_settings("cafe")),
                    must(store.upload("cafe")),    must(store.find_people("", 100)),
                    must(store.chat("cafe", 100)), must(store.sanctions()),
                    must(store.reports({})),       must(store.audit_log({}))};
}

/// The contents() after save_all().
inline auto all() {
  return std::tuple{edits,
                    settings,
                    std::optional{upload},
                    std::vector{bo, ada},
                    std::vector{line},
                    std::vector{ban},
                    std::vector{report},
                    std::vector{act}};
}

}  // namespace plaza::store::samples

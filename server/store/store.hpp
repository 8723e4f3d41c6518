#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

#include "store/records.hpp"

namespace plaza::store {

struct Failure {
  /// Names the cause, such as a full disk. Holds no secret.
  std::string message;
  /// More about it, which may name hosts and users and so is only for the log.
  std::string detail{};
};

template <class T = void>
using Outcome = tl::expected<T, Failure>;

/// Which entries of a list to give: the newest `limit` of those with an id below `before`.
struct Page {
  std::optional<std::int64_t> before;
  std::size_t limit = 100;
};

/// All that lasts. Calls block, so make them from one thread that does nothing else. Each call is
/// all or nothing, and durable when it returns; after a failure the store can be used again.
class Store {
 public:
  virtual ~Store() = default;

  /// The secret of this name. The first call stores `fresh`, and all later ones get that.
  virtual Outcome<std::string> secret(std::string_view name, std::string_view fresh) = 0;

  virtual Outcome<std::vector<TileEdit>> edits(std::string_view room) = 0;
  /// Each replaces what was stored for its tile; one with nothing set removes it.
  virtual Outcome<> save_edits(std::string_view room, std::span<const TileEdit> edits) = 0;

  virtual Outcome<TextByKey> room_settings(std::string_view room) = 0;
  /// Replaces all of the room's settings.
  virtual Outcome<> save_room_settings(std::string_view room, const TextByKey& settings) = 0;

  virtual Outcome<std::vector<std::string>> uploaded_rooms() = 0;
  virtual Outcome<std::optional<Upload>> upload(std::string_view room) = 0;
  virtual Outcome<> save_upload(std::string_view room, const Upload& upload) = 0;
  /// Removes the upload with the room's edits, settings and chat.
  virtual Outcome<> remove_room(std::string_view room) = 0;

  /// Those of them who are stored, in any order.
  virtual Outcome<std::vector<Person>> people(std::span<const std::string> ids) = 0;
  /// Those whose name or id contains `text` in any ASCII letter case, the last seen first.
  virtual Outcome<std::vector<Person>> find_people(std::string_view text, std::size_t limit) = 0;
  virtual Outcome<> save_people(std::span<const Person> people) = 0;
  /// The highest Person::player, or 0.
  virtual Outcome<protocol::PlayerId> highest_player() = 0;
  /// Removes the person, their chat, and reports by or about them. Sanctions and the audit log
  /// keep the id, but lose the name.
  virtual Outcome<> erase_person(std::string_view id) = 0;

  /// The room's newest `limit` lines, oldest first.
  virtual Outcome<std::vector<ChatLine>> chat(std::string_view room, std::size_t limit) = 0;
  virtual Outcome<> save_chat(std::span<const ChatLine> lines) = 0;

  virtual Outcome<std::vector<Sanction>> sanctions() = 0;
  /// Replaces that person's sanction of the same kind, and logs the act with it.
  virtual Outcome<> save_sanction(const Sanction& sanction, const AuditEntry& act) = 0;
  virtual Outcome<> lift_sanction(std::string_view person, SanctionKind kind,
                                  const AuditEntry& act) = 0;

  /// Newest first. Ids are given by the store, and rise.
  virtual Outcome<std::vector<Report>> reports(Page page) = 0;
  virtual Outcome<> save_report(const Report& report) = 0;
  /// False if there is no such report.
  virtual Outcome<bool> resolve_report(std::int64_t id) = 0;

  /// Newest first. Ids are given by the store, and rise.
  virtual Outcome<std::vector<AuditEntry>> audit_log(Page page) = 0;
  virtual Outcome<> save_audit(const AuditEntry& act) = 0;

  /// Removes chat from before `chat_before`, guests without a role who were last seen before
  /// `guests_before`, and sanctions that ended before `now`.
  virtual Outcome<> forget(Time now, Time chat_before, Time guests_before) = 0;
};

}  // namespace plaza::store

#pragma once

#include <memory>
#include <type_traits>

#include "store/sql/transact.hpp"

namespace plaza::store::sql {

/// The store, in the SQL that SQLite and PostgreSQL have in common. Its calls are in rooms.cpp,
/// people.cpp and moderation.cpp.
class SqlStore final : public Store {
 public:
  /// Begins each transaction that writes, and throws Error to forbid it. It is told the room whose
  /// tiles, settings or map are to change, if any.
  using Fence = std::function<void(std::string_view room)>;

  /// The connection's schema must be up to date.
  explicit SqlStore(std::unique_ptr<Connection> connection, Fence fence = {})
      : connection_{std::move(connection)}, fence_{std::move(fence)} {}

  Outcome<std::string> secret(std::string_view name, std::string_view fresh) override;

  Outcome<std::vector<TileEdit>> edits(std::string_view room) override;
  Outcome<> save_edits(std::string_view room, std::span<const TileEdit> edits) override;

  Outcome<TextByKey> room_settings(std::string_view room) override;
  Outcome<> save_room_settings(std::string_view room, const TextByKey& settings) override;

  Outcome<std::vector<std::string>> uploaded_rooms() override;
  Outcome<std::optional<Upload>> upload(std::string_view room) override;
  Outcome<> save_upload(std::string_view room, const Upload& upload) override;
  Outcome<> remove_room(std::string_view room) override;

  Outcome<std::vector<Person>> people(std::span<const std::string> ids) override;
  Outcome<std::vector<Person>> find_people(std::string_view text, std::size_t limit) override;
  Outcome<> save_people(std::span<const Person> people) override;
  Outcome<protocol::PlayerId> highest_player() override;
  Outcome<> erase_person(std::string_view id) override;

  Outcome<std::vector<ChatLine>> chat(std::string_view room, std::size_t limit) override;
  Outcome<> save_chat(std::span<const ChatLine> lines) override;

  Outcome<std::vector<Sanction>> sanctions() override;
  Outcome<> save_sanction(const Sanction& sanction, const AuditEntry& act) override;
  Outcome<> lift_sanction(std::string_view person, SanctionKind kind,
                          const AuditEntry& act) override;

  Outcome<std::vector<Report>> reports(Page page) override;
  Outcome<> save_report(const Report& report) override;
  Outcome<bool> resolve_report(std::int64_t id) override;

  Outcome<std::vector<AuditEntry>> audit_log(Page page) override;
  Outcome<> save_audit(const AuditEntry& act) override;

  Outcome<> forget(Time now, Time chat_before, Time guests_before) override;

 private:
  /// Does `work(connection)` as one transaction.
  template <class Work, class Result = std::invoke_result_t<Work, Connection&>>
  Outcome<Result> transact(Access access, const Work& work) {
    return transact(access, {}, work);
  }

  /// Likewise, for a change to a room.
  template <class Work, class Result = std::invoke_result_t<Work, Connection&>>
  Outcome<Result> transact(Access access, std::string_view room, const Work& work) {
    return sql::transact(*connection_, access, [&](Connection& db) {
      if (access == Access::write && fence_) fence_(room);
      return work(db);
    });
  }

  /// Likewise, and then wipes what it deleted.
  Outcome<> erase(Wipe wipe, std::string_view room, const std::function<void(Connection&)>& work) {
    auto outcome = transact(Access::write, room, work);
    if (outcome) connection_->wipe_deleted(wipe);
    return outcome;
  }

  std::unique_ptr<Connection> connection_;
  Fence fence_;
};

}  // namespace plaza::store::sql

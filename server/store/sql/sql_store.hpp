#pragma once

#include <memory>
#include <type_traits>

#include "store/sql/transact.hpp"

namespace plaza::store::sql {

/// The store, in the SQL that SQLite and PostgreSQL have in common. Its calls are in site.cpp,
/// rooms.cpp, copies.cpp, files.cpp, services.cpp, people.cpp and moderation.cpp.
class SqlStore final : public Store {
 public:
  /// Begins each transaction that writes, and throws Error to forbid it. It is told the room whose
  /// tiles, settings or map are to change, if any.
  using Fence = std::function<void(std::string_view room)>;

  /// The connection's schema must be up to date.
  explicit SqlStore(std::unique_ptr<Connection> connection, Fence fence = {},
                    std::unique_ptr<Store> second_reader = {})
      : connection_{std::move(connection)},
        fence_{std::move(fence)},
        second_reader_{std::move(second_reader)} {}

  Store* second_reader() override { return second_reader_.get(); }
  StoreResult<std::string> secret(std::string_view name, std::string_view fresh) override;
  StoreResult<PlayerId> reserve_players(std::int64_t count, PlayerId floor) override;
  StoreResult<> save(const Batch& batch) override;
  StoreResult<TextByKey> site_settings() override;
  StoreResult<> change_site_settings(const SettingChanges& changes, const AuditEntry& act) override;
  StoreResult<> replace_logo(const std::optional<File>& logo, const AuditEntry& act) override;
  StoreResult<std::optional<File>> file(std::string_view room, std::string_view id) override;
  StoreResult<VisitsFound> visits(const VisitFilter& filter, Page page) override;
  StoreResult<> forget_visits(Time ended_before) override;
  StoreResult<std::vector<Service>> services() override;
  StoreResult<bool> add_service(const Service& service, const AuditEntry& act) override;
  StoreResult<bool> remove_service(std::string_view name, const AuditEntry& act) override;
  StoreResult<Result<protocol::Data>> keep(PlayerId player, std::string_view keeper,
                                           const protocol::Data& changes) override;
  StoreResult<StoredRoom> room(std::string_view room, std::string_view known_revision,
                               std::size_t chat_lines) override;
  StoreResult<std::vector<RoomHead>> room_heads(std::span<const std::string> rooms,
                                                Maps maps) override;
  StoreResult<std::vector<std::string>> uploaded_rooms() override;
  StoreResult<std::vector<std::string>> used_rooms() override;
  StoreResult<> save_edits(std::string_view room, std::span<const TileEdit> edits) override;
  StoreResult<> save_place(std::string_view room, std::string_view id,
                           const std::optional<std::string>& json, Time review) override;
  StoreResult<bool> save_file(std::string_view room, const File& file, std::size_t most_bytes,
                              Time review) override;
  StoreResult<Copied> save_copy(const RoomRef& room, const Copy& copy, const TextByKey& settings,
                                const std::optional<AuditEntry>& act,
                                std::optional<std::size_t> most_of_its_owner) override;
  StoreResult<std::map<std::string, Copy>> copies() override;
  StoreResult<> remove_copy(std::string_view room) override;
  StoreResult<> save_room_settings(std::string_view room, const TextByKey& settings) override;
  StoreResult<> save_upload(std::string_view room, const Upload& upload, const UploadStamp& stamp,
                            const TextByKey& settings, bool keep) override;
  StoreResult<> rename_room(std::string_view from, std::string_view to) override;
  StoreResult<> remove_room(std::string_view room) override;
  StoreResult<std::vector<Person>> people(std::span<const std::string> ids) override;
  StoreResult<std::vector<std::string>> latest_people(std::size_t limit) override;
  StoreResult<PeopleFound> find_people(std::string_view text, std::string_view after) override;
  StoreResult<std::vector<std::optional<Account>>> accounts_of(
      std::span<const PlayerId> players) override;
  StoreResult<> set_role(std::string_view person, Role role, const AuditEntry& act) override;
  StoreResult<> set_tags(std::string_view person, const Tags& tags, const AuditEntry& act) override;
  StoreResult<std::vector<bool>> set_blocks(std::span<const BlockChange> changes) override;
  StoreResult<> limit_sessions(Time end) override;
  StoreResult<> erase_person(std::string_view person, const AuditEntry& act) override;
  StoreResult<std::vector<PlayerId>> erased_since(Time time) override;
  StoreResult<std::vector<Sanction>> sanctions() override;
  StoreResult<std::vector<Report>> reports(Page page) override;
  StoreResult<bool> save_report(const Report& report) override;
  StoreResult<bool> resolve_report(std::int64_t id) override;
  StoreResult<std::vector<AuditEntry>> audit_log(Page page) override;
  StoreResult<> forget(Time now, Time chat_before, Time guests_before) override;

 private:
  /// Does `work(connection)` as one transaction.
  template <class Work, class Result = std::invoke_result_t<Work, Connection&>>
  StoreResult<Result> transact(Access access, const Work& work) {
    return transact(access, {}, work);
  }

  /// Likewise, for a change to a room.
  template <class Work, class Result = std::invoke_result_t<Work, Connection&>>
  StoreResult<Result> transact(Access access, std::string_view room, const Work& work) {
    return sql::transact(*connection_, access, [&](Connection& db) {
      if (access == Access::write && fence_) fence_(room);
      return work(db);
    });
  }

  /// Likewise, and then wipes what it deleted.
  StoreResult<> erase(Wipe wipe, std::string_view room,
                      const std::function<void(Connection&)>& work) {
    auto outcome = transact(Access::write, room, work);
    if (outcome) connection_->wipe_deleted(wipe);
    return outcome;
  }

  // The parts of a batch.
  static void update_person(Connection& db, const std::string& id, const PersonUpdate& update);
  static void save_visit(Connection& db, PlayerId player, const Visit& visit);
  static void save_line(Connection& db, const ChatLine& line);
  static void save_sanctions(Connection& db, const Batch& batch);
  static void log_act(Connection& db, const AuditEntry& act);

  static void add_file(Connection& db, std::string_view room, const File& file,
                       std::optional<Time> review);
  static void drop_file(Connection& db, std::string_view room, std::string_view id);
  static void drop_files(Connection& db, std::string_view room);
  static void drop_unused_files(Connection& db, Time now);

  static bool has_data(Connection& db, std::string_view room);
  static void replace_settings(Connection& db, std::string_view room, const TextByKey& settings);
  static void clear_room(Connection& db, std::string_view room);
  StoreResult<> remove_upload(Wipe wipe, std::string_view room);
  static void disown(Connection& db, std::string_view person);

  static std::map<std::string, Copy> copies_among(Connection& db, const List& rooms);
  static std::vector<Sanction> sanctions_of(Connection& db, const List& people);

  std::unique_ptr<Connection> connection_;
  Fence fence_;
  /// By room.
  std::map<std::string, std::size_t> lines_saved_;
  /// It closes first, so that the last connection is the one that can tidy up.
  std::unique_ptr<Store> second_reader_;
};

}  // namespace plaza::store::sql

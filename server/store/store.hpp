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
using StoreResult = tl::expected<T, Failure>;

/// Which entries of a list to give: the newest `limit` of those with an id below `before`.
struct Page {
  std::optional<std::int64_t> before;
  std::size_t limit = 100;
};

/// Whether to read the files of uploads, which can be large.
enum class Maps { without, with };

enum class Copied {
  yes,
  /// Something is stored under that key.
  key_is_taken,
  owner_is_erased,
  owner_has_enough,
};

inline constexpr std::string_view logo_key = "logo";
inline constexpr std::size_t most_files_of_a_room = 2000;
inline constexpr std::size_t most_kept_bytes = 4096;
inline constexpr std::size_t most_blocks = 500;
inline constexpr std::size_t most_lines_of_a_room = 10'000;
inline constexpr std::size_t most_open_reports = 5000;
inline constexpr std::size_t most_open_reports_of_one = 20;
inline constexpr std::chrono::days keep_resolved_reports{30};

/// All that lasts. Calls block, so make them from one thread that does nothing else. Each call is
/// all or nothing, and durable when it returns; after a failure the store can be used again.
class Store {
 public:
  virtual ~Store() = default;

  /// The same data, for another thread to read while this one is held up by erase_person() or
  /// remove_room(), which may rewrite all of it. Null where they don't.
  virtual Store* second_reader() = 0;

  /// The secret of this name. The first call stores `fresh`, and all later ones get that.
  virtual StoreResult<std::string> secret(std::string_view name, std::string_view fresh) = 0;

  /// Reserves `count` player ids above `floor` and all earlier ones, and returns the last.
  virtual StoreResult<PlayerId> reserve_players(std::int64_t count, PlayerId floor) = 0;

  /// Now and then it removes a room's chat past most_lines_of_a_room.
  virtual StoreResult<> save(const Batch& batch) = 0;

  /// With the id of its logo's file, if it has one, under logo_key.
  virtual StoreResult<TextByKey> site_settings() = 0;
  virtual StoreResult<> change_site_settings(const SettingChanges& changes,
                                             const AuditEntry& act) = 0;
  virtual StoreResult<> replace_logo(const std::optional<File>& logo, const AuditEntry& act) = 0;
  /// The site's own files are those of the room with no key.
  virtual StoreResult<std::optional<File>> file(std::string_view room, std::string_view id) = 0;

  /// Newest first, among a page of all visits. Ids are given by the store, and rise.
  virtual StoreResult<VisitsFound> visits(const VisitFilter& filter, Page page) = 0;
  virtual StoreResult<> forget_visits(Time ended_before) = 0;

  virtual StoreResult<std::vector<Service>> services() = 0;
  /// False if that name is taken.
  virtual StoreResult<bool> add_service(const Service& service, const AuditEntry& act) = 0;
  /// False if there is none.
  virtual StoreResult<bool> remove_service(std::string_view name, const AuditEntry& act) = 0;
  /// Merges the changes into what one back end keeps of a person, and gives all of that.
  virtual StoreResult<Result<protocol::Data>> keep(PlayerId player, std::string_view keeper,
                                                   const protocol::Data& changes) = 0;

  // Rooms go by their key: see RoomRef.

  /// With its newest `chat_lines` lines, and with its upload unless that has `known_revision`.
  virtual StoreResult<StoredRoom> room(std::string_view room, std::string_view known_revision,
                                       std::size_t chat_lines) = 0;
  /// One for each room, in their order.
  virtual StoreResult<std::vector<RoomHead>> room_heads(std::span<const std::string> rooms,
                                                        Maps maps) = 0;
  virtual StoreResult<std::vector<std::string>> uploaded_rooms() = 0;
  /// Those that have edits, settings or chat.
  virtual StoreResult<std::vector<std::string>> used_rooms() = 0;
  /// Each replaces what was stored for its tile; one with nothing set removes it.
  virtual StoreResult<> save_edits(std::string_view room, std::span<const TileEdit> edits) = 0;
  /// Nothing removes its row. From `review` on, forget() drops the room's files that no place
  /// names.
  virtual StoreResult<> save_place(std::string_view room, std::string_view id,
                                   const std::optional<std::string>& json, Time review) = 0;
  /// False if the room would then have too many files, or more bytes of them. Those that its
  /// template has too take no space, and don't count.
  virtual StoreResult<bool> save_file(std::string_view room, const File& file,
                                      std::size_t most_bytes, Time review) = 0;
  /// With the template's edits, places and files.
  virtual StoreResult<Copied> save_copy(const RoomRef& room, const Copy& copy,
                                        const TextByKey& settings,
                                        const std::optional<AuditEntry>& act,
                                        std::optional<std::size_t> most_of_its_owner) = 0;
  virtual StoreResult<std::map<std::string, Copy>> copies() = 0;
  /// Like remove_room(), but it never rewrites the store.
  virtual StoreResult<> remove_copy(std::string_view room) = 0;
  /// Replaces all of the room's settings.
  virtual StoreResult<> save_room_settings(std::string_view room, const TextByKey& settings) = 0;
  /// Replaces the upload and the settings. Unless `keep`, the room's edits, places, files and chat
  /// go.
  virtual StoreResult<> save_upload(std::string_view room, const Upload& upload,
                                    const UploadStamp& stamp, const TextByKey& settings,
                                    bool keep) = 0;
  /// Gives edits, settings and chat to another key. Any that it had are set aside, not deleted.
  virtual StoreResult<> rename_room(std::string_view from, std::string_view to) = 0;
  /// Removes the upload with all else that the room has.
  virtual StoreResult<> remove_room(std::string_view room) = 0;

  /// One for each id, in their order.
  virtual StoreResult<std::vector<Person>> people(std::span<const std::string> ids) = 0;
  /// The ids of those who were seen last, the latest first.
  virtual StoreResult<std::vector<std::string>> latest_people(std::size_t limit) = 0;
  /// Looks for `text`, in any letter case, in the names and ids of the next few thousand people
  /// after this id. A search of millions is made of many calls, so that others get in between.
  virtual StoreResult<PeopleFound> find_people(std::string_view text, std::string_view after) = 0;
  /// One for each player, in their order, and without its blocks.
  virtual StoreResult<std::vector<std::optional<Account>>> accounts_of(
      std::span<const PlayerId> players) = 0;
  virtual StoreResult<> set_role(std::string_view person, Role role, const AuditEntry& act) = 0;
  virtual StoreResult<> set_tags(std::string_view person, const Tags& tags,
                                 const AuditEntry& act) = 0;
  /// Past most_blocks, the oldest gives way. Says for each change whether its person is stored.
  virtual StoreResult<std::vector<bool>> set_blocks(std::span<const BlockChange> changes) = 0;
  /// Brings the end of every session forward to this time.
  virtual StoreResult<> limit_sessions(Time end) = 0;
  /// Removes the account, its chat, its visits and the reports about it. Their own reports lose the
  /// reporter. Sanctions and the audit log keep the id, but lose the name.
  virtual StoreResult<> erase_person(std::string_view person, const AuditEntry& act) = 0;
  virtual StoreResult<std::vector<PlayerId>> erased_since(Time time) = 0;

  /// Newest first.
  virtual StoreResult<std::vector<Sanction>> sanctions() = 0;

  /// Newest first. Ids are given by the store, and rise.
  virtual StoreResult<std::vector<Report>> reports(Page page) = 0;
  /// False if there are too many unresolved ones, of this reporter or in all. It is dropped if
  /// either of its people has just been erased.
  virtual StoreResult<bool> save_report(const Report& report) = 0;
  /// False if there is no such report.
  virtual StoreResult<bool> resolve_report(std::int64_t id) = 0;

  /// Newest first. Ids are given by the store, and rise.
  virtual StoreResult<std::vector<AuditEntry>> audit_log(Page page) = 0;

  /// Removes chat from before `chat_before`, guests without a role who were last seen before
  /// `guests_before`, sanctions, sessions and sign-ins that have ended, and reports that have been
  /// resolved for keep_resolved_reports.
  virtual StoreResult<> forget(Time now, Time chat_before, Time guests_before) = 0;
};

}  // namespace plaza::store

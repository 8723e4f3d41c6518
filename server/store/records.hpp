#pragma once

// What is stored. Tiles are in Tiled's own coordinates, which stay put when an infinite map grows.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/types.hpp"

namespace plaza::store {

using protocol::Role;
using protocol::Tile;
using TextByKey = std::map<std::string, std::string, std::less<>>;
/// A key without a value goes back to what it would be if nothing were stored.
using SettingChanges = std::map<std::string, std::optional<std::string>>;

/// Folded and sorted. None has a line break.
using Tags = std::vector<std::string>;

struct File {
  std::string id;
  std::string media_type;
  std::string bytes;

  friend bool operator==(const File&, const File&) = default;
};

struct TileEdit {
  Tile at;
  std::optional<bool> blocked;
  std::optional<double> cost;
  std::optional<std::string> furniture;

  friend bool operator==(const TileEdit&, const TileEdit&) = default;
};

struct Upload {
  /// Which of the files is the map.
  std::string map;
  /// Bytes by name.
  TextByKey files;

  friend bool operator==(const Upload&, const Upload&) = default;
};

/// Tells one upload from another.
struct UploadStamp {
  /// See RoomRef. It stays when an upload is replaced.
  std::int64_t incarnation = 0;
  /// Differs for each upload. Empty where there is none.
  std::string revision;

  friend bool operator==(const UploadStamp&, const UploadStamp&) = default;
};

/// What sets a room that was made from a template apart from other uploads.
struct Copy {
  enum class Kind {
    lasting,
    /// It becomes temporary when its owner is erased or forgotten.
    personal,
    temporary,
    /// Temporary, and for those who found its template full.
    overflow,
  };

  /// The key of its template.
  std::string of;
  Kind kind{};
  std::string owner;
  /// For a group that was split off, the key of the room that it came from.
  std::string home;

  friend constexpr auto names(Kind /*tag*/) {
    return std::to_array<std::string_view>({"lasting", "personal", "temporary", "overflow"});
  }
  friend bool operator==(const Copy&, const Copy&) = default;
};

/// A person's id is one of these, followed by a random word or by the subject of their JWT.
inline constexpr std::string_view guest_prefix = "guest:";
inline constexpr std::string_view member_prefix = "member:";
inline constexpr std::string_view own_site = "site";

struct Profile {
  std::string name;
  std::string look;

  friend bool operator==(const Profile&, const Profile&) = default;
};

struct Account {
  std::string id;
  /// None for a person who has no account yet.
  PlayerId player{};
  Profile profile;
  /// Granted by an admin.
  Role role = Role::visitor;
  /// What a member's latest token said. It gives no rights, but shields them from lower ranks.
  Role vouched_role = Role::visitor;
  Time seen;
  /// The ids of the people whom they have blocked, the oldest first.
  std::vector<std::string> blocked;
  /// Whether others may look them up, and follow them.
  bool findable = true;
  /// Given by an admin.
  Tags tags;
  /// Who vouches for a member, once anyone has: a provider's address, or `own_site`.
  std::string issuer;

  friend bool operator==(const Account&, const Account&) = default;
};

/// Where someone was last.
struct Position {
  RoomRef room;
  std::optional<Tile> at;

  friend bool operator==(const Position&, const Position&) = default;
};

/// What a token added to its person.
struct Voucher {
  /// A fingerprint of the admin token, or of the key that verified a JWT. Empty for a guest.
  std::string key;
  Role role = Role::visitor;
  /// The name is the token's, and can't be changed here.
  bool gives_name = false;
  Tags tags;
  /// The digest of the sign-in that it came by, if any. It holds only as long as that does.
  std::string sign_in;

  friend bool operator==(const Voucher&, const Voucher&) = default;
};

/// What a browser's cookie opens. It outlasts the token that began it, and any number of stays.
struct SignIn {
  Voucher voucher;
  /// Where the voucher gives one.
  std::string name;
  /// None for a guest's.
  std::optional<Time> ends;

  friend bool operator==(const SignIn&, const SignIn&) = default;
};

/// What lets someone resume a stay.
struct Session {
  /// Of the resume secret.
  std::string digest;
  Voucher voucher;
  /// It is put off for as long as they are connected.
  Time ends;
  /// For one that came straight of a member's token: when a token must be shown again.
  std::optional<Time> lapses;
  /// What the passwords of rooms have earned. They are sealed with the resume secret, or a backup
  /// would help to guess those passwords.
  std::string sealed_keys;

  friend bool operator==(const Session&, const Session&) = default;
};

struct ChatLine {
  RoomRef room;
  std::string person;
  PlayerId player{};
  std::string name;
  std::string text;
  Time at;

  friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

/// What it takes to list a room.
struct RoomHead {
  UploadStamp stamp;
  /// With no file but the map itself, and the maps::links_file if it has one.
  std::optional<Upload> upload;
  TextByKey settings;
  std::optional<Copy> copy;
  /// Those of its places that have a door, and that no owner made.
  TextByKey doors;

  friend bool operator==(const RoomHead&, const RoomHead&) = default;
};

struct BlockChange {
  std::string person;
  std::string other;
  bool blocked = false;
};

/// What a search has found in one part of the people.
struct PeopleFound {
  /// When each was last seen, and their id.
  std::vector<std::pair<Time, std::string>> matches;
  /// The last id that was looked at; nothing at the end.
  std::optional<std::string> next;
};

struct StoredRoom {
  UploadStamp stamp;
  /// Left out if the caller has this revision already.
  std::optional<Upload> upload;
  TextByKey settings;
  std::vector<TileEdit> edits;
  /// The oldest first.
  std::vector<ChatLine> chat;
  /// JSON by id. An empty text stands for a place of the map that was removed.
  TextByKey places;
  std::optional<Copy> copy;

  friend bool operator==(const StoredRoom&, const StoredRoom&) = default;
};

enum class SanctionKind { mute, ban };
constexpr auto names(SanctionKind /*tag*/) {
  return std::to_array<std::string_view>({"mute", "ban"});
}

struct Sanction {
  std::string person;
  std::string name;
  SanctionKind kind{};
  std::string reason;
  Time since;
  /// None: for good.
  std::optional<Time> until;
  /// Guests from this network address are banned too.
  std::optional<std::string> address;

  [[nodiscard]] bool holds_at(Time time) const { return !until || time < *until; }

  friend bool operator==(const Sanction&, const Sanction&) = default;
};

/// All that is stored under one person's id, which may be nothing.
struct Person {
  Account account;
  Position position;
  std::optional<Session> session;
  /// At most one of each kind.
  std::vector<Sanction> sanctions;
  /// They were erased, and have had no account since.
  bool erased = false;
  /// The oldest first.
  std::vector<SignIn> sign_ins;

  friend bool operator==(const Person&, const Person&) = default;
};

/// A back end's token.
struct Service {
  std::string name;
  std::string digest;
  /// The keys of the rooms that it is good for, with their copies.
  std::vector<std::string> rooms;
  Time made;
};

struct Report {
  std::int64_t id = 0;
  Time at;
  std::string room;
  std::string reporter;
  std::string reporter_name;
  std::string person;
  std::string name;
  std::string reason;
  /// What the reporter had lately heard from that person.
  std::vector<std::string> lines;
  bool resolved = false;

  friend bool operator==(const Report&, const Report&) = default;
};

struct AuditEntry {
  std::int64_t id = 0;
  Time at;
  std::string actor;
  std::string actor_name;
  std::string action;
  /// A person's or a room's id.
  std::string target;
  std::string target_name;
  std::string detail;

  friend bool operator==(const AuditEntry&, const AuditEntry&) = default;
};

/// One person's time in one room.
struct Visit {
  std::int64_t id = 0;
  std::string person;
  std::string name;
  std::string room;
  Time entered;
  /// When they were last known to be there.
  Time left;

  friend bool operator==(const Visit&, const Visit&) = default;
};

/// The visits that overlap a span of time.
struct VisitFilter {
  Time from;
  Time to;
  /// A room's id; empty for all.
  std::string room;
};

struct VisitsFound {
  std::vector<Visit> matches;
  /// Where to go on, unless all have been read.
  std::optional<std::int64_t> next;
};

/// The fields of one person that have changed. No other field is written.
struct PersonUpdate {
  PlayerId player{};
  Time seen;
  /// Makes the account, if there is none.
  std::optional<Profile> profile;
  std::optional<Role> vouched_role;
  std::optional<std::string> issuer;
  std::optional<Position> position;
  protocol::Patch<Session> session;
  std::optional<std::vector<SignIn>> sign_ins;
  std::optional<bool> findable;
  /// Only to undo a grant that failed, and may have been stored all the same.
  std::optional<std::pair<Role, Tags>> granted;
  /// By their start and room. Each replaces what was stored of it.
  std::map<std::pair<Time, std::string>, Visit> visits;
};

/// Changes that are stored together.
struct Batch {
  std::map<std::string, PersonUpdate> people;
  /// By person and kind. Nothing lifts that sanction.
  std::map<std::pair<std::string, SanctionKind>, std::optional<Sanction>> sanctions;
  std::vector<AuditEntry> acts;
  /// A line is dropped if its room has been removed, or its speaker erased.
  std::vector<ChatLine> chat;

  [[nodiscard]] bool empty() const {
    return people.empty() && sanctions.empty() && acts.empty() && chat.empty();
  }
};

}  // namespace plaza::store

#pragma once

// What requests and events share: schema/types.schema.json.
//
// A struct lists its wire form once, in fields(), which both the reader and the writer follow.

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/container/small_vector.hpp>

#include "core/ids.hpp"
#include "core/named.hpp"
#include "core/time.hpp"
#include "plaza/nav/tile.hpp"
#include "protocol/data.hpp"

namespace plaza::protocol {

using nav::Tile;

/// The `id` of a request, to be given back as `re`.
using RequestId = std::optional<std::int64_t>;

inline constexpr int version = 1;
inline constexpr int longest_name = 40;
inline constexpr int longest_title = 80;
inline constexpr int longest_text = 1000;
inline constexpr int longest_reason = 500;
inline constexpr int longest_tag = 100;
inline constexpr std::size_t most_tags = 256;
inline constexpr int deepest_json = 16;

enum class Role { visitor, builder, moderator, admin };
constexpr auto names(Role /*tag*/) {
  return std::to_array<std::string_view>({"visitor", "builder", "moderator", "admin"});
}

enum class Scope { room, nearby, whisper, area };
constexpr auto names(Scope /*tag*/) {
  return std::to_array<std::string_view>({"room", "nearby", "whisper", "area"});
}

enum class Gesture { wave, laugh, heart, clap, think, dance };
constexpr auto names(Gesture /*tag*/) {
  return std::to_array<std::string_view>({"wave", "laugh", "heart", "clap", "think", "dance"});
}

enum class Penalty { mute, unmute, kick, ban };
constexpr auto names(Penalty /*tag*/) {
  return std::to_array<std::string_view>({"mute", "unmute", "kick", "ban"});
}

/// A field of a patch, which may be left out (keep it), null (clear it) or given.
template <class T>
struct Patch {
  bool given = false;
  std::optional<T> value;

  void apply_to(std::optional<T>& target) const {
    if (given) target = value;
  }
};

/// As the third argument of field(): the field is left out while it is empty, or false.
inline constexpr struct UnlessEmpty {
} unless_empty;

/// Whether players pass through one another.
enum class Crowd { pass, solid, polite };
constexpr auto names(Crowd /*tag*/) {
  return std::to_array<std::string_view>({"pass", "solid", "polite"});
}

/// A player, or "room".
struct Addressee {
  std::optional<PlayerId> player;
};

/// A tile or a rectangle of tiles: [x, y] or [x, y, width, height].
struct Area {
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;

  friend bool operator==(const Area&, const Area&) = default;
};

struct WalkPoint {
  Tile tile;
  Millis after_start{};

  friend bool operator==(const WalkPoint&, const WalkPoint&) = default;
};

/// Most have a few points, and a crowd makes a great many.
using Path = boost::container::small_vector<WalkPoint, 6>;

struct Walk {
  Time start;
  Path path;
  std::optional<Tile> sits;

  static void fields(auto& self, auto&& field) {
    field("start", self.start);
    field("path", self.path);
    field("sits", self.sits);
  }
};

struct Player {
  PlayerId id{};
  std::string name;
  std::optional<std::string> look;
  std::optional<Role> role;
  Walk walk;
  bool npc = false;
  Data data;
  std::optional<double> speed;
  bool frozen = false;
  bool voice = false;
  // For back ends only.
  Data secret;
  std::vector<std::string> tags;

  /// Whether it has nothing of a game or a call.
  [[nodiscard]] bool is_plain() const {
    return !npc && data.empty() && !speed && !frozen && !voice;
  }

  static void fields(auto& self, auto&& field) {
    field("id", self.id);
    field("name", self.name);
    field("look", self.look);
    field("role", self.role);
    field("walk", self.walk);
    field("npc", self.npc, unless_empty);
    field("data", self.data, unless_empty);
    field("speed", self.speed);
    field("frozen", self.frozen, unless_empty);
    field("voice", self.voice, unless_empty);
    field("secret", self.secret, unless_empty);
    field("tags", self.tags, unless_empty);
  }
};

struct Line {
  PlayerId player{};
  std::string name;
  std::string text;
  Scope scope = Scope::room;
  Time at;
  std::optional<PlayerId> to;
  std::optional<bool> stage;
  std::optional<bool> npc;

  static void fields(auto& self, auto&& field) {
    field("player", self.player);
    field("name", self.name);
    field("text", self.text);
    field("scope", self.scope);
    field("at", self.at);
    field("to", self.to);
    field("stage", self.stage);
    field("npc", self.npc);
  }
};

struct TileEdit {
  Tile at;
  Patch<bool> blocked;
  Patch<double> cost;
  Patch<std::string> furniture;

  static void fields(auto& self, auto&& field) {
    field("at", self.at);
    field("blocked", self.blocked);
    field("cost", self.cost);
    field("furniture", self.furniture);
  }
};

struct EditedTile {
  Tile at;
  double factor = 1;
  std::optional<bool> blocked;
  std::optional<double> cost;
  std::optional<std::string> furniture;

  /// Whether the tile is the map's own.
  [[nodiscard]] bool restored() const { return !blocked && !cost && !furniture; }

  static void fields(auto& self, auto&& field) {
    field("at", self.at);
    field("factor", self.factor);
    field("blocked", self.blocked);
    field("cost", self.cost);
    field("furniture", self.furniture);
  }
};

/// A value that is sent often and can be large, so the writer takes bytes that were made before.
template <class T>
struct Encoded {
  /// Filled by the reader alone.
  T value;
  std::shared_ptr<const std::string> json;
};

struct RoomInfo {
  std::string id;
  std::string name;
  int width = 0;
  int height = 0;
  double speed = 0;
  std::string revision;
  Encoded<std::vector<EditedTile>> edits;
  /// Whether the one who is welcomed owns it.
  std::optional<bool> yours;
  /// For a group that was split off, the room that it came from.
  std::optional<std::string> home;
  // Each is left out where it has its default.
  std::optional<bool> diagonals;
  std::optional<Crowd> crowd;

  static void fields(auto& self, auto&& field) {
    field("id", self.id);
    field("name", self.name);
    field("width", self.width);
    field("height", self.height);
    field("speed", self.speed);
    field("revision", self.revision);
    field("edits", self.edits);
    field("yours", self.yours);
    field("home", self.home);
    field("diagonals", self.diagonals);
    field("crowd", self.crowd);
  }
};

struct Limits {
  std::int64_t message_bytes = 0;
  int json_depth = deepest_json;
  double moves_per_second = 0;
  double messages_per_second = 0;
  double chat_per_minute = 0;
  int name_length = longest_name;
  int text_length = longest_text;
  std::int64_t backlog_bytes = 0;
  double resume_seconds = 0;
  std::int64_t connections = 0;
  std::int64_t connections_per_address = 0;
  double handshake_seconds = 0;
  double join_seconds = 0;
  double silence_seconds = 0;
  std::int64_t header_bytes = 0;
  std::int64_t queued_searches = 0;
  double joins_per_second = 0;

  static void fields(auto& self, auto&& field) {
    field("message_bytes", self.message_bytes);
    field("json_depth", self.json_depth);
    field("moves_per_second", self.moves_per_second);
    field("messages_per_second", self.messages_per_second);
    field("chat_per_minute", self.chat_per_minute);
    field("name_length", self.name_length);
    field("text_length", self.text_length);
    field("backlog_bytes", self.backlog_bytes);
    field("resume_seconds", self.resume_seconds);
    field("connections", self.connections);
    field("connections_per_address", self.connections_per_address);
    field("handshake_seconds", self.handshake_seconds);
    field("join_seconds", self.join_seconds);
    field("silence_seconds", self.silence_seconds);
    field("header_bytes", self.header_bytes);
    field("queued_searches", self.queued_searches);
    field("joins_per_second", self.joins_per_second);
  }
};

}  // namespace plaza::protocol

#pragma once

// What a route is, and what it may use.

#include <span>
#include <string>
#include <vector>

#include "api/resources.hpp"
#include "api/services.hpp"
#include "core/text.hpp"
#include "net/connection_counts.hpp"
#include "protocol/json_writer.hpp"

namespace plaza::api {

/// Where routes do what takes long, or is shared between calls.
struct ApiWorkers {
  using Counts = std::shared_ptr<const placement::CountPlayers::Reply>;

  Resources pages;
  Resources maps;
  runtime::Worker bodies;
  runtime::Worker lab;
  runtime::Worker directory;
  /// The players in each room, on all nodes. Only on the control strand.
  runtime::SharedCall<Counts> census;
  /// Each address's calls to the lab, from before their bodies are read.
  net::ConnectionCounts traces;
  /// Likewise, the bytes of its owners' edits and files.
  net::ConnectionCounts body_bytes;
};

struct Call {
  const Services& services;
  ApiWorkers& workers;
  HttpRequest& request;
  /// What stands in the path in place of each {}.
  std::vector<std::string> names;
  identity::Actor actor;

  // As they were when the call was last let in.
  identity::Principal principal;
  /// Both are null while the room isn't running, which it is by the time that a route answers.
  rooms::DefinitionPtr room;
  std::shared_ptr<rooms::RoomActor> actor_of_room;

  /// Lets the call in again, for a route that has waited and is about to change something.
  rooms::RoomEditor::Authorize authorize;
  /// Counts it against its address, if its route or its body has a limit of its own.
  runtime::Guard counted;
};

/// Who may call a route. For one about a room, they must also be allowed to enter it.
enum class Need {
  /// Not even a token is looked at.
  nothing,
  /// A token that is missing or bad makes the caller a stranger.
  anyone,
  visitor,
  builder,
  moderator,
  admin,
};

/// Where a route is answered.
enum class At {
  /// On the connection's own strand, so it may use only what is safe from any thread.
  connection,
  /// On this node's control strand, like all below. A call about a person goes on from there.
  node,
  /// By the owner of the room that its first {} names.
  room,
  /// Likewise, but the room needn't exist, be running, or let the caller in.
  new_room,
  /// By this node, from its copy of that room: for what would hold up a link between nodes.
  copy_of_room,
};

enum class Body {
  none,
  /// As large as a message on a socket.
  small,
  /// With room for a long list of words.
  settings,
  logo,
  /// A picture, a PDF or a sound.
  file,
  trace,
  upload,
};

using Answer = Async<Result<HttpResponse>>;

struct Route {
  std::string_view method;
  std::string_view path;
  Need need;
  At at;
  /// Runs once the call has been let in and its body has been read.
  Answer (*answer)(Call&);
  Body body = Body::none;
  /// May turn a call away before its body is read, on the connection's strand.
  std::optional<HttpResponse> (*refuse)(Call&) = nullptr;
  bool admits_owner = false;
};

/// The same route, which the owner of its room may call whatever their role.
[[nodiscard]] constexpr Route or_owner(Route route) {
  route.admits_owner = true;
  return route;
}

[[nodiscard]] std::span<const Route> status_routes();
[[nodiscard]] std::span<const Route> room_routes();
[[nodiscard]] std::span<const Route> room_admin_routes();
[[nodiscard]] std::span<const Route> world_routes();
[[nodiscard]] std::span<const Route> place_routes();
[[nodiscard]] std::span<const Route> template_routes();
[[nodiscard]] std::span<const Route> service_routes();
[[nodiscard]] std::span<const Route> people_routes();
[[nodiscard]] std::span<const Route> setting_routes();
[[nodiscard]] std::span<const Route> session_routes();
[[nodiscard]] std::span<const Route> attendance_routes();
[[nodiscard]] std::span<const Route> page_routes();
[[nodiscard]] Answer list_rooms(Call& call);
/// For a GET that no other route takes.
[[nodiscard]] Answer page(Call& call);

/// How many entries of a list the query asks for.
[[nodiscard]] Result<std::size_t> limit_of(const HttpRequest& request, std::size_t unless_given);

[[nodiscard]] HttpResponse not_found(std::string_view message);
[[nodiscard]] HttpResponse response_of(Result<HttpResponse> result);

/// Holds someone who is no builder to a slow rate, for what changes their rooms.
[[nodiscard]] Result<> count_against_owner(const Call& call, identity::AddressLimit limit);

/// What someone who is no builder writes in their rooms is held to a mute and to blocked words.
[[nodiscard]] Result<> check_owner_may_write(const Call& call, std::string_view text);

/// Puts what the caller has done to a room, or to none, into the audit log.
[[nodiscard]] Async<> audit(Call& call, std::string action, std::string room, std::string detail);
/// Follows a change that every node's copy of the call's room must show.
[[nodiscard]] Async<> publish(Call& call, std::string action, std::string detail);
/// For the audit log, without secrets.
[[nodiscard]] std::string described(const store::SettingChanges& changes);

/// For what holds at once, whether or not the store takes it.
[[nodiscard]] Result<HttpResponse> in_force(const Result<bool>& stored);
/// For a file that somebody uploaded, which must never run as a page of ours.
void sandbox(HttpResponse& response);

[[nodiscard]] inline HttpResponse json_text(std::string json, int status = 200) {
  return net::respond(status, "application/json", std::move(json));
}

/// An object, whose fields `write` gives to a protocol::ObjectWriter.
[[nodiscard]] std::string json_object(const auto& write) {
  std::string json;
  protocol::ObjectWriter field{json};
  write(field);
  field.close();
  return json;
}

/// An array of such objects, by write(field, item).
[[nodiscard]] std::string json_objects(const auto& items, const auto& write) {
  std::string json = "[";
  for (const auto& item : items) {
    if (json.size() > 1) json += ',';
    json += json_object([&](auto& field) { write(field, item); });
  }
  return json + ']';
}

/// No content, or the error.
[[nodiscard]] inline Result<HttpResponse> done(const Result<>& result) {
  return result.map([] { return HttpResponse{204}; });
}

}  // namespace plaza::api

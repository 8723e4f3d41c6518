// Rooms from templates, and groups.

#include "api/bodies.hpp"
#include "api/route.hpp"
#include "disk/private_files.hpp"
#include "identity/secrets.hpp"

namespace plaza::api {
namespace {

using store::Copy;

constexpr std::size_t largest_picture = 4 << 20;

std::filesystem::path picture_of(const rooms::RoomDefinition& shipped) {
  return std::filesystem::path{shipped.source->file}.replace_extension(".png");
}

Answer list_templates(Call& call) {
  const auto& catalogue = call.services.catalogue;
  std::vector<rooms::SummaryPtr> offered;
  for (const auto& [key, shipped] : catalogue.shipped()) offered.push_back(shipped->summary);
  std::ranges::copy_if(*catalogue.summaries(), std::back_inserter(offered), [](const auto& room) {
    return room->is_template && (room->listed || !room->copy);
  });
  std::erase_if(offered, [&](const auto& room) {
    return !rooms::check_may_copy(call.principal, *room, call.services.settings.auth);
  });
  co_return json_text(json_objects(offered, [&](auto& field, const rooms::SummaryPtr& room) {
    field("id", room->id);
    field("name", room->name);
    if (!room->is_shipped) return;
    const auto& source = *catalogue.shipped().at(room->ref.key)->source;
    field("description", source.map.description);
    field("picture", "api/templates/" + room->ref.key.substr(1) + "/picture");
  }));
}

Answer template_picture(Call& call) {
  const auto& shipped = call.services.catalogue.shipped();
  const auto found = shipped.find(rooms::shipped_key(call.names[0]));
  if (found == shipped.end()) co_return not_found("There is no such template.");
  Resources::Recipe recipe;
  recipe.version = [] { return std::string{}; };
  recipe.make = [&]() -> std::optional<Content> {
    auto bytes = disk::read_small(picture_of(*found->second), largest_picture);
    if (!bytes) return std::nullopt;
    return Content{"image/png", std::move(*bytes)};
  };
  auto response = co_await call.workers.pages.serve(call.request, found->first, recipe);
  co_return response ? std::move(*response) : not_found("That template has no picture.");
}

/// Gives the new room's id.
Async<Result<std::string>> make_copy(Call& call, const rooms::RoomSummary& original,
                                     placement::MakeCopy copy) {
  if (copy.subject.empty()) copy.subject = rooms::copy_id(original.id, identity::random_secret());
  auto id = copy.subject;
  copy.copy.of = original.ref.key;
  copy.actor = call.actor;
  const auto made = co_await call.services.placement.call(copy);
  if (!made) co_return refused(made);
  co_return id;
}

/// Whether a door of the host's would lead into a room with this id.
bool is_awaited(const std::string& id, const rooms::Catalogue& catalogue) {
  const auto leads_there = [key = rooms::room_key(id)](const auto& entry) {
    return std::ranges::binary_search(entry.second->summary->doors_to, key);
  };
  return std::ranges::any_of(catalogue.all(), leads_there) ||
         std::ranges::any_of(catalogue.shipped(), leads_there);
}

Result<> check_wishes(const NewRoomBody& wanted, const Call& call) {
  const auto& who = call.principal;
  if (wanted.owner) {
    if (auto valid = identity::check_person_id(*wanted.owner); !valid) return valid;
  }
  if (who.role >= identity::Role::builder) return {};
  if (!who.is_known() && (wanted.id || wanted.listed == true)) {
    return refused(ErrorCode::members_only, "Sign in to choose a room's id, or to have it listed.");
  }
  if (wanted.id && !wanted.id->empty() && is_awaited(*wanted.id, call.services.catalogue)) {
    return refused(ErrorCode::exists,
                   "The id " + protocol::quote(*wanted.id) + " is taken. Choose another.");
  }
  if (!wanted.id && !wanted.name) return {};
  return check_owner_may_write(call, wanted.id.value_or("") + ". " + wanted.name.value_or(""));
}

/// Or one address's guests could soon make all the rooms that visitors may.
Result<> count_against_address(const Call& call) {
  if (call.principal.role >= identity::Role::builder ||
      call.services.addresses.take(identity::AddressLimit::copies, call.request.address.text,
                                   call.services.control.now())) {
    return {};
  }
  return refused(ErrorCode::rate_limited,
                 "Your address has made many rooms today. Try again later.");
}

Answer create_room(Call& call) {
  const auto wanted = read_new_room(call.request.body);
  if (!wanted) co_return refused(wanted);
  const auto& who = call.principal;
  const auto original = call.services.catalogue.template_named(wanted->original);
  if (!original) co_return refused(original);
  auto allowed = rooms::check_may_copy(who, **original, call.services.settings.auth);
  if (allowed) allowed = check_wishes(*wanted, call);
  if (allowed) allowed = count_against_owner(call, identity::AddressLimit::own_rooms);
  if (allowed) allowed = count_against_address(call);
  if (!allowed) co_return refused(allowed);

  const bool is_personal = wanted->owner || who.role < identity::Role::builder;
  placement::MakeCopy copy{wanted->id.value_or("")};
  copy.copy.kind = wanted->temporary == true ? Copy::Kind::temporary
                   : is_personal             ? Copy::Kind::personal
                                             : Copy::Kind::lasting;
  copy.copy.owner = wanted->owner.value_or(who.person == identity::admin_person ? "" : who.person);
  copy.name = wanted->name.value_or((*original)->name);
  copy.listed = wanted->listed == true;
  const auto id = co_await make_copy(call, **original, copy);
  if (!id && who.role < identity::Role::builder)
    call.services.addresses.give_back(identity::AddressLimit::copies, call.request.address.text);
  if (!id) co_return refused(id);
  co_return json_text(json_object([&](auto& field) { field("id", *id); }), 201);
}

/// Says how many were sent on their way.
Async<std::size_t> usher(Call& call, placement::Usher order) {
  std::size_t sent = 0;
  co_await call.services.placement.call_all(order, [&sent](std::size_t more) {
    sent += more;
    return false;
  });
  co_return sent;
}

Answer split_room(Call& call) {
  const auto wanted = read_split(call.request.body);
  if (!wanted) co_return refused(wanted);
  const auto original = call.services.catalogue.template_named(wanted->original);
  if (!original) co_return refused(original);
  placement::Usher order{.from = {call.room->ref.key}, .with_moderators = false};
  for (int number = 1; number <= wanted->groups; ++number) {
    placement::MakeCopy copy;
    copy.copy = {.kind = Copy::Kind::temporary, .home = call.room->ref.key};
    copy.name = "Group " + std::to_string(number);
    const auto id = co_await make_copy(call, **original, copy);
    if (!id) co_return refused(id);
    order.to.push_back(*id);
  }
  const auto sent = co_await usher(call, order);
  co_await audit(call, "split", call.names[0], std::to_string(wanted->groups) + " groups");
  const auto json = json_object([&](auto& field) {
    field("rooms", order.to);
    field("people", sent);
  });
  co_return json_text(json, 201);
}

Answer recall_groups(Call& call) {
  placement::Usher order{.to = {call.room->id}, .with_moderators = true};
  for (const auto& room : *call.services.catalogue.summaries()) {
    if (room->copy && room->copy->home == call.room->ref.key) order.from.push_back(room->ref.key);
  }
  const auto sent = co_await usher(call, order);
  co_await audit(call, "recall", call.names[0], "");
  co_return json_text(json_object([&](auto& field) { field("people", sent); }));
}

}  // namespace

std::span<const Route> template_routes() {
  static constexpr std::array routes{
      Route{"GET", "/api/templates", Need::anyone, At::node, list_templates},
      Route{"GET", "/api/templates/{}/picture", Need::nothing, At::node, template_picture},
      Route{"POST", "/api/rooms", Need::visitor, At::node, create_room, Body::small},
      Route{"POST", "/api/rooms/{}/split", Need::moderator, At::room, split_room, Body::small},
      Route{"POST", "/api/rooms/{}/recall", Need::moderator, At::room, recall_groups},
  };
  return routes;
}

}  // namespace plaza::api

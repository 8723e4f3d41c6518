#include "rooms/room_editor.hpp"

#include "core/text.hpp"
#include "identity/secrets.hpp"
#include "rooms/access.hpp"
#include "rooms/room_plan.hpp"

namespace plaza::rooms {
namespace {

const std::string access_key = "room.access";
const std::string password_key = "room.password";

/// Long enough to finish a form, or to undo a removal.
constexpr std::chrono::hours keep_unused_files{1};

auto bad_change(std::string why) { return refused(ErrorCode::bad_message, std::move(why)); }

auto enough_rooms(std::size_t most) {
  return tl::make_unexpected(Error{
      .code = ErrorCode::forbidden,
      .message = "You may have " + std::to_string(most) + " rooms of your own. Remove one first.",
      .rule = "rooms_per_person"});
}

std::string given_text(const SettingChanges& changes, const std::string& key) {
  const auto change = changes.find(key);
  return change == changes.end() ? "" : change->second.value_or("");
}

Result<> check_room_id(const std::string& id) {
  const auto fault = protocol::check_slug(id);
  if (!fault && !id.empty()) return {};
  return bad_change("A room's id " + fault.value_or("is needed") + '.');
}

/// An overflow stores only what has changed, so that it goes on following the rest.
store::StoreResult<> save_settings(store::Store& store, const RoomDefinition& room,
                                   const settings::TextByKey& settings) {
  const std::array key{room.ref.key};
  if (!room.summary->is_overflow()) return store.save_room_settings(key[0], settings);
  return store.room_heads(key, store::Maps::without).and_then([&](auto heads) {
    auto& own = heads.front().settings;
    std::erase_if(own, [&](const auto& setting) { return !settings.contains(setting.first); });
    settings::TextByKey changed;
    std::ranges::set_difference(settings, room.stored.settings,
                                std::inserter(changed, changed.end()));
    changed.merge(own);
    return store.save_room_settings(key[0], changed);
  });
}

std::int64_t new_incarnation() {
  constexpr int digits = 13;  // So that it fits a JSON number too.
  return 2 + std::stoll(identity::random_secret().substr(0, digits), nullptr, 16);
}

}  // namespace

Async<Result<RoomPtr>> RoomEditor::current(const std::string& id) {
  const auto known = catalogue_.find(id);
  if (loader_.doubts(room_key(id)) || (known && !known->is_running())) {
    const auto loaded = co_await loader_.load(id);
    if (!loaded) co_return refused(loaded);
  }
  const auto room = catalogue_.get(id);
  if (room && !(*room)->is_running())
    co_return refused(ErrorCode::unavailable, "The room has just changed.");
  co_return room;
}

DefinitionPtr RoomEditor::template_of(const RoomDefinition& room) const {
  return room.stored.copy ? catalogue_.model(room.stored.copy->of) : nullptr;
}

Async<Result<>> RoomEditor::save(std::string key, const Authorize& authorize, Write write,
                                 Extent extent) {
  const auto allowed = co_await authorize();
  if (!allowed) co_return allowed;
  auto saving = extent == Extent::whole_store ? storage_.rewrite(std::ref(write))
                                              : storage_.call(std::ref(write));
  const auto saved = co_await std::move(saving);
  if (!saved) loader_.doubt(std::move(key));
  co_return saved;
}

Result<RoomDefinition> RoomEditor::redefine(const std::string& id, StoredState stored,
                                            const SettingChanges& changes, const ReadSource& read,
                                            const RoomDefinition* earlier) const {
  for (const auto& [key, text] : changes) {
    if (!text) {
      stored.settings.erase(key);
    } else if (stored.copy && is_of_the_map(key)) {
      return bad_change(key + " can't be set for a copy, which has its template's map.");
    } else if (auto fault = settings::check_room_setting(key, *text)) {
      return bad_change(std::move(*fault));
    } else {
      const bool is_plain = key == password_key && !text->empty() && !hasher_.is_hash(*text);
      stored.settings[key] = is_plain ? hasher_.hash(*text) : *text;
    }
  }
  if (ascii_lower(trimmed(given_text(changes, access_key))) == "open") {
    if (!given_text(changes, password_key).empty()) {
      return bad_change("A room can't be open and have a password. Give one or the other.");
    }
    stored.settings.erase(password_key);
    const auto access = settings::for_room(settings_, id, {}, stored.settings).settings.access;
    if (access != settings::Access::open) stored.settings[password_key] = "";
  }

  auto room = loader_.define(id, std::move(stored), read, earlier);
  const bool touches_lock = changes.contains(access_key) || changes.contains(password_key);
  if (room && touches_lock && room->settings.access == settings::Access::password &&
      room->settings.password.empty()) {
    return bad_change(
        "Nobody could enter: room.access would be password, and there would be none. Give "
        "room.password, or another room.access.");
  }
  return room;
}

Async<Result<std::vector<protocol::EditedTile>>> RoomEditor::edit(
    std::string id, const std::vector<protocol::TileEdit>& edits, identity::Role author,
    const Authorize& authorize) {
  const auto turn = co_await catalogue_.take_turn(room_key(id));
  const auto room = co_await current(id);
  if (!room) co_return refused(room);

  const auto before = (*room)->definition;
  const auto model = template_of(*before);
  const auto most =
      share_of(settings_.limits.edited_tiles, author, model ? model->stored.edits->size() : 0);
  auto edited = co_await runtime::ask(catalogue_.grid_worker(),
                                      [&] { return edit_room(*before, edits, most); });
  if (!edited) co_return refused(edited);
  if (edited->to_tell.empty()) co_return edited->to_tell;
  const auto saved = co_await save(before->ref.key, authorize, [&](store::Store& store) {
    return store.save_edits(before->ref.key, edited->to_store);
  });
  if (!saved) co_return refused(saved);
  co_await catalogue_.apply_edit(*room, *edited);
  if (std::ranges::any_of(edited->to_tell, &protocol::EditedTile::restored)) (*room)->follow_anew();
  co_return std::move(edited->to_tell);
}

Async<Result<DefinitionPtr>> RoomEditor::configure(std::string id, const SettingChanges& changes,
                                                   const Authorize& authorize) {
  const auto turn = co_await catalogue_.take_turn(room_key(id));
  const auto room = co_await current(id);
  if (!room) co_return refused(room);

  const auto before = (*room)->definition;
  auto after = co_await runtime::ask(loader_.worker(), [&] {
    return redefine(before->id, before->stored, changes, {}, before.get());
  });
  if (!after) co_return refused(after);
  const auto saved = co_await save(before->ref.key, authorize, [&](store::Store& store) {
    return save_settings(store, *before, after->stored.settings);
  });
  if (!saved) co_return refused(saved);
  (*room)->follow_anew();
  co_return catalogue_.install(std::move(*after))->definition;
}

Async<Result<DefinitionPtr>> RoomEditor::set_place(std::string id, const PlaceRequest& request,
                                                   const Authorize& authorize) {
  const auto turn = co_await catalogue_.take_turn(room_key(id));
  const auto room = co_await current(id);
  if (!room) co_return refused(room);

  const auto before = (*room)->definition;
  const auto model = template_of(*before);
  std::optional<std::string> row;
  auto after = co_await runtime::ask(loader_.worker(), [&] {
    const auto form = stored_form(*before, model.get(), request.id, request.place,
                                  clearance_in(before->ref, request.author));
    return form.and_then([&](const auto& json) {
      row = json;
      const auto places = std::make_shared<store::TextByKey>(*before->stored.places);
      places->erase(request.id);
      if (json) places->emplace(request.id, *json);
      auto stored = before->stored;
      stored.places = places;
      return loader_.define(before->id, std::move(stored), {}, before.get());
    });
  });
  if (!after) co_return refused(after);
  const auto review = control_.now() + keep_unused_files;
  const auto saved = co_await save(before->ref.key, authorize, [&](store::Store& store) {
    return store.save_place(before->ref.key, request.id, row, review);
  });
  if (!saved) co_return refused(saved);
  co_return catalogue_.install(std::move(*after))->definition;
}

Async<Result<>> RoomEditor::add_file(std::string id, const store::File& file,
                                     std::size_t most_bytes, const Authorize& authorize) {
  const auto key = room_key(id);
  const auto turn = co_await catalogue_.take_turn(key);
  const auto review = control_.now() + keep_unused_files;
  bool fits = false;
  const auto saved = co_await save(key, authorize, [&](store::Store& store) {
    return store.save_file(key, file, most_bytes, review).map([&](bool done) { fits = done; });
  });
  if (!saved || fits) co_return saved;
  co_return bad_change("This room can have " + std::to_string(store::most_files_of_a_room) +
                       " files, of " + std::to_string(most_bytes) +
                       " bytes in all. One that no place names stops counting after an hour.");
}

Async<Result<>> RoomEditor::copy(std::string id, const CopyRequest& request,
                                 const Authorize& authorize) {
  if (const auto valid = check_room_id(id); !valid) co_return valid;
  const auto turn = co_await catalogue_.take_turn(id);
  const auto taken = refused(ErrorCode::exists, "The id " + id + " is taken. Choose another.");
  if (catalogue_.find(id) || settings_.given_by_room.contains(id)) co_return taken;

  const std::array template_key{request.copy.of};
  auto heads = co_await storage_.call(
      [&](store::Store& store) { return store.room_heads(template_key, store::Maps::without); });
  if (!heads) co_return refused(heads);
  auto own = settings_for_copy(settings_, request.copy.of, std::move(heads->front().settings));
  if (request.copy.kind == store::Copy::Kind::overflow) {
    // It follows its template in all but its size, which must be known before it is loaded.
    const auto size = own.extract("limits.room_players");
    own = settings_for_copy(settings_, "", {});
    if (size) own[size.key()] = size.mapped();
  }
  own["room.name"] = protocol::check_title(request.name) ? id : request.name;
  own["room.listed"] = request.listed ? "true" : "false";

  const RoomRef ref{id, new_incarnation()};
  store::Copied copied{};
  const auto saved = co_await save(id, authorize, [&](store::Store& store) {
    return store.save_copy(ref, request.copy, own, request.act, request.most_of_its_owner)
        .map([&](store::Copied outcome) { copied = outcome; });
  });
  if (!saved) co_return saved;
  if (copied == store::Copied::key_is_taken) co_return taken;
  if (copied == store::Copied::owner_is_erased)
    co_return refused(ErrorCode::no_player, "That room's owner has been erased.");
  if (copied == store::Copied::owner_has_enough) co_return enough_rooms(*request.most_of_its_owner);
  catalogue_.list(summarize_copy(settings_, ref, own, heads->front().doors, request.copy));
  co_return saved;
}

Async<Result<Uploaded>> RoomEditor::upload(std::string id, UploadRequest& request,
                                           const Authorize& authorize) {
  if (const auto valid = check_room_id(id); !valid) co_return refused(valid);
  const auto turn = co_await catalogue_.take_turn(id);
  const auto room = catalogue_.find(id);
  const auto earlier = room ? room->definition : nullptr;
  if (room && !room->summary->uploaded) {
    co_return bad_change("The room " + id + " comes from a map file. Choose another id.");
  }
  const auto known = earlier ? earlier->stored.stamp.revision : "";
  auto stored = co_await storage_.call(
      [&](store::Store& store) { return store.room(id, known, world::Chat::history_lines); });
  if (!stored) co_return refused(stored);

  if (stored->copy)
    co_return bad_change("The room " + id + " was made from a template. Choose another id.");

  const bool is_new = stored->stamp.revision.empty();
  const bool keep = request.keep.value_or(!is_new);
  if (!keep) stored->edits.clear();
  if (!keep) stored->places.clear();
  if (!keep) stored->chat.clear();
  if (!keep && is_new) stored->settings.clear();
  if (is_new) stored->stamp.incarnation = new_incarnation();
  stored->stamp.revision = identity::random_secret();

  const auto files = std::make_shared<const store::Upload>(std::move(request.upload));
  auto after = co_await runtime::ask(loader_.worker(), [&] {
    return redefine(id, state_of(*stored), request.settings, loader_.reader_of(files),
                    earlier.get());
  });
  if (!after) co_return refused(after);
  const auto saved = co_await save(id, authorize, [&](store::Store& store) {
    return store.save_upload(id, *files, after->stored.stamp, after->stored.settings, keep);
  });
  if (!saved) co_return refused(saved);

  if (earlier && !keep) catalogue_.recall(*room, {});
  const auto installed = catalogue_.install(std::move(*after));
  installed->was_read = true;
  if (installed != room || !earlier) catalogue_.recall(*installed, stored->chat);
  log_opened(*installed->definition, !is_new);
  co_return Uploaded{is_new, installed->definition->source->map.warnings};
}

Async<Result<>> RoomEditor::remove(std::string id, const Authorize& authorize) {
  const auto key = room_key(id);
  const auto turn = co_await catalogue_.take_turn(key);
  if (loader_.doubts(key)) {
    const auto loaded = co_await loader_.load(id);
    if (!loaded) co_return loaded;
  }
  const auto room = catalogue_.get(id);
  if (!room) co_return refused(room);
  if (!(*room)->summary->uploaded) {
    co_return bad_change("That room comes from a map file. Remove the file to close it.");
  }
  if (key == room_key(settings_.default_room) || catalogue_.all().size() == 1) {
    co_return bad_change("That room is where everyone arrives.");
  }
  if (const auto* lock = settings::lock_given_for(settings_, key)) {
    co_return bad_change(lock->origin +
                         " closes that room, and the server wouldn't start without it. "
                         "Take that setting out first.");
  }
  if (const auto copies = catalogue_.copies_of(key); !copies.empty()) {
    co_return bad_change("Other rooms were made from that one, and have its map. Remove those " +
                         std::to_string(copies.size()) + " first, such as " +
                         copies.front()->summary->id + '.');
  }
  const bool is_copy = (*room)->summary->copy.has_value();
  const Write write = [&](store::Store& store) {
    return is_copy ? store.remove_copy(key) : store.remove_room(key);
  };
  const auto extent = is_copy ? Extent::room : Extent::whole_store;
  const auto removed = co_await save(key, authorize, write, extent);
  if (removed) catalogue_.retire(key);
  co_return removed;
}

}  // namespace plaza::rooms

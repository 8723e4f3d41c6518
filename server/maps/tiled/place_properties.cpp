#include "maps/tiled/place_properties.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/core.h>

#include "core/text.hpp"
#include "maps/address.hpp"
#include "maps/text.hpp"

namespace plaza::maps::tiled {
namespace {

using protocol::Place;
using Synonyms = std::initializer_list<std::string_view>;

/// Each of these makes a place, unless it is false or empty.
constexpr auto marking_properties =
    std::to_array<std::string_view>({"door",      "exiturl",         "exitsceneurl",  "entry",
                                     "start",     "startlayer",      "spawn",         "seat",
                                     "quiet",     "silent",          "text",          "image",
                                     "link",      "opentab",         "embed",         "openwebsite",
                                     "audio",     "playaudio",       "playaudioloop", "meeting",
                                     "jitsiroom", "bbbmeeting",      "requires",      "capacity",
                                     "stage",     "speakermegaphone"});
/// These only say more of one.
constexpr auto modifying_properties = std::to_array<std::string_view>(
    {"facing", "loop", "audioloop", "volume", "audiovolume", "prompt", "trigger", "hidden",
     "openwebsitetrigger", "openwebsitetriggermessage", "jitsitrigger", "jitsitriggermessage"});

bool is_flag(std::string_view text) { return same_name(text, "true") || same_name(text, "false"); }

/// The first of them that has words, and not just true or false.
const Property* worded(const Properties& properties, Synonyms names) {
  for (const auto name : names) {
    const auto text = properties.text(name);
    if (!text.empty() && !is_flag(text)) return &properties.values.find(name)->second;
  }
  return nullptr;
}

std::optional<std::string> words_of(const Properties& properties, Synonyms names) {
  const auto* property = worded(properties, names);
  if (property == nullptr) return std::nullopt;
  return std::string(trimmed(property->text));
}

std::optional<bool> only_true(bool value) { return value ? std::optional{true} : std::nullopt; }

/// The step for "north", "South East", "left" and the like.
std::optional<nav::Tile> to_facing(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> spellings{{
      {"northeast", "north-east"},
      {"southeast", "south-east"},
      {"southwest", "south-west"},
      {"northwest", "north-west"},
      {"up", "north"},
      {"right", "east"},
      {"down", "south"},
      {"left", "west"},
  }};
  auto joined = ascii_lower(name);
  std::erase_if(joined,
                [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
  for (const auto& [spelling, direction] : spellings) {
    if (spelling == joined) return protocol::step_toward(direction);
  }
  return protocol::step_toward(joined);
}

/// Where a seat faces once its picture is flipped.
nav::Tile flipped(nav::Tile facing, Cell flips, Orientation orientation) {
  // Flips are on the screen, where an isometric grid's axes run diagonally.
  const bool isometric = orientation == Orientation::isometric;
  auto [x, y] = isometric ? nav::Tile{facing.x - facing.y, facing.x + facing.y} : facing;
  if ((flips & flip_diagonal) != 0) std::swap(x, y);
  if ((flips & flip_horizontal) != 0) x = -x;
  if ((flips & flip_vertical) != 0) y = -y;
  return isometric ? nav::Tile{(x + y) / 2, (y - x) / 2} : nav::Tile{x, y};
}

protocol::PropertyValue typed(const Property& property) {
  if (property.type == Property::Type::flag) return same_name(trimmed(property.text), "true");
  const auto number = to_number(property.text);
  if (property.type == Property::Type::number && number) return *number;
  return property.text;
}

/// Whether it has one of our names but gave the place nothing, as another engine's may.
bool went_unread(const Properties& properties, std::string_view name, const Place& place) {
  if (is_flag(properties.text(name)) && (name == "spawn" || !properties.is_true(name)))
    return false;
  const std::array<std::pair<std::string_view, bool>, 12> given{{
      {"door", place.door || place.link},
      {"entry", place.entry.has_value()},
      {"spawn", false},
      {"facing", place.seat.has_value()},
      {"quiet", place.quiet.has_value()},
      {"text", place.text.has_value()},
      {"loop", place.loop.has_value()},
      {"volume", place.volume.has_value()},
      {"meeting", place.meeting.has_value()},
      {"trigger", place.trigger.has_value()},
      {"stage", place.stage.has_value()},
      {"hidden", place.hidden.has_value()},
  }};
  return std::ranges::count(given, std::pair{name, false}) > 0;
}

std::vector<std::string> items_of(std::string_view text, char separator) {
  std::vector<std::string> items;
  for (const auto part : text | std::views::split(separator)) {
    const auto item = trimmed({part.begin(), part.end()});
    if (!item.empty()) items.emplace_back(item);
  }
  return items;
}

std::optional<protocol::Character> character_of(const Marker& marker) {
  const auto& given = marker.properties;
  if (given.class_name != "character" || marker.kind != Marker::Kind::object || marker.name.empty())
    return {};
  protocol::Character character{.lines = items_of(given.text("lines"), '\n'),
                                .guides = items_of(given.text("guides"), ',')};
  if (!protocol::check_slug(given.text("look"))) character.look = given.text("look");
  return character;
}

void keep_others(const Properties& properties, Place& place) {
  for (const auto& [key, property] : properties.values) {
    if (property.type == Property::Type::compound) continue;
    if (place.character && (key == "look" || key == "lines" || key == "guides")) continue;
    if (is_place_property(key) && !went_unread(properties, key, place)) continue;
    if (!place.properties) place.properties.emplace();
    place.properties->emplace(property.name, typed(property));
  }
}

}  // namespace

std::string_view door_address(const Properties& properties) {
  const auto* address = worded(properties, {"exiturl", "exitsceneurl"});
  if (address == nullptr) address = worded(properties, {"door"});
  // Games number their doors.
  if (address == nullptr || address->type == Property::Type::number) return {};
  return trimmed(address->text);
}

bool is_place_property(std::string_view name) {
  return std::ranges::count(marking_properties, name) > 0 ||
         std::ranges::count(modifying_properties, name) > 0;
}

bool marks_place(const Properties& properties) {
  const auto is_set = [&](std::string_view name) {
    return !properties.text(name).empty() && !same_name(properties.text(name), "false");
  };
  const auto& kind = properties.class_name;
  return kind == "entry" || kind == "seat" || kind == "quiet" ||
         (!properties.values.empty() && std::ranges::any_of(marking_properties, is_set));
}

Place PlaceReader::read(const Marker& marker) {
  constexpr double highest_capacity = 1'000'000;
  const auto& given = marker.properties;
  Place place;
  if (!marker.name.empty()) place.name = marker.name;
  read_seat(marker, place);
  read_content(marker, place);
  read_trigger(marker, place);
  read_door(marker, place);

  if (auto name = words_of(given, {"entry", "start"}); name && !to_number(*name)) {
    place.entry = name_key(*name);
  } else if (given.is_true("entry") ||
             (place.name && (given.class_name == "entry" || given.is_true("start") ||
                             given.is_true("startlayer")))) {
    place.entry = place.name ? protocol::FlagOrName{name_key(*place.name)} : true;
  }
  place.meeting = words_of(given, {"meeting", "jitsiroom", "bbbmeeting"});
  place.quiet =
      only_true(given.class_name == "quiet" || given.is_true("quiet") || given.is_true("silent") ||
                worded(given, {"jitsiroom", "bbbmeeting"}) != nullptr);
  place.requirement = words_of(given, {"requires"});
  if (const auto capacity = number(marker, "capacity", 1, highest_capacity)) {
    place.capacity = static_cast<int>(*capacity);
  }
  place.stage = only_true(given.is_true("stage") || worded(given, {"speakermegaphone"}) != nullptr);
  // WorkAdventure keeps the state of its scripts in such objects, some of it for admins alone.
  place.hidden = only_true(given.is_true("hidden") || given.class_name == "variable");
  place.character = character_of(marker);
  keep_others(given, place);
  return place;
}

void PlaceReader::read_door(const Marker& marker, Place& place) const {
  auto written = door_address(marker.properties);
  if (written.empty()) written = marker.layer_door;
  if (written.empty()) return;
  const Address address(written);
  auto room = address.room(links_);
  if (!room) {
    if (place.link) {
      return warnings_.add_item(
          marker.location, "a place has one link, so these exits to other sites are left out: {}.",
          cited(written));
    }
    place.link = files_.address(written, marker.location, ContentFiles::Use::page);
    if (!place.trigger) place.trigger = protocol::Trigger::enter;
    return;
  }
  auto& door = place.door.emplace();
  if (!room->empty() || address.entry.empty()) door.room = std::move(room);
  if (!address.entry.empty()) door.entry = address.entry;
}

void PlaceReader::read_seat(const Marker& marker, Place& place) {
  constexpr nav::Tile south{0, 1};
  const auto& given = marker.properties;
  if (given.class_name != "seat" && !given.is_true("seat") && worded(given, {"seat"}) == nullptr) {
    return;
  }
  const auto name = words_of(given, {"seat", "facing"});
  const auto facing = name ? to_facing(*name) : south;
  if (!facing) {
    warnings_.add(marker.location,
                  fmt::format("a seat can't face {}, so it faces south. Give north, east, south, "
                              "west, or one between such as north-east.",
                              cited(*name)));
  }
  const auto step = flipped(facing.value_or(south), marker.flips, orientation_);
  place.seat = std::string(protocol::direction_of(step));
}

void PlaceReader::read_content(const Marker& marker, Place& place) {
  using enum ContentFiles::Use;
  const auto& given = marker.properties;
  const auto address = [&](Synonyms names, ContentFiles::Use use) -> std::optional<std::string> {
    const auto* property = worded(given, names);
    if (property == nullptr) return std::nullopt;
    // Tiled writes a file's path from the tileset or template; an author, from the map.
    const auto& from =
        property->type == Property::Type::file ? property->location : marker.location;
    return files_.address(trimmed(property->text), from, use);
  };
  place.text = words_of(given, {"text"});
  place.image = address({"image"}, picture);
  place.link = address({"link", "opentab"}, page);
  place.embed = address({"embed", "openwebsite"}, page);
  if (!place.embed && given.class_name == "website") place.embed = address({"url"}, page);
  place.audio = address({"audio", "playaudio", "playaudioloop"}, sound);
  place.prompt = words_of(given, {"prompt", "openwebsitetriggermessage", "jitsitriggermessage"});
  if (!place.audio) return;

  place.loop =
      only_true(given.is_true("loop") || given.is_true("audioloop") ||
                given.is_true("playaudioloop") || worded(given, {"playaudioloop"}) != nullptr);
  place.volume = number(marker, given.text("volume").empty() ? "audiovolume" : "volume", 0, 1);
}

void PlaceReader::read_trigger(const Marker& marker, Place& place) {
  using enum protocol::Trigger;
  const auto& given = marker.properties;
  // WorkAdventure opens things on walking in, unless it is told to wait.
  const auto as_told_by = [&](std::string_view name) {
    const auto when = ascii_lower(given.text(name));
    return when == "onaction" || when == "onicon" ? use : enter;
  };
  if (const auto own = from_name<protocol::Trigger>(ascii_lower(given.text("trigger")))) {
    place.trigger = own;
  } else if ((place.embed || place.link) && worded(given, {"openwebsite", "opentab"}) != nullptr) {
    place.trigger = as_told_by("openwebsitetrigger");
  } else if (place.audio && worded(given, {"audio"}) == nullptr) {
    place.trigger = enter;
  } else if (worded(given, {"jitsiroom", "bbbmeeting"}) != nullptr) {
    place.trigger = as_told_by("jitsitrigger");
  }
}

std::optional<double> PlaceReader::number(const Marker& marker, std::string_view name, double least,
                                          double most) {
  const auto text = marker.properties.text(name);
  const auto value = to_number(text);
  if (text.empty() || (value >= least && value <= most)) return value;
  warnings_.add(marker.location, fmt::format("the {} {} is ignored. Give a number from {} to {}.",
                                             name, cited(text), least, most));
  return std::nullopt;
}

}  // namespace plaza::maps::tiled

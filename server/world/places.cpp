#include "world/places.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace plaza::world {
namespace {

using protocol::Place;
using protocol::Role;

void add_rectangles(const Place& place, std::vector<nav::Rectangle>& rectangles) {
  for (const auto& [x, y, width, height] : place.tiles)
    rectangles.push_back({{x, y}, width, height});
}

bool lies_within(const Place& place, const nav::TileSet& tiles) {
  for (const auto& area : place.tiles) {
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) {
        if (!tiles.contains({x, y})) return false;
      }
    }
  }
  return true;
}

std::int64_t size_of(const Place& place) {
  std::int64_t tiles = 0;
  for (const auto& area : place.tiles) tiles += std::int64_t{area.width} * area.height;
  return tiles;
}

}  // namespace

bool Clearance::meets(const std::string& requirement) const {
  if (role >= Role::moderator || std::ranges::binary_search(lent_tags, requirement)) return true;
  const auto least = from_name<Role>(requirement);
  return least ? role >= *least : std::ranges::binary_search(tags, requirement);
}

Places::Places(std::vector<Place> places) : all_{std::move(places)} {
  std::ranges::sort(all_, {}, &Place::id);
  std::map<std::string, std::vector<nav::Rectangle>> gates;
  std::vector<nav::Rectangle> stage;
  for (const auto& place : all_) {
    if (place.requirement) add_rectangles(place, gates[fold(trimmed(*place.requirement))]);
    if (place.stage.value_or(false)) add_rectangles(place, stage);
    if (!place.capacity) continue;
    std::vector<nav::Rectangle> own;
    add_rectangles(place, own);
    limits_.push_back(
        {static_cast<std::size_t>(*place.capacity), nav::TileSet::of_rectangles(own), own});
  }
  for (const auto& [requirement, rectangles] : gates) {
    gates_[requirement] = nav::TileSet::of_rectangles(rectangles);
  }
  stage_ = nav::TileSet::of_rectangles(stage);

  for (std::size_t i = 0; i < all_.size(); ++i) {
    if (!all_[i].meeting.value_or("").empty()) meetings_.push_back(i);
  }
  std::ranges::stable_sort(meetings_, {}, [this](std::size_t i) { return size_of(all_[i]); });
}

std::string_view Places::meeting_at(nav::Tile tile) const {
  const auto covers = [tile](const protocol::Area& area) {
    return tile.x >= area.x && tile.x < area.x + area.width && tile.y >= area.y &&
           tile.y < area.y + area.height;
  };
  for (const auto i : meetings_) {
    if (std::ranges::any_of(all_[i].tiles, covers)) return *all_[i].meeting;
  }
  return {};
}

const Place* Places::find(std::string_view id) const {
  const auto found = std::ranges::lower_bound(all_, id, {}, &Place::id);
  return found != all_.end() && found->id == id ? &*found : nullptr;
}

std::vector<nav::TileSet> Places::closed_to(Clearance who) const {
  std::vector<nav::TileSet> closed;
  for (const auto& [requirement, tiles] : gates_) {
    if (!who.meets(requirement)) closed.push_back(tiles);
  }
  return closed;
}

bool Places::is_open_to(const Place& place, Clearance who) const {
  return std::ranges::all_of(gates_, [&](const auto& gate) {
    return who.meets(gate.first) || !lies_within(place, gate.second);
  });
}

bool Places::is_shown_to(const Place& place, Clearance who) {
  return !place.hidden.value_or(false) || who.role >= Role::builder;
}

std::optional<Place> Places::view_of(const Place& place, Clearance who) const {
  if (!is_shown_to(place, who)) return std::nullopt;
  if (is_open_to(place, who)) return place;
  return Place{.id = place.id,
               .name = place.name,
               .tiles = place.tiles,
               .requirement = place.requirement,
               .hidden = place.hidden,
               .locked = true};
}

}  // namespace plaza::world

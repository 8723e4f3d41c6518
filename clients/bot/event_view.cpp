#include "bot/event_view.hpp"

#include <charconv>
#include <string>

namespace plaza::bot {
namespace {

bool skip(std::string_view& json, std::string_view expected) {
  if (!json.starts_with(expected)) return false;
  json.remove_prefix(expected.size());
  return true;
}

std::optional<std::int64_t> take_number(std::string_view& json) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(json.begin(), json.end(), number);
  json = {end, json.end()};
  return error == std::errc{} ? std::optional{number} : std::nullopt;
}

/// A quote inside a string is escaped, so nobody's name or chat can pass for a field.
std::string_view after_field(std::string_view json, std::string_view name) {
  const auto key = '"' + std::string{name} + "\":";
  const auto found = json.find(key);
  return found == std::string_view::npos ? "" : json.substr(found + key.size());
}

}  // namespace

std::string_view EventView::text(std::string_view name) const {
  auto value = after_field(rest, name);
  if (!skip(value, "\"")) return {};
  std::size_t end = 0;
  while (end < value.size() && value[end] != '"') end += value[end] == '\\' ? 2 : 1;
  return value.substr(0, end);
}

std::optional<std::int64_t> EventView::number(std::string_view name) const {
  auto value = after_field(rest, name);
  return take_number(value);
}

std::optional<EventView> next_event(std::string_view& frame) {
  for (auto brace = frame.find('{'); brace != std::string_view::npos; brace = frame.find('{')) {
    frame.remove_prefix(brace + 1);
    if (!skip(frame, R"("type":")")) continue;
    EventView event;
    if (skip(frame, "walk\"")) {
      event.type = EventView::Type::walk;
    } else if (skip(frame, "welcome\"")) {
      event.type = EventView::Type::welcome;
    } else if (skip(frame, "error\"")) {
      event.type = EventView::Type::error;
    } else {
      continue;
    }
    if (skip(frame, R"(,"re":)")) event.re = take_number(frame);
    if (skip(frame, R"(,"player":)")) event.player = take_number(frame).value_or(0);
    event.rest = frame;
    return event;
  }
  return std::nullopt;
}

}  // namespace plaza::bot

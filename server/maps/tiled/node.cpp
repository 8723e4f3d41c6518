#include "maps/tiled/node.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text.hpp"
#include "maps/limits.hpp"
#include "maps/text.hpp"

namespace plaza::maps::tiled {
namespace {

[[noreturn]] void refuse_value(const Node& node, std::string_view wanted) {
  node.location.fail(
      fmt::format("{} is {}, but must be {}.", cited(node.name), cited(node.text), wanted));
}

}  // namespace

const Node* Node::find(std::string_view child) const {
  const auto found = std::ranges::find(children, child, &Node::name);
  return found == children.end() ? nullptr : &*found;
}

std::vector<const Node*> Node::list(std::string_view plural, std::string_view singular) const {
  const auto* array = find(plural);
  std::vector<const Node*> items;
  for (const auto& child : array != nullptr ? array->children : children) {
    if (array != nullptr || child.name == singular) items.push_back(&child);
  }
  return items;
}

std::string_view Node::word(std::string_view child, std::string_view fallback) const {
  const auto* node = find(child);
  return node != nullptr ? node->text : fallback;
}

bool Node::flag(std::string_view child, bool fallback) const {
  const auto value = trimmed(word(child));
  if (value.empty()) return fallback;
  if (value == "1" || same_name(value, "true")) return true;
  if (value == "0" || same_name(value, "false")) return false;
  refuse_value(*find(child), "true or false");
}

double Node::number(std::string_view child, double fallback) const {
  if (word(child).empty()) return fallback;
  const auto value = to_number(word(child));
  if (!value) refuse_value(*find(child), "a number");
  if (std::abs(*value) > limits::number) {
    refuse_value(*find(child), fmt::format("within the limit of ±{}", limits::number));
  }
  return *value;
}

int Node::whole(std::string_view child, int fallback) const {
  const double value = number(child, fallback);
  if (value != std::floor(value)) refuse_value(*find(child), "a whole number");
  return static_cast<int>(value);
}

int Node::positive(std::string_view child) const {
  if (find(child) == nullptr) {
    location.fail(fmt::format("{} is missing. Save the file again from Tiled.", cited(child)));
  }
  const int value = whole(child);
  if (value < 1) refuse_value(*find(child), "a whole number from 1");
  return value;
}

std::uint32_t Node::as_gid() const {
  const auto value = to_number(text);
  if (!value || *value < 0 || *value > UINT32_MAX || *value != std::floor(*value)) {
    refuse_value(*this, "a tile id");
  }
  return static_cast<std::uint32_t>(*value);
}

Node parse(std::string text, const Location& file, Budget& values) {
  const auto start = trimmed(text);
  if (start.empty()) Location{file.file, 1}.fail("the file is empty. Save it again.");
  if (start.starts_with('<')) return parse_xml(std::move(text), file, values);
  if (start.starts_with('{')) return parse_json(text, file, values);
  return {.location = file};
}

void refuse_nesting(const Location& location) {
  location.fail(fmt::format(
      "the file is nested too deeply: the limit is {} levels. Use fewer groups.", limits::nesting));
}

Location LineCounter::at(std::size_t offset) {
  for (offset = std::min(offset, text_.size()); counted_ < offset; ++counted_) {
    const bool lone_return = text_[counted_] == '\r' && text_.substr(counted_, 2) != "\r\n";
    if (text_[counted_] == '\n' || lone_return) ++location_.line;
  }
  return location_;
}

}  // namespace plaza::maps::tiled

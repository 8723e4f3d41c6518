#pragma once

// An enum lists its outward names in a function names(), in the order of its values.

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace plaza {

template <class Enum>
concept Named = requires(Enum value) { names(value); };

template <Named Enum>
constexpr std::string_view name_of(Enum value) {
  return names(value)[static_cast<std::size_t>(value)];
}

template <Named Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  const auto all = names(Enum{});
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

/// "a, b or c", for telling people what they may choose.
template <Named Enum>
std::string choices() {
  const auto all = names(Enum{});
  std::string text{all.front()};
  for (std::size_t i = 1; i < all.size(); ++i) {
    text.append(i + 1 < all.size() ? ", " : " or ").append(all[i]);
  }
  return text;
}

}  // namespace plaza

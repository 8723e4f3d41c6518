#pragma once

// Messages as MessagePack. A struct is the array of its fields, and a variant is its index and its
// value. A reader leaves missing fields at their defaults, and passes over extra ones.

#include <optional>
#include <string>
#include <string_view>

namespace plaza::cluster {

// Both are instantiated in encoding.cpp, for the types that cross a link.

template <class T>
[[nodiscard]] std::string encode(const T& value);

/// Nothing for what this version can't understand.
template <class T>
[[nodiscard]] std::optional<T> decode(std::string_view bytes);

}  // namespace plaza::cluster

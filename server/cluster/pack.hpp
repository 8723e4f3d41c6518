#pragma once

// Plain structs as bytes, for the link between nodes. Unlike JSON this keeps any bytes, and needs
// no list of fields. Both ends must have the same structs, which shape_of() lets them check.

#include <bit>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

#include <boost/pfr/core.hpp>

namespace plaza::cluster {
namespace packing {

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept Variant = requires { std::variant_size<T>::value; };
template <class T>
concept Sequence = requires(T items) { items.emplace_back(); };
template <class T>
concept Pair = requires { typename T::first_type; };

/// Calls visit(std::in_place_index<N>) for each of a variant's alternatives.
template <Variant T>
void for_each_index(const auto& visit) {
  [&]<std::size_t... n>(std::index_sequence<n...>) {
    (visit(std::in_place_index<n>), ...);
  }(std::make_index_sequence<std::variant_size_v<T>>{});
}

template <class T>
void write(std::string& out, const T& value) {
  if constexpr (std::same_as<T, std::string>) {
    write(out, value.size());
    out += value;
  } else if constexpr (Optional<T>) {
    write(out, value.has_value());
    if (value) write(out, *value);
  } else if constexpr (Variant<T>) {
    write(out, value.index());
    std::visit([&](const auto& held) { write(out, held); }, value);
  } else if constexpr (Sequence<T>) {
    write(out, value.size());
    for (const auto& item : value) write(out, item);
  } else if constexpr (Pair<T>) {
    write(out, value.first);
    write(out, value.second);
  } else if constexpr (std::is_aggregate_v<T>) {
    boost::pfr::for_each_field(value, [&](const auto& field) { write(out, field); });
  } else {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>);
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
}

inline std::string_view take(std::string_view& in, std::size_t bytes) {
  if (bytes > in.size()) throw std::runtime_error{"A node's message ends too soon."};
  return std::exchange(in, in.substr(bytes)).substr(0, bytes);
}

template <class T>
T read(std::string_view& in) {
  T value{};
  if constexpr (std::same_as<T, std::string>) {
    const auto size = read<std::size_t>(in);
    value = take(in, size);
  } else if constexpr (Optional<T>) {
    if (read<bool>(in)) value = read<typename T::value_type>(in);
  } else if constexpr (Variant<T>) {
    const auto index = read<std::size_t>(in);
    for_each_index<T>([&]<std::size_t n>(std::in_place_index_t<n>) {
      if (n == index) value.template emplace<n>(read<std::variant_alternative_t<n, T>>(in));
    });
  } else if constexpr (Sequence<T>) {
    for (auto left = read<std::size_t>(in); left > 0; --left) {
      value.push_back(read<typename T::value_type>(in));
    }
  } else if constexpr (Pair<T>) {
    value.first = read<typename T::first_type>(in);
    value.second = read<typename T::second_type>(in);
  } else if constexpr (std::is_aggregate_v<T>) {
    boost::pfr::for_each_field(value, [&]<class Field>(Field& field) { field = read<Field>(in); });
  } else {
    std::memcpy(static_cast<void*>(&value), take(in, sizeof value).data(), sizeof value);
  }
  return value;
}

}  // namespace packing

template <class T>
[[nodiscard]] std::string pack(const T& value) {
  std::string bytes;
  packing::write(bytes, value);
  return bytes;
}

/// Throws std::runtime_error where there are too few bytes.
template <class T>
[[nodiscard]] T unpack(std::string_view bytes) {
  return packing::read<T>(bytes);
}

/// A text that differs between two programs whose packed T are laid out differently.
template <class T>
[[nodiscard]] std::string shape_of() {
  std::string shape;
  if constexpr (std::same_as<T, std::string>) {
    shape = "text";
  } else if constexpr (packing::Optional<T> || packing::Sequence<T>) {
    shape = shape_of<typename T::value_type>() + (packing::Optional<T> ? '?' : '*');
  } else if constexpr (packing::Variant<T>) {
    packing::for_each_index<T>([&]<std::size_t n>(std::in_place_index_t<n>) {
      shape += shape_of<std::variant_alternative_t<n, T>>() + '|';
    });
  } else if constexpr (packing::Pair<T>) {
    shape = shape_of<typename T::first_type>() + shape_of<typename T::second_type>();
  } else if constexpr (std::is_aggregate_v<T>) {
    const T value{};
    boost::pfr::for_each_field(value,
                               [&]<class Field>(const Field&) { shape += shape_of<Field>(); });
  } else {
    shape = std::to_string(sizeof(T)) + (std::endian::native == std::endian::little ? 'l' : 'b');
  }
  return '(' + shape + ')';
}

}  // namespace plaza::cluster

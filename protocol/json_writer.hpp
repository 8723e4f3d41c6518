#pragma once

// Appends values to a string as JSON. Events are the server's hot path, so no document is built
// in between.

#include <charconv>
#include <concepts>
#include <map>
#include <variant>

#include "protocol/types.hpp"

namespace plaza::protocol {

/// Bytes that aren't UTF-8, as a file's name may have, become U+FFFD.
void write_json(std::string& out, std::string_view text);
void write_json(std::string& out, Tile tile);
void write_json(std::string& out, const Area& area);
void write_json(std::string& out, const WalkPoint& point);

template <class T>
void write_json(std::string& out, const T& value);

/// Writes the fields of one object; pass it to fields().
class ObjectWriter {
 public:
  explicit ObjectWriter(std::string& out) : out_{out} { out_ += '{'; }
  void close() { out_ += '}'; }

  template <class T>
  void operator()(std::string_view name, const T& value, const auto&... /*rule*/) {
    out_.append(out_.back() == '{' ? "\"" : ",\"").append(name).append("\":");
    write_json(out_, value);
  }

  template <class T>
  void operator()(std::string_view name, const std::optional<T>& value, const auto&... /*rule*/) {
    if (value) (*this)(name, *value);
  }

  template <class T>
  void operator()(std::string_view name, const Patch<T>& patch) {
    if (patch.given) patch.value ? (*this)(name, *patch.value) : (*this)(name, JsonText{"null"});
  }

  template <class T>
  void operator()(std::string_view name, const T& value, UnlessEmpty /*rule*/) {
    if (value != T{}) (*this)(name, value);
  }

  template <class T>
  void operator()(std::string_view name, const std::shared_ptr<const T>& value) {
    if (value) (*this)(name, *value);
  }

 private:
  std::string& out_;
};

template <class T>
void write_json(std::string& out, const T& value) {
  if constexpr (std::same_as<T, bool>) {
    out += value ? "true" : "false";
  } else if constexpr (std::is_arithmetic_v<T>) {
    std::array<char, 32> digits{};
    out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    write_json(out, std::string_view{value});
  } else if constexpr (Named<T>) {
    write_json(out, name_of(value));
  } else if constexpr (std::same_as<T, PlayerId>) {
    write_json(out, static_cast<std::int64_t>(value));
  } else if constexpr (std::same_as<T, Time>) {
    write_json(out, value.time_since_epoch().count());
  } else if constexpr (std::same_as<T, JsonText>) {
    out += value.json_text;
  } else if constexpr (std::same_as<T, Addressee>) {
    value.player ? write_json(out, *value.player) : write_json(out, std::string_view{"room"});
  } else if constexpr (requires { *value.json; }) {
    value.json ? void(out += *value.json) : write_json(out, value.value);
  } else if constexpr (requires { value.valueless_by_exception(); }) {
    std::visit([&](const auto& held) { write_json(out, held); }, value);
  } else if constexpr (requires { typename T::mapped_type; }) {
    out += '{';
    for (const auto& [key, item] : value) {
      if (out.back() != '{') out += ',';
      write_json(out, key);
      out += ':';
      write_json(out, item);
    }
    out += '}';
  } else if constexpr (requires { value.begin(); }) {
    out += '[';
    for (const auto& item : value) {
      if (out.back() != '[') out += ',';
      write_json(out, item);
    }
    out += ']';
  } else {
    ObjectWriter object{out};
    T::fields(value, object);
    object.close();
  }
}

template <class T>
[[nodiscard]] std::string to_json(const T& value) {
  std::string out;
  write_json(out, value);
  return out;
}

}  // namespace plaza::protocol

#include "cluster/rpc/encoding.hpp"

#include <boost/pfr/core.hpp>
#include <nlohmann/json.hpp>

#include "cluster/rpc/messages.hpp"

namespace plaza::cluster {
namespace {

using Json = nlohmann::json;

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::same_as<T, std::string>;
template <class T>
concept Optional = requires(T value) { value.has_value(); };
template <class T>
concept Shared = requires { typename T::element_type; };
template <class T>
concept Variant = requires { std::variant_size<T>::value; };
template <class T>
concept Range = requires(T items) { items.begin(); };
template <class T>
concept Pair = requires { typename T::first_type; };

template <class T>
Json to_tree(const T& value) {
  if constexpr (Scalar<T>) {
    return value;
  } else if constexpr (std::same_as<T, Time>) {
    return value.time_since_epoch().count();
  } else {
    auto parts = Json::array();
    const auto add = [&parts](const auto& part) { parts.push_back(to_tree(part)); };
    if constexpr (Optional<T> || Shared<T>) {
      if (value) add(*value);
    } else if constexpr (Variant<T>) {
      add(value.index());
      std::visit(add, value);
    } else if constexpr (Range<T>) {
      for (const auto& item : value) add(item);
    } else if constexpr (Pair<T>) {
      add(value.first);
      add(value.second);
    } else {
      boost::pfr::for_each_field(value, add);
    }
    return parts;
  }
}

/// Moves strings out of the tree. Throws where it has another shape.
template <class T>
void from_tree(Json& tree, T& value) {
  if constexpr (std::same_as<T, std::string>) {
    value = std::move(tree.get_ref<std::string&>());
  } else if constexpr (Scalar<T>) {
    tree.get_to(value);
  } else if constexpr (std::same_as<T, Time>) {
    value = Time{Millis{tree.get<std::int64_t>()}};
  } else if constexpr (Optional<T>) {
    if (!tree.empty()) from_tree(tree.at(0), value.emplace());
  } else if constexpr (Shared<T>) {
    if (tree.empty()) return;
    const auto made = std::make_shared<std::remove_const_t<typename T::element_type>>();
    from_tree(tree.at(0), *made);
    value = made;
  } else if constexpr (Variant<T>) {
    const auto index = tree.at(0).get<std::size_t>();
    if (index >= std::variant_size_v<T>) throw std::out_of_range{"a newer kind"};
    boost::mp11::mp_with_index<std::variant_size_v<T>>(
        index, [&](auto known) { from_tree(tree.at(1), value.template emplace<known>()); });
  } else if constexpr (requires { typename T::mapped_type; }) {
    for (auto& entry : tree) from_tree(entry.at(1), value[entry.at(0).get<std::string>()]);
  } else if constexpr (Range<T>) {
    if constexpr (requires { value.resize(0); }) value.resize(tree.size());
    for (std::size_t i = 0; i < std::min(value.size(), tree.size()); ++i) {
      from_tree(tree.at(i), value[i]);
    }
  } else if constexpr (Pair<T>) {
    from_tree(tree.at(0), value.first);
    from_tree(tree.at(1), value.second);
  } else {
    boost::pfr::for_each_field(value, [&tree](auto& field, std::size_t index) {
      if (index < tree.size()) from_tree(tree.at(index), field);
    });
  }
}

}  // namespace

template <class T>
std::string encode(const T& value) {
  std::string bytes;
  Json::to_msgpack(to_tree(value), bytes);
  return bytes;
}

template <class T>
std::optional<T> decode(std::string_view bytes) {
  try {
    auto tree = Json::from_msgpack(bytes);
    T value{};
    from_tree(tree, value);
    return value;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

template std::string encode(const Hello&);
template std::string encode(const Verdict&);
template std::string encode(const Message&);
template std::string encode(const Answer&);
template std::string encode(const RelayedRequest&);
template std::string encode(const SharedFrame&);
template std::string encode(const CloseCode&);
template std::string encode(const bool&);
template std::string encode(const std::vector<std::string>&);
template std::optional<Hello> decode(std::string_view);
template std::optional<Verdict> decode(std::string_view);
template std::optional<Message> decode(std::string_view);
template std::optional<Answer> decode(std::string_view);
template std::optional<RelayedRequest> decode(std::string_view);
template std::optional<SharedFrame> decode(std::string_view);
template std::optional<CloseCode> decode(std::string_view);
template std::optional<bool> decode(std::string_view);

}  // namespace plaza::cluster

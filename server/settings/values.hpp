#pragma once

// Readers of a setting's text, one a kind of value. Each takes a function that picks the field
// out of Settings, and gives a Setting::assign.

#include <algorithm>
#include <cmath>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "core/text.hpp"
#include "protocol/text.hpp"
#include "settings/settings.hpp"

namespace plaza::settings::values {

using protocol::Fault;

template <class Number>
std::optional<Number> to_number(std::string_view text) {
  return number_in<Number>(trimmed(text));
}

inline std::vector<std::string> items_of(const Given& given) {
  if (given.items) return *given.items;
  std::vector<std::string> items;
  for (std::size_t from = 0; from < given.text.size();) {
    const auto comma = std::min(given.text.find_first_of(",\n", from), given.text.size());
    const auto item = trimmed(std::string_view{given.text}.substr(from, comma - from));
    if (!item.empty()) items.emplace_back(item);
    from = comma + 1;
  }
  return items;
}

auto text(auto field) {
  return [=](Settings& settings, const Given& given) -> Fault {
    if (given.items) return "must be one value, not a list";
    if (!given.is_text) return "must be text, in quotes";
    field(settings) = given.text;
    return std::nullopt;
  };
}

/// A room's name, or none.
auto title(auto field) {
  return [as_text = text(field)](Settings& settings, const Given& given) -> Fault {
    const auto fault = given.text.empty() ? std::nullopt : protocol::check_title(given.text);
    return fault ? fault : as_text(settings, given);
  };
}

auto prose(auto field, std::size_t longest) {
  return [=, as_text = text(field)](Settings& settings, const Given& given) -> Fault {
    if (code_points(given.text).size() <= longest) return as_text(settings, given);
    return fmt::format("may have at most {} characters", longest);
  };
}

/// Stored without a final slash.
auto web_address(auto field) {
  return [=](Settings& settings, const Given& given) -> Fault {
    std::string address{trimmed(given.text)};
    while (address.ends_with('/')) address.pop_back();
    const auto is_odd = [](char c) { return c <= ' ' || c > '~' || c == '?' || c == '#'; };
    const bool has_scheme = address.starts_with("https://") || address.starts_with("http://");
    if (!address.empty() && (!has_scheme || std::ranges::any_of(address, is_odd))) {
      return "must be an address in ASCII and without a query, such as https://example.org/town";
    }
    field(settings) = std::move(address);
    return std::nullopt;
  };
}

/// For a number or a duration in seconds. `unit` scales what was given to what is stored.
auto number(auto field, double lowest, double highest, double unit = 1) {
  return [=](Settings& settings, const Given& given) -> Fault {
    using Field = std::remove_reference_t<decltype(field(settings))>;
    constexpr bool whole = std::is_integral_v<Field>;
    const auto value = to_number<double>(given.text);
    const bool in_range = value && *value >= lowest && *value <= highest;
    if (!in_range || (whole && std::trunc(*value) != *value)) {
      return fmt::format("must be a {}number from {} to {}", whole ? "whole " : "", lowest,
                         highest);
    }
    field(settings) = static_cast<Field>(*value * unit);
    return std::nullopt;
  };
}

auto flag(auto field) {
  return [=](Settings& settings, const Given& given) -> Fault {
    const auto word = ascii_lower(trimmed(given.text));
    const bool on = word == "true" || word == "1" || word == "yes" || word == "on";
    const bool off = word == "false" || word == "0" || word == "no" || word == "off";
    if (!on && !off) return "must be true or false";
    field(settings) = on;
    return std::nullopt;
  };
}

/// For an enum, whose values have these names in this order.
template <std::size_t Count>
auto choice(auto field, std::array<std::string_view, Count> names) {
  return [=](Settings& settings, const Given& given) -> Fault {
    using Enum = std::remove_reference_t<decltype(field(settings))>;
    const auto found = std::ranges::find(names, ascii_lower(trimmed(given.text)));
    if (found == names.end()) return fmt::format("must be one of {}", fmt::join(names, ", "));
    field(settings) = static_cast<Enum>(found - names.begin());
    return std::nullopt;
  };
}

template <std::size_t Count>
auto choice_or_none(auto field, std::array<std::string_view, Count> names) {
  return [=](Settings& settings, const Given& given) -> Fault {
    field(settings).reset();
    if (trimmed(given.text).empty()) return std::nullopt;
    const auto chosen = [=](Settings& into) -> auto& { return field(into).emplace(); };
    return choice(chosen, names)(settings, given);
  };
}

auto turn_addresses(auto field) {
  return [=](Settings& settings, const Given& given) -> Fault {
    field(settings).clear();
    for (const auto& item : items_of(given)) {
      const auto address = ascii_lower(item);
      const bool has_scheme = address.starts_with("turn:") || address.starts_with("turns:");
      if (!has_scheme || address.ends_with(':') ||
          address.find_first_of("/@ ") != std::string::npos)
        return "must be like turn:example.org:3478 or turns:example.org:5349, with no slashes";
      field(settings).push_back(address);
    }
    return std::nullopt;
  };
}

auto list(auto field) {
  return [=](Settings& settings, const Given& given) -> Fault {
    const auto items = items_of(given);
    field(settings).assign(items.begin(), items.end());
    return std::nullopt;
  };
}

auto word_list(auto field) {
  return [=](Settings& settings, const Given& given) -> Fault {
    constexpr std::size_t most_words = 2000;
    constexpr std::size_t longest_word = 200;
    auto listed = given;
    // As a Chinese or Japanese keyboard types a list.
    for (const auto* mark : {"，", "、", "；"}) boost::replace_all(listed.text, mark, ",");
    auto words = items_of(listed);
    const auto is_long = [](const std::string& word) { return word.size() > longest_word; };
    if (words.size() > most_words || std::ranges::any_of(words, is_long)) {
      return fmt::format("may have {} words of up to {} bytes", most_words, longest_word);
    }
    field(settings) = std::move(words);
    return std::nullopt;
  };
}

/// Takes the host out of a whole address, since that is what people paste.
auto host_list(auto field) {
  return [=](Settings& settings, const Given& given) -> Fault {
    constexpr std::size_t most_hosts = 50;
    std::vector<std::string> hosts;
    for (std::string_view item : items_of(given)) {
      if (const auto scheme = item.find("://"); scheme != item.npos) item.remove_prefix(scheme + 3);
      const auto& host = hosts.emplace_back(ascii_lower(item.substr(0, item.find('/'))));
      const auto name = std::string_view{host}.substr(host.starts_with("*.") ? 2 : 0);
      const bool is_odd =
          name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.:") != name.npos;
      if (name.empty() || is_odd || hosts.size() > most_hosts) {
        return fmt::format("must be up to {} hosts, such as example.org or *.example.org",
                           most_hosts);
      }
    }
    field(settings) = std::move(hosts);
    return std::nullopt;
  };
}

auto role_list(auto field) {
  return [=](Settings& settings, const Given& given) -> Fault {
    field(settings).clear();
    for (const std::string_view item : items_of(given)) {
      const auto equals = item.rfind('=');
      const auto role = from_name<protocol::Role>(ascii_lower(trimmed(item.substr(equals + 1))));
      if (equals == item.npos || equals == 0 || !role) {
        return "must be a list of GROUP=ROLE, where a role is " + choices<protocol::Role>();
      }
      const auto group = trimmed(item.substr(0, equals));
      field(settings)[fold(group.substr(group.starts_with('/') ? 1 : 0))] = *role;
    }
    return std::nullopt;
  };
}

auto id_list(auto field) {
  return [=](Settings& settings, const Given& given) -> Fault {
    field(settings).clear();
    for (const auto& item : items_of(given)) {
      const auto id = to_number<unsigned>(item);
      if (!id) return "must be a list of tile ids, such as 12, 40";
      field(settings).push_back(*id);
    }
    return std::nullopt;
  };
}

auto cost_list(auto field) {
  return [=](Settings& settings, const Given& given) -> Fault {
    field(settings).clear();
    for (const std::string_view item : items_of(given)) {
      const bool shaped = item.size() > 2 && item[1] == '=';
      const double factor = shaped ? to_number<double>(item.substr(2)).value_or(0) : 0;
      const bool in_range = factor >= nav::lowest_factor && factor <= nav::highest_factor;
      if (!in_range) {
        return fmt::format("must be CHAR=FACTOR with a factor from {} to {}, such as r=0.5",
                           nav::lowest_factor, nav::highest_factor);
      }
      field(settings)[item[0]] = factor;
    }
    return std::nullopt;
  };
}

}  // namespace plaza::settings::values

#include "net/http.hpp"

#include <algorithm>
#include <charconv>

#include "protocol/json_writer.hpp"
#include "telemetry/metrics.hpp"

namespace plaza::net {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t from = 0; from <= text.size();) {
    const auto end = std::min(text.find(separator, from), text.size());
    parts.push_back(text.substr(from, end - from));
    from = end + 1;
  }
  return parts;
}

std::string percent_decoded(std::string_view text, char plus_means) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto* digits = text.data() + i + 1;
    unsigned char byte = 0;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i] == '+' ? plus_means : text[i];
    }
  }
  return decoded;
}

}  // namespace

std::string_view Request::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::string_view{} : found->second;
}

void Request::set_target(std::string_view target) {
  const auto mark = std::min(target.find('?'), target.size());
  auto whole_path = target.substr(0, mark);
  if (whole_path.starts_with('/')) whole_path.remove_prefix(1);
  for (const auto part : split(whole_path, '/')) path.push_back(percent_decoded(part, '+'));

  if (mark == target.size()) return;
  for (const auto pair : split(target.substr(mark + 1), '&')) {
    const auto equals = std::min(pair.find('='), pair.size());
    query[percent_decoded(pair.substr(0, equals), ' ')] =
        percent_decoded(pair.substr(std::min(equals + 1, pair.size())), ' ');
  }
}

Response respond(int status, std::string media_type, std::string body) {
  return {status,
          {{"Content-Type", std::move(media_type)}, {"Cache-Control", "no-store"}},
          std::make_shared<std::string>(std::move(body))};
}

Response error_response(int status, std::string_view code, std::string_view message) {
  telemetry::count_refusal(code);
  std::string json;
  protocol::ObjectWriter error{json};
  error("code", code);
  error("message", message);
  error.close();
  return respond(status, "application/json", std::move(json));
}

std::vector<std::string_view> list_items(std::string_view header) {
  auto items = split(header, ',');
  for (auto& item : items) {
    item.remove_prefix(std::min(item.find_first_not_of(" \t"), item.size()));
    item = item.substr(0, item.find_last_not_of(" \t") + 1);
  }
  std::erase(items, "");
  return items;
}

}  // namespace plaza::net

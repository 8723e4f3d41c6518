#include "net/http.hpp"

#include <ranges>

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>

#include "core/text.hpp"
#include "telemetry/metrics.hpp"

namespace plaza::net {

bool read_target(std::string_view target, HttpRequest& request) {
  namespace urls = boost::urls;
  // Browsers leave some characters as they are that the URL grammar wants escaped, such as | and [.
  constexpr auto allowed = urls::pchars + "/?";
  std::string escaped;
  for (const char each : target) escaped += each == '%' ? "%" : urls::encode({&each, 1}, allowed);
  const auto url = escaped.starts_with('/') ? urls::parse_origin_form(escaped)
                                            : urls::parse_absolute_uri(escaped);
  if (!url) return false;
  request.path.assign(url->segments().begin(), url->segments().end());
  if (request.path.empty()) request.path.emplace_back();
  for (const auto& parameter : url->params()) request.query[parameter.key] = parameter.value;
  return true;
}

HttpResponse respond(int status, std::string media_type, std::string body) {
  return {status,
          {{"Content-Type", std::move(media_type)}, {"Cache-Control", "no-store"}},
          std::make_shared<std::string>(std::move(body))};
}

HttpResponse error_response(int status, std::string_view code, std::string_view message) {
  telemetry::count_refusal(code);
  return respond(status, "application/json",
                 R"({"code":)" + json_string(code) + R"(,"message":)" + json_string(message) + '}');
}

std::string_view cookie_named(const HttpRequest& request, std::string_view name) {
  for (const auto header : list_items(request.header("cookie"))) {
    for (const auto part : std::views::split(header, ';')) {
      const auto pair = trimmed({part.begin(), part.end()});
      if (pair.substr(0, pair.find('=')) == name) return pair.substr(pair.find('=') + 1);
    }
  }
  return {};
}

std::vector<std::string_view> list_items(std::string_view header) {
  std::vector<std::string_view> items;
  for (const auto part : std::views::split(header, ',')) {
    const auto item = trimmed({part.begin(), part.end()});
    if (!item.empty()) items.push_back(item);
  }
  return items;
}

}  // namespace plaza::net

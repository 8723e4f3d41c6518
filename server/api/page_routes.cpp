// The web client's files, the site as its visitors see it, and the lab.

#include "api/branding.hpp"
#include "api/route.hpp"
#include "lab/crowd.hpp"
#include "maps/files.hpp"

namespace plaza::api {
namespace {

constexpr std::size_t largest_page = 64 << 20;
constexpr std::size_t most_traces_of_an_address = 4;
/// An address has one of each kind in this queue.
constexpr std::size_t most_waiting_traces = 8;
constexpr const char* too_many_traces = "Too many searches in the lab. Wait a moment.";

std::string media_type_of(const std::filesystem::path& file) {
  static const std::map<std::string, std::string> by_ending{
      {".css", "text/css; charset=utf-8"},
      {".html", "text/html; charset=utf-8"},
      {".ico", "image/x-icon"},
      {".jpg", "image/jpeg"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".txt", "text/plain; charset=utf-8"},
      {".webmanifest", "application/manifest+json"},
      {".webp", "image/webp"},
      {".woff2", "font/woff2"},
  };
  const auto found = by_ending.find(file.extension().string());
  return found == by_ending.end() ? "application/octet-stream" : found->second;
}

/// Nothing for a path that could lead out of the folder, or to a hidden file.
std::optional<std::filesystem::path> file_named(const std::vector<std::string>& path) {
  if (path.size() == 1 && path[0].empty()) return "index.html";
  std::filesystem::path file;
  for (const auto& part : path) {
    const bool odd = part.find_first_of(std::string_view{"/\\\0", 3}) != std::string::npos;
    if (part.empty() || part.starts_with('.') || odd) return std::nullopt;
    file /= part;
  }
  if (!file.has_extension()) file += ".html";
  return file;
}

Resources::Recipe recipe_for(const std::filesystem::path& file, const rooms::SiteState& site) {
  return {[file, &site] {
            std::error_code ignored;
            const auto time = last_write_time(file, ignored).time_since_epoch().count();
            return std::to_string(time) + ' ' +
                   std::to_string(is_branded(file) ? site.revision : 0);
          },
          [file, &site]() -> std::optional<Content> {
            auto head = maps::DiskFiles{}.read(file, largest_page);
            if (!head || head->file_size > largest_page) return std::nullopt;
            return Content{media_type_of(file), branded(file, std::move(head->bytes), site)};
          }};
}

/// A page's links are relative, so it can't be shown under a trailing slash.
Answer without_slash(Call& call) {
  HttpResponse response{308};
  response.headers.emplace_back("Location", "../" + call.request.path[0]);
  co_return response;
}

std::optional<HttpResponse> refuse_trace(Call& call) {
  auto& services = call.services;
  if (!services.settings.lab) return not_found("The lab is switched off.");
  const auto& address = call.request.address.text;
  call.counted = call.workers.traces.add(address);
  if (call.workers.traces.of(address) <= most_traces_of_an_address &&
      services.addresses.take(identity::AddressLimit::traces, address, services.control.now())) {
    return std::nullopt;
  }
  return response_of(refused(ErrorCode::rate_limited, too_many_traces));
}

Answer show_site(Call& call) {
  const auto& settings = call.services.settings;
  const auto state = call.services.site.state();
  const auto& site = state->settings.site;
  co_return json_text(json_object([&](auto& field) {
    const auto unless_empty = [&](std::string_view name, const std::string& text) {
      if (!text.empty()) field(name, text);
    };
    unless_empty("name", site.name);
    unless_empty("logo", logo_address(*state));
    unless_empty("welcome", site.welcome);
    unless_empty("rules", site.rules);
    field("guests", settings.auth.guests);
    if (!settings.auth.oidc_issuer.empty()) field("sign_in", site.url + "/api/sign-in");
    field("lab", settings.lab);
    if (site.attendance)
      field("attendance", std::map<std::string, double>{{"keep_days", site.keep_attendance_days}});
    field("embeds", site.embeds);
  }));
}

Answer show_logo(Call& call) {
  const auto logo = call.services.site.state()->logo;
  if (!logo) co_return not_found("The site has no logo.");
  Resources::Recipe recipe;
  recipe.version = [&] { return logo->id; };
  recipe.make = [&] { return Content{logo->media_type, logo->bytes}; };
  const std::string key = "api/site/logo";
  auto response = co_await call.workers.pages.serve(call.request, key, recipe);
  sandbox(response.value());
  co_return std::move(*response);
}

template <auto answer>
Answer trace(Call& call) {
  if (call.workers.lab.waiting() >= most_waiting_traces) {
    co_return refused(ErrorCode::rate_limited, too_many_traces);
  }
  auto json = co_await runtime::ask(call.workers.lab, [&] { return answer(call.request.body); });
  if (!json) co_return refused(ErrorCode::bad_message, std::move(json.error()));
  co_return json_text(std::move(*json));
}

}  // namespace

Answer page(Call& call) {
  const auto& settings = call.services.settings;
  const auto name = file_named(call.request.path);
  if (!settings.lab && name && name->stem() == "lab")
    co_return not_found("The lab is switched off.");
  const auto site = call.services.site.state();
  std::optional<HttpResponse> response;
  if (name) {
    const auto key = name->string();
    const auto recipe = recipe_for(settings.paths.web / *name, *site);
    response = co_await call.workers.pages.serve(call.request, key, recipe);
  }
  if (!response) co_return not_found("There is no such page.");
  response->headers.emplace_back(net::content_policy,
                                 page_policy(*site, call.services.settings.voice));
  co_return std::move(*response);
}

std::span<const Route> page_routes() {
  static constexpr std::array routes{
      Route{"GET", "/lab/", Need::nothing, At::connection, without_slash},
      Route{"GET", "/admin/", Need::nothing, At::connection, without_slash},
      Route{"GET", "/api/site", Need::nothing, At::connection, show_site},
      Route{"GET", "/api/site/logo", Need::nothing, At::connection, show_logo},
      Route{"POST", "/api/lab/trace", Need::nothing, At::node, trace<lab::trace_json>, Body::trace,
            refuse_trace},
      Route{"POST", "/api/lab/crowd", Need::nothing, At::node, trace<lab::crowd_json>, Body::trace,
            refuse_trace},
  };
  return routes;
}

}  // namespace plaza::api

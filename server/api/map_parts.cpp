#include "api/map_parts.hpp"

#include "maps/files.hpp"

namespace plaza::api {
namespace {

constexpr std::size_t largest_asset = 256 << 20;

std::optional<Content> read_asset(const rooms::Source& source, const maps::Asset& asset) {
  const auto& [file, media_type, embedded] = asset;
  if (embedded) return Content{media_type, *embedded};
  if (file.empty()) return std::nullopt;
  auto head = source.upload ? maps::BundleFiles{source.upload->files}.read(file, largest_asset)
                            : maps::DiskFiles{}.read(file, largest_asset);
  if (!head || head->file_size > largest_asset) return std::nullopt;
  return Content{media_type, std::move(head->bytes)};
}

Answer serve_made(Call& call, std::string key, std::string version,
                  std::function<std::optional<Content>()> make) {
  Resources::Recipe recipe;
  recipe.version = [&] { return call.room->source->revision + version; };
  recipe.make = std::move(make);
  auto response = co_await call.workers.maps.serve(call.request, key, recipe);
  if (!response) co_return not_found("The map has no such file.");
  co_return std::move(*response);
}

}  // namespace

Answer serve_part(Call& call, const std::string& part, std::string version,
                  std::function<std::optional<Content>()> make) {
  // What only the map decides is made once for a template and all its copies.
  const auto& room = version.empty() ? call.room->source->room_key : call.room->ref.key;
  return serve_made(call, room + '/' + part, std::move(version), std::move(make));
}

Answer serve_asset(Call& call, const std::vector<maps::Asset>& assets, std::string_view prefix,
                   std::string_view name) {
  const auto index = number_in<std::int64_t>(name.substr(prefix.size())).value_or(-1);
  const bool exists = index >= 0 && index < std::ssize(assets) &&
                      std::to_string(index) == name.substr(prefix.size());
  return serve_part(call, exists ? std::string{name} : "none", "", [&call, &assets, exists, index] {
    return exists ? read_asset(*call.room->source, assets[index]) : std::nullopt;
  });
}

}  // namespace plaza::api

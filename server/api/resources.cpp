#include "api/resources.hpp"

#include <algorithm>

#define ZLIB_CONST
#include <zlib.h>

#include "core/text.hpp"

namespace plaza::api {
namespace {

/// Past this, the cache starts over.
constexpr std::size_t most_kept_bytes = std::size_t{256} << 20;

/// Empty unless it saves a tenth.
std::string gzip(std::string_view plain) {
  constexpr int with_gzip_header = 16;
  constexpr int memory_level = 8;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + with_gzip_header,
                   memory_level, Z_DEFAULT_STRATEGY) != Z_OK) {
    return {};
  }
  std::string packed(plain.size() / 10 * 9, '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(plain.data());
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  packed.resize(deflate(&stream, Z_FINISH) == Z_STREAM_END ? stream.total_out : 0);
  deflateEnd(&stream);
  packed.shrink_to_fit();
  return packed;
}

bool is_compressed_already(std::string_view media_type) {
  return media_type.starts_with("image/") && media_type != "image/svg+xml" &&
         media_type != "image/bmp";
}

bool takes_gzip(const HttpRequest& request) {
  return std::ranges::any_of(net::list_items(request.header("accept-encoding")), [](auto item) {
    const auto weight = item.find("q=");
    const bool declined =
        weight != item.npos && item.find_first_not_of("0.", weight + 2) == item.npos;
    return ascii_lower(item).starts_with("gzip") && !declined;
  });
}

}  // namespace

std::shared_ptr<const Resources::Resource> Resources::find_or_make(const std::string& key,
                                                                   const Recipe& recipe) {
  const auto size_of = [](const Resource& each) { return each.plain.size() + each.gzipped.size(); };
  auto version = recipe.version();
  if (const auto kept = kept_.find(key); kept != kept_.end()) {
    if (kept->second->version == version) return kept->second;
    kept_bytes_ -= size_of(*kept->second);
    kept_.erase(kept);
  }
  auto content = recipe.make();
  if (!content) return nullptr;

  auto made = std::make_shared<Resource>(std::move(version), std::move(content->media_type));
  made->plain = std::move(content->bytes);
  made->tag = '"' + std::to_string(std::hash<std::string>{}(made->plain)) + '"';
  if (!is_compressed_already(made->media_type)) made->gzipped = gzip(made->plain);

  if (kept_bytes_ + size_of(*made) > most_kept_bytes) {
    kept_.clear();
    kept_bytes_ = 0;
  }
  kept_bytes_ += size_of(*made);
  return kept_[key] = std::move(made);
}

Async<std::optional<HttpResponse>> Resources::serve(const HttpRequest& request,
                                                    const std::string& key, const Recipe& recipe) {
  const auto resource = co_await runtime::ask(worker_, [&] { return find_or_make(key, recipe); });
  if (!resource) co_return std::nullopt;

  HttpResponse response;
  // The tag is weak, as it stands for both encodings. Private, as a room may be closed.
  response.headers.emplace_back("ETag", "W/" + resource->tag);
  response.headers.emplace_back("Cache-Control", "private, no-cache");
  const auto known = request.header("if-none-match");
  if (known == "*" || known.find(resource->tag) != std::string_view::npos) {
    response.status = 304;
    co_return response;
  }
  const bool packed = !resource->gzipped.empty() && takes_gzip(request);
  response.headers.emplace_back("Content-Type", resource->media_type);
  if (packed) response.headers.emplace_back("Content-Encoding", "gzip");
  response.body = {resource, packed ? &resource->gzipped : &resource->plain};
  co_return response;
}

}  // namespace plaza::api

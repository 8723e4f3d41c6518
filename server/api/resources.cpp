#include "api/resources.hpp"

#include <algorithm>

#include "api/route.hpp"
#include "core/text.hpp"
#include "net/gzip.hpp"

namespace plaza::api {
namespace {

constexpr std::size_t most_kept_bytes = 64 << 20;
constexpr std::size_t most_outdated_bytes = 64 << 20;
constexpr std::size_t most_unread_by_an_address = 256 << 20;
constexpr std::size_t most_plain_bytes = 4 << 20;
/// Compressing so much takes a few milliseconds.
constexpr std::size_t bytes_in_a_turn = 64 << 10;

bool is_compressed_already(std::string_view media_type) {
  if (media_type == "application/pdf" || media_type.starts_with("audio/")) return true;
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

std::string tag_of(const std::string& bytes) {
  return '"' + std::to_string(std::hash<std::string>{}(bytes)) + '"';
}

}  // namespace

std::size_t Resources::Resource::memory() const {
  constexpr std::size_t bookkeeping = 1024;
  return plain.size() + gzipped.size() + bookkeeping;
}

Async<> Resources::fill(Resource& resource, Content& content) {
  auto& [version, media_type, tag, plain_bytes, plain, gzipped, counts, counted] = resource;
  media_type = content.media_type;
  if (is_compressed_already(media_type)) {
    plain = std::move(content.bytes);
    plain_bytes = plain.size();
  } else {
    net::Deflater deflater;
    std::string_view rest = content.bytes;
    const auto take_turn = [&content, &rest, &deflater, &made = resource] {
      const auto piece = rest.substr(0, bytes_in_a_turn);
      made.plain_bytes += piece.size();
      if (made.plain_bytes <= most_plain_bytes) made.plain += piece;
      deflater.add(piece, false, made.gzipped);
      rest.remove_prefix(piece.size());
      if (rest.empty() && content.more) rest = content.bytes = content.more();
      if (rest.empty()) deflater.add({}, true, made.gzipped);
    };
    do {
      co_await runtime::run_on(worker_, take_turn);
    } while (!rest.empty());
    if (plain_bytes > most_plain_bytes) plain.clear();
    if (plain.size() == plain_bytes && gzipped.size() > plain_bytes / 10 * 9) gzipped.clear();
  }
  co_await runtime::run_on(worker_, [&resource] {
    resource.plain.shrink_to_fit();
    resource.gzipped.shrink_to_fit();
    resource.tag = tag_of(resource.plain.empty() ? resource.gzipped : resource.plain);
  });
}

void Resources::keep(Entry& entry, ResourcePtr resource) {
  if (entry.kept) kept_bytes_ -= entry.kept->memory();
  entry.kept = std::move(resource);
  if (entry.kept) kept_bytes_ += entry.kept->memory();
  entry.last_use = ++uses_;
}

void Resources::evict_all_but(const std::string& key) {
  if (kept_bytes_ <= most_kept_bytes) return;
  std::vector<Entry*> others;
  for (auto& [other, entry] : entries_) {
    if (other != key) others.push_back(&entry);
  }
  std::ranges::sort(others, {}, &Entry::last_use);
  // More than is needed, so that this sorting is rare.
  for (auto* entry : others) {
    if (kept_bytes_ > most_kept_bytes / 4 * 3) keep(*entry, nullptr);
  }
  std::erase_if(entries_, [](const auto& each) {
    return std::ranges::all_of(each.second.versions, [](auto& held) { return held.expired(); });
  });
}

Async<Result<Resources::ResourcePtr>> Resources::find_or_make(const std::string& key,
                                                              const Recipe& recipe,
                                                              const std::string& address) {
  const auto turn = co_await making_.lock(key);
  const auto made = std::make_shared<Resource>();
  made->version = co_await runtime::ask(worker_, std::ref(recipe.version));

  if (const auto found = entries_.find(key); found != entries_.end()) {
    auto& entry = found->second;
    if (entry.kept && entry.kept->version != made->version) keep(entry, nullptr);
    std::erase_if(entry.versions, [](const auto& held) { return held.expired(); });
    std::size_t outdated_bytes = 0;
    for (const auto& each : entry.versions) {
      const auto held = each.lock();
      if (held && held->version == made->version) {
        keep(entry, held);
        co_return held;
      }
      if (held) outdated_bytes += held->memory();
    }
    if (outdated_bytes > most_outdated_bytes) {
      co_return refused(ErrorCode::unavailable,
                        "Older versions of this are still being sent. Try again soon.");
    }
  }

  // Its count includes what is kept here, and needs no reader.
  if (limits_addresses_ && bytes_by_address_->of(address) > kept_bytes_ + most_unread_by_an_address)
    co_return refused(ErrorCode::rate_limited,
                      "Your address has many large answers still to read.");

  auto content = co_await runtime::ask(worker_, std::ref(recipe.make));
  if (!content) co_return nullptr;
  co_await fill(*made, *content);
  made->counts = bytes_by_address_;
  made->counted = bytes_by_address_->add(address, made->memory());
  entries_[key].versions.push_back(made);
  keep(entries_[key], made);
  evict_all_but(key);
  co_return made;
}

Async<std::optional<HttpResponse>> Resources::serve(const HttpRequest& request,
                                                    const std::string& key, const Recipe& recipe) {
  const auto found = co_await strand_.run(find_or_make(key, recipe, request.address.text));
  if (!found) co_return response_of(refused(found));
  const auto& resource = *found;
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
  response.headers.emplace_back("Content-Type", resource->media_type);
  response.body = {resource, &resource->gzipped};
  if (!resource->gzipped.empty() && takes_gzip(request)) {
    response.headers.emplace_back("Content-Encoding", "gzip");
  } else if (resource->plain.size() < resource->plain_bytes) {
    response.inflated_bytes = resource->plain_bytes;
  } else {
    response.body = {resource, &resource->plain};
  }
  co_return response;
}

}  // namespace plaza::api

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/result.hpp"
#include "net/connection_counts.hpp"
#include "net/http.hpp"
#include "runtime/async_mutex.hpp"
#include "settings/settings.hpp"

namespace plaza::api {

struct Content {
  std::string media_type;
  std::string bytes;
  /// If set, gives the bytes that follow, some milliseconds' work at a time. None at the end.
  std::function<std::string()> more;
};

/// Makes large responses on a thread of its own, once for all who ask, and serves them with an
/// ETag, compressed where that helps. Those being made take turns piece by piece, and the largest
/// are kept only compressed.
class Resources {
 public:
  Resources(runtime::Runtime& runtime, const settings::Limits& limits)
      : limits_addresses_{limits.connections_per_address > 0}, strand_{runtime}, worker_{runtime} {}

  struct Recipe {
    /// What is kept under `key` is made anew when this gives something else.
    std::function<std::string()> version;
    /// Nothing if there is no such thing.
    std::function<std::optional<Content>()> make;
  };

  [[nodiscard]] Async<std::optional<HttpResponse>> serve(const HttpRequest& request,
                                                         const std::string& key,
                                                         const Recipe& recipe);

 private:
  struct Resource {
    std::string version;
    std::string media_type;
    std::string tag;
    std::size_t plain_bytes = 0;
    /// Empty where it is large and compresses.
    std::string plain;
    /// Empty where it wouldn't help.
    std::string gzipped;
    /// Against the address that it was made for.
    std::shared_ptr<net::ConnectionCounts> counts;
    runtime::Guard counted;

    [[nodiscard]] std::size_t memory() const;
  };
  using ResourcePtr = std::shared_ptr<const Resource>;

  struct Entry {
    ResourcePtr kept;
    std::uint64_t last_use = 0;
    /// With those that only slow readers still hold.
    std::vector<std::weak_ptr<const Resource>> versions;
  };

  /// Null if there is no such thing.
  [[nodiscard]] Async<Result<ResourcePtr>> find_or_make(const std::string& key,
                                                        const Recipe& recipe,
                                                        const std::string& address);
  [[nodiscard]] Async<> fill(Resource& resource, Content& content);
  void keep(Entry& entry, ResourcePtr resource);
  void evict_all_but(const std::string& key);

  const bool limits_addresses_;
  runtime::Strand strand_;
  runtime::KeyedMutex making_;
  std::map<std::string, Entry> entries_;
  std::size_t kept_bytes_ = 0;
  std::uint64_t uses_ = 0;
  /// Shared, since a connection may outlast this.
  std::shared_ptr<net::ConnectionCounts> bytes_by_address_ =
      std::make_shared<net::ConnectionCounts>();
  runtime::Worker worker_;
};

}  // namespace plaza::api

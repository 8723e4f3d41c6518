#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "net/http.hpp"
#include "runtime/async.hpp"

namespace plaza::api {

struct Content {
  std::string media_type;
  std::string bytes;
};

/// Makes large responses on a thread of its own, once for all who ask, and serves them with an
/// ETag, compressed where that helps.
class Resources {
 public:
  explicit Resources(runtime::Runtime& runtime) : worker_{runtime} {}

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
    std::string plain;
    /// Empty where it wouldn't help.
    std::string gzipped;
  };

  [[nodiscard]] std::shared_ptr<const Resource> find_or_make(const std::string& key,
                                                             const Recipe& recipe);

  std::map<std::string, std::shared_ptr<const Resource>> kept_;
  std::size_t kept_bytes_ = 0;
  runtime::Worker worker_;
};

}  // namespace plaza::api

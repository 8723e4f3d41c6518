#pragma once

// gzip, a piece at a time.

#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;  // NOLINT(readability-identifier-naming)

namespace plaza::net {

class Deflater {
 public:
  Deflater();
  /// Appends what is ready to `out`. After the last piece, that is all.
  void add(std::string_view piece, bool is_last, std::string& out);

 private:
  std::shared_ptr<z_stream_s> stream_;
};

class Inflater {
 public:
  /// The bytes must outlast it.
  explicit Inflater(std::string_view gzipped);
  /// The next bytes, which last until the next call. None at the end.
  [[nodiscard]] std::string_view take(std::size_t most);

 private:
  std::shared_ptr<z_stream_s> stream_;
  std::string piece_;
};

}  // namespace plaza::net

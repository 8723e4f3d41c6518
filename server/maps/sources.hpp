#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <tl/expected.hpp>

#include "maps/files.hpp"
#include "maps/read_error.hpp"

namespace plaza::maps {

/// The files of one load: remembers each that was wanted, and holds them to the limits together.
class Sources {
 public:
  explicit Sources(const Files& files);

  [[nodiscard]] Location add(const std::filesystem::path& file);
  /// The file that a path written at `from` stands for.
  [[nodiscard]] Location follow(const Location& from, std::string_view path);

  [[nodiscard]] tl::expected<FileHead, std::string> head(const Location& file,
                                                         std::size_t most) const;
  /// The whole file as UTF-8, or why it can't be opened.
  [[nodiscard]] tl::expected<std::string, std::string> text(const Location& file);

  [[nodiscard]] std::vector<std::filesystem::path> paths() const;

 private:
  const Files& files_;
  std::set<std::filesystem::path> paths_;
  std::map<std::filesystem::path, Location> by_written_path_;
  Budget bytes_;
  Budget count_;
};

}  // namespace plaza::maps

#include "maps/sources.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "maps/limits.hpp"
#include "maps/text.hpp"

namespace plaza::maps {

Sources::Sources(const Files& files)
    : files_(files),
      bytes_(limits::file_bytes,
             "the file is too large: the limit is {} bytes, for a map with its tilesets and "
             "templates. In Tiled, choose a compressed Tile Layer Format in the map's properties."),
      count_(limits::files, "the map names too many files: the limit is {}. Use tile sheets.") {}

Location Sources::add(const std::filesystem::path& file) { return {&*paths_.insert(file).first}; }

Location Sources::follow(const Location& from, std::string_view path) {
  constexpr std::size_t longest_path = 4096;
  const auto is_control = [](unsigned char letter) { return letter < ' '; };
  if (path.size() > longest_path || std::ranges::any_of(path, is_control)) {
    from.fail(fmt::format("{} can't be the name of a file.", cited(path)));
  }
  std::string forward(path);
  std::ranges::replace(forward, '\\', '/');
  const auto written = (from.file->parent_path() / forward).lexically_normal();
  const auto [entry, is_new] = by_written_path_.try_emplace(written);
  if (is_new) {
    count_.spend(1, from);
    auto found = files_.find(written);
    if (!files_.read(found, 0)) {
      // A map behind a link names its files from where it really lies.
      const auto beside =
          files_.find((files_.real(*from.file).parent_path() / forward).lexically_normal());
      if (files_.read(beside, 0)) found = beside;
    }
    entry->second = add(found);
  }
  return entry->second;
}

tl::expected<FileHead, std::string> Sources::head(const Location& file, std::size_t most) const {
  return files_.read(*file.file, most);
}

tl::expected<std::string, std::string> Sources::text(const Location& file) {
  return head(file, 0)
      .and_then([&](const FileHead& empty) {
        bytes_.spend(empty.file_size, file);
        return head(file, empty.file_size);
      })
      .map([](FileHead whole) { return to_utf8(std::move(whole.bytes)); });
}

std::vector<std::filesystem::path> Sources::paths() const { return {paths_.begin(), paths_.end()}; }

}  // namespace plaza::maps

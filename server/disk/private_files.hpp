#pragma once

// Files that only their owner can read, and that outlast a power cut. Each function throws a
// std::system_error that names the path and the cause.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace plaza::disk {

/// An open file, which is closed with this object.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_{number} {}
  Descriptor(Descriptor&& other) noexcept : number_{std::exchange(other.number_, -1)} {}
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

/// Makes the folder and its parents. One that is already there keeps its permissions.
void make_private_folder(const std::filesystem::path& folder);

/// Makes an empty file, unless there is one.
void make_private_file(const std::filesystem::path& file);

/// Makes the file appear whole or not at all. Of several callers, the first wins, and the others
/// change nothing.
void write_once(const std::filesystem::path& file, std::string_view content);

/// Takes away the permissions of group and others, where the file exists and allows it.
void keep_private(const std::filesystem::path& file) noexcept;

/// Waits until a file's content, or a folder's list of names, is on the disk.
void sync(const std::filesystem::path& path);

/// The content, or nothing if there is no such file. Throws if it has more than `most_bytes`.
[[nodiscard]] std::optional<std::string> read_small(const std::filesystem::path& file,
                                                    std::size_t most_bytes);

/// Holds a lock until the result is destroyed or the process ends, however it ends. Gives nothing
/// if another holds it.
[[nodiscard]] std::optional<Descriptor> try_lock(const std::filesystem::path& file);

}  // namespace plaza::disk

#include "disk/private_files.hpp"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace plaza::disk {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const char* action, const fs::path& path, int cause = errno) {
  throw std::system_error{cause, std::generic_category(),
                          std::string{"Can't "} + action + " " + path.string()};
}

Descriptor open_file(const fs::path& file, int flags) {
  return Descriptor{::open(file.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)};
}

fs::path folder_of(const fs::path& path) { return fs::absolute(path).parent_path(); }

void write_all(const Descriptor& out, std::string_view content, const fs::path& name) {
  while (!content.empty()) {
    const auto written = ::write(out.number(), content.data(), content.size());
    if (written < 0) fail("write", name);
    content.remove_prefix(static_cast<std::size_t>(written));
  }
  if (::fsync(out.number()) != 0) fail("write", name);
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

void make_private_folder(const fs::path& folder) {
  std::error_code error;
  if (folder.empty() || fs::is_directory(folder, error)) return;
  const auto named = folder.has_filename() ? folder : folder.parent_path();
  fs::create_directories(folder_of(named), error);
  if (error) fail("make the folder", folder, error.value());
  if (::mkdir(named.c_str(), S_IRWXU) != 0) {
    if (errno != EEXIST) fail("make the folder", folder);
    if (!fs::is_directory(named, error)) fail("use the folder", folder, ENOTDIR);
  }
  sync(folder_of(named));
}

void make_private_file(const fs::path& file) {
  if (open_file(file, O_WRONLY | O_CREAT | O_EXCL).number() >= 0) {
    sync(folder_of(file));
  } else if (errno != EEXIST) {
    fail("make", file);
  }
}

void write_once(const fs::path& file, std::string_view content) {
  auto draft = file.string() + ".XXXXXX";
  const Descriptor out{::mkostemp(draft.data(), O_CLOEXEC)};
  if (out.number() < 0) fail("make", file);
  try {
    write_all(out, content, file);
    // Unlike a rename, a link never replaces what another process has just put there. Some file
    // systems have no links.
    const bool placed = ::link(draft.c_str(), file.c_str()) == 0 || errno == EEXIST ||
                        ::rename(draft.c_str(), file.c_str()) == 0;
    if (!placed) fail("make", file);
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
  ::unlink(draft.c_str());
  sync(folder_of(file));
}

void keep_private(const fs::path& file) noexcept {
  std::error_code ignored;
  fs::permissions(file, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                  ignored);
}

void sync(const fs::path& path) {
  const auto opened = open_file(path, O_RDONLY);
  if (opened.number() < 0) fail("open", path);
  // Some file systems can't sync a folder.
  if (::fsync(opened.number()) != 0 && errno != EINVAL) fail("write", path);
}

std::optional<std::string> read_small(const fs::path& file, std::size_t most_bytes) {
  const auto in = open_file(file, O_RDONLY);
  if (in.number() < 0) {
    if (errno == ENOENT) return std::nullopt;
    fail("read", file);
  }
  std::string content(most_bytes + 1, '\0');
  for (std::size_t size = 0; size <= most_bytes;) {
    const auto got = ::read(in.number(), &content[size], content.size() - size);
    if (got < 0) fail("read", file);
    if (got == 0) return content.substr(0, size);
    size += static_cast<std::size_t>(got);
  }
  fail("read", file, EFBIG);
}

std::optional<Descriptor> try_lock(const fs::path& file) {
  auto held = open_file(file, O_RDWR | O_CREAT);
  if (held.number() < 0) fail("write to", file);
  if (::flock(held.number(), LOCK_EX | LOCK_NB) == 0) return held;
  if (errno != EWOULDBLOCK) fail("lock", file);
  return std::nullopt;
}

}  // namespace plaza::disk

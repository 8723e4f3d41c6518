#include "disk/folder_events.hpp"

#include <array>

#include <sys/inotify.h>
#include <unistd.h>

namespace plaza::disk {

FolderEvents::FolderEvents() : descriptor_{inotify_init1(IN_NONBLOCK | IN_CLOEXEC)} {}

FolderEvents::~FolderEvents() {
  if (descriptor_ >= 0) close(descriptor_);
}

void FolderEvents::watch(const std::filesystem::path& folder) const {
  // Not each write, since a log or a database may lie in the same folder.
  constexpr auto events = IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE |
                          IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR;
  inotify_add_watch(descriptor_, folder.empty() ? "." : folder.c_str(), events);
}

bool FolderEvents::take() const {
  std::array<char, 4096> events{};
  bool any = false;
  while (read(descriptor_, events.data(), events.size()) > 0) any = true;
  return any;
}

}  // namespace plaza::disk

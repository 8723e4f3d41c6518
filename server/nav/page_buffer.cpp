#include "page_buffer.hpp"

#include <cstdlib>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace plaza::nav {

PageBuffer::PageBuffer(std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t alignment = bytes >= huge_page ? huge_page : cache_line;
  std::size_t room = bytes + alignment;
  block_.reset(std::calloc(room, 1));
  if (!block_) throw std::bad_alloc{};
  start_ = block_.get();
  std::align(alignment, bytes, start_, room);
#ifdef MADV_HUGEPAGE
  // Only advice, so it may fail.
  if (alignment == huge_page) madvise(start_, bytes - bytes % huge_page, MADV_HUGEPAGE);
#endif
}

void PageBuffer::Free::operator()(void* block) const { std::free(block); }

}  // namespace plaza::nav

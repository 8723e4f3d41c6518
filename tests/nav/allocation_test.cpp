// A program of its own, because it replaces operator new.

#include <cstdlib>
#include <new>

#include "tests/nav/reference.hpp"

namespace {

std::size_t allocations = 0;

}  // namespace

void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* const block = std::malloc(bytes)) return block;
  throw std::bad_alloc{};
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

namespace plaza::nav {
namespace {

TEST(Search, AllocatesOnlyTheResultOnceItsScratchHasGrown) {
  for (const Grid& grid : {tests::rubble(2, 32, 15), tests::town(2, 32)}) {
    const Query query{.from = *grid.nearest_walkable({2, 2}), .to = {29, 28}, .nearest = true};
    for (const Method& method : every_method()) {
      const Snapshot snapshot = Snapshot{grid, method}.prepared();
      Search search;
      ASSERT_EQ(search.find(snapshot, query).status, Status::found);

      const std::size_t before = allocations;
      const Result result = search.find(snapshot, query);
      EXPECT_EQ(allocations - before, 1) << method;
    }
  }
}

}  // namespace
}  // namespace plaza::nav

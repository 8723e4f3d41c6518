#include <iostream>
#include <vector>

#include <plaza/nav/search.hpp>

int main() {
  using namespace plaza::nav;
  const std::vector<double> factors{1,   blocked, 1,  //
                                    0.5, 0.5,     0.5};
  const Snapshot snapshot = Snapshot{Grid{3, 2, factors}}.prepared();

  Search search;
  const Result result = search.find(snapshot, {.from = {0, 0}, .to = {2, 0}});
  if (result.status != Status::found) return 1;
  for (const Tile tile : result.path) std::cout << tile.x << ',' << tile.y << ' ';
  std::cout << "costs " << result.cost << '\n';
}

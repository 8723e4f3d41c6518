// Time and memory to load a map of four layers in each format, and one of ten times the tiles.
// usage: map_load_bench [FORMAT…]

#include <algorithm>
#include <functional>
#include <optional>
#include <random>

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "maps/load.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/tiled_text.hpp"

namespace plaza::tests {
namespace {

constexpr int side = 1024;
constexpr int tenfold_side = 3238;

/// Tiles 1 to 256 are ground, of which the first four are slow; 257 is a tall tree.
constexpr std::string_view tileset = R"(<tileset name="tiles" tilewidth="16" tileheight="16">
 <image source="ground.png"/>
 <tile id="0"><properties><property name="cost" value="2"/></properties></tile>
 <tile id="1"><properties><property name="cost" value="2"/></properties></tile>
 <tile id="2"><properties><property name="cost" value="3"/></properties></tile>
 <tile id="3"><properties><property name="cost" value="3"/></properties></tile>
 <tile id="256"><image source="tree.png"/>
  <properties><property name="collides" value="true"/></properties></tile>
</tileset>)";

/// Random, which compresses worst: ground everywhere, then decoration, trees and decoration.
std::vector<Gids> random_layers(int length) {
  constexpr std::uint32_t tree = 257;
  std::mt19937 random(1);
  std::vector<Gids> layers;
  for (const unsigned percent : {100, 50, 15, 25}) {
    const bool of_trees = layers.size() == 2;
    for (auto& gid : layers.emplace_back(static_cast<std::size_t>(length) * length)) {
      if (random() % 100 < percent) gid = of_trees ? tree : 1 + random() % 256;
    }
  }
  return layers;
}

struct Usage {
  double seconds = 0;
  double mebibytes = 0;
};

/// A process of its own keeps each peak of memory apart. Gives none if the work fails.
std::optional<Usage> usage_of(const std::function<bool()>& work) {
  const auto child = fork();
  if (child == 0) _exit(work() ? 0 : 1);
  int status = 1;
  rusage used{};
  if (child < 0 || wait4(child, &status, 0, &used) < 0 || status != 0) return std::nullopt;
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return Usage{seconds(used.ru_utime) + seconds(used.ru_stime),
               static_cast<double>(used.ru_maxrss) / 1024};
}

struct Load {
  double file_mebibytes = 0;
  std::optional<Usage> usage;
};

Load measure_load(const ScratchFolder& folder, const TiledFormat& format, int length) {
  const auto file = folder.path() / "map";
  const auto written = usage_of([&] {
    folder.write(file, tiled_text(length, length, random_layers(length), format));
    return true;
  });
  if (!written) throw std::runtime_error("can't write the map");
  return {static_cast<double>(std::filesystem::file_size(file)) / (1 << 20), usage_of([&] {
            const auto map = maps::load_map(file);
            if (!map) fmt::print(stderr, "{}\n", map.error().message);
            return map && !maps::scene_json(*map).empty();
          })};
}

bool report_loads(const std::vector<std::string_view>& only) {
  const ScratchFolder folder;
  folder.write("tiles.tsx", tileset);
  folder.write("ground.png", png_header(256, 256));
  folder.write("tree.png", png_header(32, 48));

  fmt::print("| format | file, MiB | CPU, s | peak, MiB | 10× tiles: CPU | 10× tiles: peak |\n");
  fmt::print("| --- | --- | --- | --- | --- | --- |\n");
  for (const auto& format : tiled_formats) {
    if (!only.empty() && std::ranges::count(only, format.name) == 0) continue;
    const auto [size, small] = measure_load(folder, format, side);
    if (!small) return false;
    const auto large = measure_load(folder, format, tenfold_side).usage;
    fmt::print("| {} | {:.0f} | {:.2f} | {:.0f} | {} |\n", format.name, size, small->seconds,
               small->mebibytes,
               large ? fmt::format("{:.1f}× | {:.1f}×", large->seconds / small->seconds,
                                   large->mebibytes / small->mebibytes)
                     : "refused | refused");
    std::fflush(stdout);
  }
  return true;
}

}  // namespace
}  // namespace plaza::tests

int main(int argc, char** argv) {
  return plaza::tests::report_loads({argv + 1, argv + argc}) ? 0 : 1;
}

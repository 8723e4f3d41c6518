#include "maps/walkable_png.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <new>

#include <zlib.h>

#include "maps/geometry.hpp"

namespace plaza::maps {
namespace {

enum class Ink : char { wall, ground, quick, slow, cut_off, quiet, seat, entry, door, spawn };
constexpr std::array<std::uint32_t, 10> ink_colours{0x2B303B, 0xFFFFFF, 0xF5E6A8, 0xB9A88F,
                                                    0xF4B6C2, 0xD9CCF2, 0xE69F00, 0x56B4E9,
                                                    0x0050C8, 0x009E73};

std::vector<Ink> inks_of(const Map& map) {
  const auto& grid = map.grid;
  std::vector<bool> entered(grid.region_count() + 1);
  for (const auto tile : map.spawn) entered[grid.region(tile)] = true;
  for (const auto& [name, tiles] : map.entries) {
    for (const auto tile : tiles) entered[grid.region(tile)] = true;
  }

  const Rect whole{0, 0, grid.width(), grid.height()};
  std::vector<Ink> inks(whole.count(), Ink::wall);
  const auto paint = [&](nav::Tile tile, Ink ink) {
    if (grid.walkable(tile)) inks[whole.index(tile.x, tile.y)] = ink;
  };
  const auto paint_all = [&](const std::vector<nav::Tile>& tiles, Ink ink) {
    for (const auto tile : tiles) paint(tile, ink);
  };
  for (int y = 0; y < whole.height; ++y) {
    for (int x = 0; x < whole.width; ++x) {
      const double factor = grid.factor({x, y});
      const auto by_factor = factor < 1 ? Ink::quick : factor > 1 ? Ink::slow : Ink::ground;
      paint({x, y}, entered[grid.region({x, y})] ? by_factor : Ink::cut_off);
    }
  }
  for (const auto& area : map.quiet_areas) paint_all(area.tiles, Ink::quiet);
  for (const auto& seat : map.seats) paint(seat.tile, Ink::seat);
  for (const auto& [name, tiles] : map.entries) paint_all(tiles, Ink::entry);
  for (const auto& door : map.doors) paint_all(door.tiles, Ink::door);
  paint_all(map.spawn, Ink::spawn);
  return inks;
}

std::string big_endian(std::size_t number, int bytes = 4) {
  std::string written;
  while (bytes-- > 0) written += static_cast<char>(number >> 8 * bytes);
  return written;
}

const Bytef* zlib_bytes(const std::string& bytes) {
  return reinterpret_cast<const Bytef*>(bytes.data());
}

std::string png_chunk(const char* type, const std::string& data) {
  const auto body = type + data;
  return big_endian(data.size()) + body + big_endian(crc32_z(0, zlib_bytes(body), body.size()));
}

std::string deflated(const std::string& bytes) {
  auto size = compressBound(bytes.size());
  std::string packed(size, '\0');
  const int status =
      compress(reinterpret_cast<Bytef*>(packed.data()), &size, zlib_bytes(bytes), bytes.size());
  if (status != Z_OK) throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

}  // namespace

std::string walkable_png(const Map& map) {
  const auto width = static_cast<std::size_t>(map.grid.width());
  const auto height = static_cast<std::size_t>(map.grid.height());
  const auto scale = std::clamp<std::size_t>(1024 / std::max(width, height), 1, 16);
  const auto inks = inks_of(map);

  std::string pixels;
  for (std::size_t y = 0; y < height * scale; ++y) {
    pixels += '\0';  // The row has no filter.
    for (std::size_t x = 0; x < width; ++x) {
      pixels.append(scale, static_cast<char>(inks[y / scale * width + x]));
    }
  }
  std::string palette;
  for (const auto colour : ink_colours) palette += big_endian(colour, 3);
  const std::string one_byte_into_a_palette{8, 3, 0, 0, 0};
  const auto header =
      big_endian(width * scale) + big_endian(height * scale) + one_byte_into_a_palette;
  return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + png_chunk("PLTE", palette) +
         png_chunk("IDAT", deflated(pixels)) + png_chunk("IEND", "");
}

}  // namespace plaza::maps

#include "maps/scene.hpp"

namespace plaza::maps {

Packed::Packed(std::span<const std::uint32_t> numbers) {
  std::uint32_t bits = 0;
  for (const auto number : numbers) bits |= number;
  if (bits > 0xFF) bytes_each = bits > 0xFFFF ? 4 : 2;

  bytes.resize(numbers.size() * bytes_each);
  char* out = bytes.data();
  for (const auto number : numbers) {
    for (std::size_t i = 0; i < bytes_each; ++i) *out++ = static_cast<char>(number >> 8 * i);
  }
}

}  // namespace plaza::maps

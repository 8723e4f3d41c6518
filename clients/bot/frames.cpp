#include "bot/frames.hpp"

#include <array>
#include <bit>

namespace plaza::bot {
namespace {

constexpr unsigned final_bit = 0x80;
constexpr unsigned masked_bit = 0x80;
constexpr unsigned two_byte_length = 126;
constexpr unsigned eight_byte_length = 127;

constexpr std::size_t length_bytes(std::size_t code) {
  return code == two_byte_length ? 2 : code == eight_byte_length ? 8 : 0;
}

}  // namespace

std::string client_frame(Opcode opcode, std::string_view payload, std::uint32_t mask) {
  const auto size = payload.size();
  const auto code = size < two_byte_length ? size
                    : size <= 0xFFFF       ? two_byte_length
                                           : eight_byte_length;
  std::string frame{static_cast<char>(final_bit | static_cast<unsigned>(opcode)),
                    static_cast<char>(masked_bit | code)};
  for (auto byte = length_bytes(code); byte-- > 0;) frame += static_cast<char>(size >> 8 * byte);
  const auto key = std::bit_cast<std::array<char, 4>>(mask);
  frame.append(key.data(), key.size());
  for (std::size_t i = 0; i < size; ++i) frame += static_cast<char>(payload[i] ^ key[i % 4]);
  return frame;
}

void FrameReader::take(std::string_view bytes, const Handler& on_message) {
  if (partial_.empty()) {
    partial_ = take_whole(bytes, on_message);
    return;
  }
  partial_ += bytes;
  partial_.erase(0, partial_.size() - take_whole(partial_, on_message).size());
  if (partial_.empty()) partial_.shrink_to_fit();
}

std::string_view FrameReader::take_whole(std::string_view bytes, const Handler& on_message) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
  while (bytes.size() >= 2) {
    const auto head = 2 + length_bytes(byte(1));
    if (bytes.size() < head) break;
    std::size_t length = head == 2 ? byte(1) : 0;
    for (std::size_t i = 2; i < head; ++i) length = length << 8U | byte(i);
    if (bytes.size() - head < length) break;

    const bool last = (byte(0) & final_bit) != 0;
    const auto opcode = static_cast<Opcode>(byte(0) & 0x0FU);
    const auto payload = bytes.substr(head, length);
    bytes.remove_prefix(head + length);
    if (last && opcode != Opcode::more) {
      on_message(opcode, payload);
      continue;
    }
    if (opcode != Opcode::more) fragmented_ = opcode;
    fragments_ += payload;
    if (!last) continue;
    on_message(fragmented_, fragments_);
    fragments_.clear();
  }
  return bytes;
}

}  // namespace plaza::bot

#include "maps/tiled/layer_data.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <tl/expected.hpp>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "core/base64.hpp"
#include "core/text.hpp"
#include "maps/text.hpp"

namespace plaza::maps::tiled {
namespace {

constexpr std::size_t gid_bytes = 4;

enum class Unpacking { damaged, too_long };
using Unpacked = tl::expected<std::string, Unpacking>;

Unpacked from_zlib_or_gzip(std::string packed, std::size_t most) {
  // A byte to spare tells data that is too long from data that is cut short.
  std::string bytes(most + 1, '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_out = static_cast<uInt>(bytes.size())};
  constexpr int either_header = 32;
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (stream.total_out > most) return tl::unexpected(Unpacking::too_long);
  if (status != Z_STREAM_END) return tl::unexpected(Unpacking::damaged);
  bytes.resize(stream.total_out);
  return bytes;
}

Unpacked from_zstd(const std::string& packed, std::size_t most) {
  std::string bytes(most, '\0');
  const auto size = ZSTD_decompress(bytes.data(), most, packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) {
    return tl::unexpected(Unpacking::too_long);
  }
  if (ZSTD_isError(size) != 0) return tl::unexpected(Unpacking::damaged);
  bytes.resize(size);
  return bytes;
}

class ChunkDecoder {
 public:
  ChunkDecoder(const Chunk& chunk, std::string_view label)
      : chunk_(chunk), data_(*chunk.data), label_(label), wanted_(chunk.area.count()) {}

  [[nodiscard]] std::vector<std::uint32_t> gids() const {
    const auto encoding = ascii_lower(chunk_.encoding);
    if (!encoding.empty() && encoding != "csv" && encoding != "base64") {
      fail(fmt::format("has the unknown encoding {}", cited(encoding)));
    }
    auto gids = data_.text.empty()     ? from_array()
                : encoding == "base64" ? from_bytes()
                                       : from_csv();
    if (gids.size() != wanted_) refuse_length(fmt::format("{} tiles", gids.size()));
    return gids;
  }

 private:
  [[noreturn]] void fail(std::string_view cause, const Location& location) const {
    location.fail(fmt::format("{} {}. Save the map again from Tiled.", label_, cause));
  }
  [[noreturn]] void fail(std::string_view cause) const { fail(cause, data_.location); }

  [[noreturn]] void refuse_length(std::string_view found) const {
    fail(fmt::format("has data of the wrong length: {}, where {}x{} needs {} tiles", found,
                     chunk_.area.width, chunk_.area.height, wanted_));
  }

  [[noreturn]] void refuse_gid(std::string_view text, const Location& location) const {
    fail(fmt::format("has {} in its data, which is no tile id", cited(text)), location);
  }

  [[nodiscard]] std::vector<std::uint32_t> from_array() const {
    for (const auto& child : data_.children) {
      if (child.name.empty()) refuse_gid(child.text, child.location);
    }
    return data_.gids;
  }

  [[nodiscard]] std::vector<std::uint32_t> from_csv() const {
    const auto is_separator = [](char letter) { return letter == ',' || is_space(letter); };
    const std::string_view text = data_.text;
    std::vector<std::uint32_t> gids;
    gids.reserve(std::min(wanted_, text.size()));
    std::size_t count = 0;
    for (const auto* at = text.begin();; ++count) {
      while (at != text.end() && is_separator(*at)) ++at;
      if (at == text.end()) break;
      std::uint32_t gid = 0;
      const auto [end, error] = std::from_chars(at, text.end(), gid);
      if (error != std::errc{} || (end != text.end() && !is_separator(*end))) {
        const auto lines = static_cast<int>(std::count(text.begin(), at, '\n'));
        refuse_gid({at, std::find_if(at, text.end(), is_separator)},
                   {data_.location.file, data_.location.line + lines});
      }
      if (count < wanted_) gids.push_back(gid);
      at = end;
    }
    if (count > wanted_) refuse_length(fmt::format("{} tiles", count));
    return gids;
  }

  [[nodiscard]] Unpacked decompressed(std::string packed) const {
    const auto compression = ascii_lower(chunk_.compression);
    if (compression.empty() || compression == "none") return packed;
    if (compression == "zstd") return from_zstd(packed, wanted_ * gid_bytes);
    if (compression == "zlib" || compression == "gzip") {
      return from_zlib_or_gzip(std::move(packed), wanted_ * gid_bytes);
    }
    fail(fmt::format("has the unknown compression {}", cited(compression)));
  }

  [[nodiscard]] std::vector<std::uint32_t> from_bytes() const {
    auto packed = from_base64(data_.text);
    if (!packed) fail("has data that is not base64");
    const auto bytes = decompressed(std::move(*packed));
    if (!bytes && bytes.error() == Unpacking::too_long) refuse_length("too many once decompressed");
    if (!bytes) fail(fmt::format("has damaged {} data", chunk_.compression));
    if (bytes->size() % gid_bytes != 0) refuse_length(fmt::format("{} bytes", bytes->size()));

    std::vector<std::uint32_t> gids(bytes->size() / gid_bytes);
    const auto* at = reinterpret_cast<const unsigned char*>(bytes->data());
    for (auto& gid : gids) {
      gid = at[0] | at[1] << 8 | at[2] << 16 | std::uint32_t{at[3]} << 24;
      at += gid_bytes;
    }
    return gids;
  }

  const Chunk& chunk_;
  const Node& data_;
  std::string_view label_;
  std::size_t wanted_;
};

}  // namespace

std::vector<Chunk> chunks_of(const Node& layer, const Rect& whole_map, std::string_view label) {
  // XML says on <data> what JSON says on the layer.
  const auto* data = layer.find("data");
  const auto& holder = layer.name == "layer" && data != nullptr ? *data : layer;
  const auto encoding = holder.word("encoding");
  const auto compression = holder.word("compression");

  std::vector<Chunk> chunks;
  for (const auto* chunk : holder.list("chunks", "chunk")) {
    const Rect area{chunk->whole("x"), chunk->whole("y"), chunk->positive("width"),
                    chunk->positive("height")};
    const auto* own = chunk->find("data");
    chunks.push_back({area, own != nullptr ? own : chunk, encoding, compression});
  }
  if (!chunks.empty()) return chunks;

  const bool infinite = whole_map.empty();
  if (infinite && (data == nullptr || (trimmed(data->text).empty() && data->gids.empty()))) {
    return {};
  }
  if (data == nullptr) {
    layer.location.fail(fmt::format("{} has no data. Save the map again from Tiled.", label));
  }
  const Rect area{layer.whole("x"), layer.whole("y"), layer.whole("width", whole_map.width),
                  layer.whole("height", whole_map.height)};
  return {{area, data, encoding, compression}};
}

std::vector<std::uint32_t> decode(const Chunk& chunk, std::string_view label) {
  return ChunkDecoder(chunk, label).gids();
}

}  // namespace plaza::maps::tiled

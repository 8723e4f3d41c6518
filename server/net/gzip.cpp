#include "net/gzip.hpp"

#include <array>

#define ZLIB_CONST
#include <zlib.h>

namespace plaza::net {
namespace {

constexpr int window_with_gzip_header = MAX_WBITS + 16;

std::shared_ptr<z_stream> new_stream(int (*end)(z_stream*)) {
  return {new z_stream{}, [end](z_stream* stream) {
            end(stream);
            delete stream;
          }};
}

void read_from(z_stream& stream, std::string_view bytes) {
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
}

void write_to(z_stream& stream, char* buffer, std::size_t size) {
  stream.next_out = reinterpret_cast<Bytef*>(buffer);
  stream.avail_out = static_cast<uInt>(size);
}

}  // namespace

Deflater::Deflater() : stream_{new_stream(deflateEnd)} {
  constexpr int memory_level = 8;
  if (deflateInit2(stream_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_with_gzip_header,
                   memory_level, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc{};
  }
}

void Deflater::add(std::string_view piece, bool is_last, std::string& out) {
  std::array<char, 16 << 10> buffer{};
  read_from(*stream_, piece);
  do {
    write_to(*stream_, buffer.data(), buffer.size());
    deflate(stream_.get(), is_last ? Z_FINISH : Z_NO_FLUSH);
    out.append(buffer.data(), buffer.size() - stream_->avail_out);
  } while (stream_->avail_out == 0);
}

Inflater::Inflater(std::string_view gzipped) : stream_{new_stream(inflateEnd)} {
  read_from(*stream_, gzipped);
  if (inflateInit2(stream_.get(), window_with_gzip_header) != Z_OK) throw std::bad_alloc{};
}

std::string_view Inflater::take(std::size_t most) {
  piece_.resize(most);
  write_to(*stream_, piece_.data(), most);
  inflate(stream_.get(), Z_NO_FLUSH);
  return {piece_.data(), most - stream_->avail_out};
}

}  // namespace plaza::net

#include "protocol/json_writer.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace plaza::protocol {

void write_json(std::string& out, std::string_view text) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, plain)) {
    out.append(1, '"').append(text).append(1, '"');
  } else {
    out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

void write_json(std::string& out, Tile tile) { write_json(out, std::array{tile.x, tile.y}); }

void write_json(std::string& out, const WalkPoint& point) {
  write_json(out,
             std::array<std::int64_t, 3>{point.tile.x, point.tile.y, point.after_start.count()});
}

}  // namespace plaza::protocol

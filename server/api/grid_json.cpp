#include "api/grid_json.hpp"

#include "protocol/json_writer.hpp"

namespace plaza::api {
namespace {

constexpr int tiles_in_a_piece = 1 << 16;

class GridWriter {
 public:
  GridWriter(const nav::Grid& grid, bool with_factors)
      : grid_{&grid}, lines_{grid.height() * (with_factors ? 2 : 1)} {}

  /// Writes each row as text, and then perhaps each row's factors.
  std::string operator()() {
    std::string out;
    for (int tiles = 0; line_ < lines_ && tiles < tiles_in_a_piece; tiles += grid_->width()) {
      if (line_ == grid_->height()) out += R"(],"factors":[)";
      line_ < grid_->height() ? write_row(out, line_) : write_runs(out, line_ - grid_->height());
      if (++line_ == lines_) out += "]}";
    }
    // JSON allows a space, and a piece without bytes would end the content.
    return out.empty() && line_ < lines_ ? " " : out;
  }

 private:
  void write_row(std::string& out, int y) const {
    out += y == 0 ? "\"" : ",\"";
    for (int x = 0; x < grid_->width(); ++x) out += grid_->walkable({x, y}) ? '.' : '@';
    out += '"';
  }

  /// [x, y, length, factor] for each run whose factor isn't 1.
  void write_runs(std::string& out, int y) {
    for (int x = 0, end = 0; x < grid_->width(); x = end) {
      const double factor = grid_->factor({x, y});
      while (end < grid_->width() && grid_->factor({end, y}) == factor) ++end;
      if (factor == 1 || factor == nav::blocked) continue;
      if (std::exchange(has_runs_, true)) out += ',';
      protocol::write_json(out, std::array{x, y, end - x});
      out.back() = ',';
      protocol::write_json(out, factor);
      out += ']';
    }
  }

  const nav::Grid* grid_;
  int lines_;
  int line_ = 0;
  bool has_runs_ = false;
};

}  // namespace

Content grid_content(const nav::Grid& grid, bool with_factors) {
  return {"application/json",
          R"({"width":)" + std::to_string(grid.width()) + R"(,"height":)" +
              std::to_string(grid.height()) + R"(,"rows":[)",
          GridWriter{grid, with_factors}};
}

}  // namespace plaza::api

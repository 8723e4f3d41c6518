#include <algorithm>
#include <utility>

#include "protocol/codec.hpp"
#include "protocol/compact_form.hpp"

namespace plaza::protocol {
namespace {

using namespace compact;

std::int64_t without_sign(std::int64_t value) { return value < 0 ? -2 * value - 1 : 2 * value; }

/// The factor with which a leg ends at that time: a short one, if it comes close enough.
std::int64_t factor_for(const Prediction& so_far, unsigned direction, int steps, Millis arrival) {
  const double length = steps * (direction % 2 == 0 ? 1 : std::numbers::sqrt2);
  const double ms_a_factor = length * 1000 / static_cast<double>(so_far.speed);
  const double duration =
      static_cast<double>(arrival.count() - so_far.delays) - so_far.walking_ms();
  const double exact = std::clamp<double>(duration / ms_a_factor, 0, factor_limit - 1);
  const std::int64_t rounded = std::llround(exact / twentieth) * twentieth;
  // The times at the leg's ends were rounded, and in a crowd each step's too.
  const double slack = (steps + 1) / ms_a_factor;
  for (const auto factor : {so_far.factor, so_far.factor_before, rounded}) {
    if (std::abs(static_cast<double>(factor) - exact) <= slack && factor < factor_limit)
      return factor;
  }
  return exact < one_byte_limit ? rounded : std::llround(exact);
}

/// Writes one record, and notes whether all that it was given fits the form.
class RecordWriter {
 public:
  RecordWriter(std::string& out, const CompactBasis& basis) : out_{out}, basis_{basis} {}

  [[nodiscard]] bool fits() const { return fits_; }

  void byte(unsigned value) { out_ += static_cast<char>(value); }

  void number(std::int64_t value, std::int64_t limit = number_limit) {
    if (!require(value >= 0 && value < limit)) return;
    for (; value >= 0x80; value >>= 7) byte(value % 0x80 + 0x80);
    byte(value);
  }

  void text(std::string_view bytes) {
    number(std::ssize(bytes));
    out_ += bytes;
  }

  void event(RequestId re, const Walked& walked) {
    const double thousandths = std::round(walked.cost * 1000);
    if (!require(!walked.placed && std::abs(thousandths) < number_limit &&
                 thousandths / 1000 == walked.cost)) {
      return;
    }
    const auto kind_at = out_.size();
    byte(Kind::walk + (re ? has_re : 0));
    if (re) number(*re);
    number(number_of(walked.player));
    const auto error = static_cast<std::int64_t>(thousandths) - route(walked.walk);
    if (error == 0) return;
    out_[kind_at] = static_cast<char>(out_[kind_at] + has_cost);
    signed_number(error);
  }

  void event(RequestId re, const Entered& entered) {
    const auto& player = entered.player;
    if (!require(!re && !player.role && player.is_plain() && player.look != "")) return;
    byte(Kind::enter);
    number(number_of(player.id));
    text(player.name);
    text(player.look.value_or(""));
    route(player.walk);
  }

  void event(RequestId re, const Left& left) {
    if (!require(!re && left.reason == LeaveReason::out_of_sight)) return;
    byte(Kind::out_of_sight);
    number(number_of(left.player));
  }

  void event(RequestId /*re*/, const auto& /*other*/) { require(false); }

 private:
  bool require(bool holds) { return fits_ &= holds; }

  void signed_number(std::int64_t value) { number(without_sign(value)); }

  unsigned direction_of(Tile step) {
    const auto* found = std::ranges::find(directions, step);
    return require(found != directions.end()) ? found - directions.begin() : 0;
  }

  bool is_in_range(const WalkPoint& point) {
    const auto [x, y] = point.tile;
    return require(std::min(x, y) >= 0 && std::max(x, y) < coordinate_limit &&
                   point.after_start >= Millis{0} && point.after_start.count() < number_limit);
  }

  /// Returns the cost that a reader will predict.
  std::int64_t route(const Walk& walk) {
    const auto& path = walk.path;
    const auto start = walk.start.time_since_epoch().count();
    if (!require(!path.empty() && path[0].after_start == Millis{0} && is_in_range(path[0]) &&
                 start >= 0 && start < number_limit)) {
      return 0;
    }
    signed_number((walk.start - basis_.clock).count());
    number(path[0].tile.x);
    number(path[0].tile.y);
    number(2 * (std::ssize(path) - 1) + (walk.sits ? 1 : 0), 2 * leg_limit);
    Prediction prediction{basis_.speed};
    for (std::size_t i = 1; i < path.size() && fits_ && is_in_range(path[i]); ++i) {
      leg(path[i - 1].tile, path[i], prediction);
    }
    if (walk.sits) byte(direction_of(*walk.sits));
    require(prediction.cost() < cost_limit);
    return prediction.cost();
  }

  void leg(Tile from, const WalkPoint& to, Prediction& prediction) {
    const Tile way{to.tile.x - from.x, to.tile.y - from.y};
    const int steps = std::max(std::abs(way.x), std::abs(way.y));
    if (steps == 0) return delay_until(to.after_start, is_wait, prediction);
    const Tile step{std::clamp(way.x, -1, 1), std::clamp(way.y, -1, 1)};
    if (!require(way == Tile{step.x * steps, step.y * steps})) return;
    const auto direction = direction_of(step);

    const auto factor = factor_for(prediction, direction, steps, to.after_start);
    const auto part = factor == prediction.factor          ? Part::same_factor
                      : factor == prediction.factor_before ? Part::last_factor
                                                           : Part::new_factor;
    if (part != Part::same_factor) prediction.change_factor(factor);
    prediction.add(direction, steps);
    if (prediction.time() != to.after_start) delay_until(to.after_start, 0, prediction);

    const bool is_short = steps <= most_inline_steps;
    byte(part + (is_short ? 8 * steps : 0) + direction);
    if (!is_short) number(steps);
    if (part != Part::new_factor) return;
    const bool is_round = factor % twentieth == 0 && factor / twentieth < one_byte_limit;
    number(is_round ? factor / twentieth : factor);
  }

  void delay_until(Millis time, unsigned flags, Prediction& prediction) {
    const auto length = (time - prediction.time()).count();
    prediction.delays += length;
    require(std::abs(prediction.delays) < number_limit);
    const bool is_short = length != 0 && std::abs(length) <= most_inline_delay;
    byte(Part::delay + flags + (is_short ? without_sign(length) : 0));
    if (!is_short) signed_number(length);
  }

  std::string& out_;
  CompactBasis basis_;
  bool fits_ = true;
};

}  // namespace

void write_basis(std::string& out, const CompactBasis& basis) {
  RecordWriter record{out, basis};
  record.byte(Kind::basis);
  record.number(basis.clock.time_since_epoch().count());
  record.number(basis.speed);
}

void write_compact(std::string& out, const Event& event, const CompactBasis& basis) {
  const auto start = out.size();
  RecordWriter short_form{out, basis};
  std::visit([&](const auto& body) { short_form.event(event.re, body); }, event.body);
  if (short_form.fits()) return;

  out.resize(start);
  std::string text;
  write_event(text, event);
  RecordWriter record{out, basis};
  record.byte(Kind::json);
  record.text(text);
}

}  // namespace plaza::protocol

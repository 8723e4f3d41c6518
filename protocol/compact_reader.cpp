#include "protocol/compact.hpp"
#include "protocol/compact_form.hpp"

namespace plaza::protocol {
namespace {

using namespace compact;

std::int64_t with_sign(std::int64_t value) { return value % 2 == 0 ? value / 2 : -(value + 1) / 2; }

/// Takes a frame's values in turn. After a fault, it gives zeros.
class FrameCursor {
 public:
  explicit FrameCursor(std::string_view frame) : rest_{frame} {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] bool sound() const { return sound_; }

  bool require(bool holds) {
    if (!holds) rest_ = {};
    return sound_ &= holds;
  }

  unsigned byte() {
    if (!require(!rest_.empty())) return 0;
    const auto value = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    return value;
  }

  std::int64_t number(std::int64_t limit = number_limit) {
    std::int64_t value = 0;
    for (std::int64_t weight = 1; require(weight < number_limit); weight *= 0x80) {
      const auto next = byte();
      value += next % 0x80 * weight;
      if (next < 0x80) break;
    }
    return require(value < limit) ? value : 0;
  }

  std::int64_t signed_number() { return with_sign(number()); }

  std::string_view text() {
    const auto size = static_cast<std::size_t>(number());
    if (!require(size <= rest_.size())) return {};
    const auto bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return bytes;
  }

  /// Returns the predicted cost.
  std::int64_t route(Walk& walk, const CompactBasis& basis) {
    walk.start = basis.clock + Millis{signed_number()};
    Tile tile{coordinate(), coordinate()};
    const auto shape = number(2 * leg_limit);
    walk.path.assign(1, {tile});
    Prediction prediction{basis.speed};
    while (std::ssize(walk.path) <= shape / 2 && sound_) {
      const auto head = byte();
      const bool is_leg = (head & part_bits) != Part::delay;
      is_leg ? leg(head, tile, prediction) : delay(head, prediction);
      if (is_leg || (head & is_wait) != 0) walk.path.push_back({tile, prediction.time()});
    }
    walk.sits.reset();
    if (shape % 2 == 1) walk.sits = directions.at(number(directions.size()));
    return prediction.cost();
  }

 private:
  void leg(unsigned head, Tile& tile, Prediction& prediction) {
    const auto direction = head % 8;
    auto steps = static_cast<int>(head / 8 % 8);
    if (steps == 0) steps = coordinate();
    if ((head & part_bits) == Part::last_factor) prediction.change_factor(prediction.factor_before);
    if ((head & part_bits) == Part::new_factor) prediction.change_factor(factor());
    prediction.add(direction, steps);
    tile = {tile.x + directions[direction].x * steps, tile.y + directions[direction].y * steps};
  }

  void delay(unsigned head, Prediction& prediction) {
    const auto inline_length = head & delay_bits;
    prediction.delays += inline_length == 0 ? signed_number() : with_sign(inline_length);
    require(std::abs(prediction.delays) < number_limit);
  }

  std::int64_t factor() {
    const auto value = number(factor_limit);
    return value < one_byte_limit ? value * twentieth : value;
  }

  int coordinate() { return static_cast<int>(number(coordinate_limit)); }

  std::string_view rest_;
  bool sound_ = true;
};

void read_walk(FrameCursor& frame, unsigned flags, const CompactBasis& basis, Event& event) {
  auto& walked = std::get<Walked>(event.body);
  event.re.reset();
  if ((flags & has_re) != 0) event.re = frame.number();
  walked.player = PlayerId{frame.number()};
  auto cost = frame.route(walked.walk, basis);
  if ((flags & has_cost) != 0) cost += frame.signed_number();
  walked.cost = static_cast<double>(cost) / 1000;
}

void read_enter(FrameCursor& frame, const CompactBasis& basis, Event& event) {
  auto& player = std::get<Entered>(event.body).player;
  player.id = PlayerId{frame.number()};
  player.name = frame.text();
  player.look = frame.text();
  if (player.look->empty()) player.look.reset();
  frame.route(player.walk, basis);
}

}  // namespace

bool CompactReader::read(std::string_view frame, const OnEvent& on_event, const OnJson& on_json) {
  FrameCursor cursor{frame};
  // Each event reuses the memory of the one before it.
  Event walk{.body = Walked{}};
  Event enter{.body = Entered{}};
  while (!cursor.at_end()) {
    const auto kind = cursor.byte();
    if (kind == Kind::json) {
      const auto text = cursor.text();
      if (cursor.sound()) on_json(text);
    } else if (kind == Kind::basis) {
      const CompactBasis basis{Time{Millis{cursor.number()}}, cursor.number()};
      if (cursor.require(basis.speed > 0)) basis_ = basis;
    } else if (kind == Kind::out_of_sight) {
      const Left left{PlayerId{cursor.number()}, LeaveReason::out_of_sight};
      if (cursor.sound()) on_event({{}, left});
    } else if (kind == Kind::enter) {
      read_enter(cursor, basis_, enter);
      if (cursor.sound()) on_event(enter);
    } else if (cursor.require(kind - Kind::walk <= has_re + has_cost)) {
      read_walk(cursor, kind - Kind::walk, basis_, walk);
      if (cursor.sound()) on_event(walk);
    }
  }
  return cursor.sound();
}

}  // namespace plaza::protocol

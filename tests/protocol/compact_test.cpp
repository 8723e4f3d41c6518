#include <fstream>
#include <random>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "protocol/codec.hpp"

namespace plaza::protocol {
namespace {

using nlohmann::json;

json vectors(const std::string& name) {
  return json::parse(std::ifstream{"protocol/vectors/" + name + ".json"});
}

std::string bytes_of(const json& hex) {
  std::istringstream pairs{hex.get<std::string>()};
  std::string bytes;
  for (unsigned byte = 0; pairs >> std::hex >> byte;) bytes += static_cast<char>(byte);
  return bytes;
}

Event event_from(const json& value) { return parse_events('[' + value.dump() + ']').value().at(0); }

std::string compact(const Event& event, const CompactBasis& basis) {
  std::string record;
  write_compact(record, event, basis);
  return record;
}

/// As a JSON frame, after a trip over the compact wire.
std::string read_back(const Event& event, const CompactBasis& basis) {
  std::string frame;
  write_basis(frame, basis);
  CompactReader reader;
  const auto events = parse_events(frame + compact(event, basis), reader);
  return events && events->size() == 1 ? frame_of(events->front()) : "unreadable";
}

TEST(CompactVectors, AreWrittenAndReadByteForByte) {
  const auto all = vectors("compact");
  ASSERT_FALSE(all["records"].empty());
  CompactBasis basis;
  for (const auto& vector : all["records"]) {
    std::string written;
    if (vector.contains("basis")) {
      basis = {Time{Millis{vector["basis"]["clock"].get<std::int64_t>()}},
               vector["basis"]["speed"]};
      write_basis(written, basis);
    } else {
      const auto event = event_from(vector["event"]);
      write_compact(written, event, basis);
      EXPECT_EQ(json::parse(read_back(event, basis)).at(0), vector["event"]) << vector["about"];
    }
    EXPECT_EQ(written, bytes_of(vector["hex"])) << vector["about"];
  }
}

TEST(CompactVectors, MalformedFramesAreRefused) {
  const auto all = vectors("compact");
  ASSERT_FALSE(all["malformed"].empty());
  for (const auto& vector : all["malformed"]) {
    CompactReader reader;
    EXPECT_FALSE(parse_events(bytes_of(vector["hex"]), reader)) << vector["about"];
  }
}

TEST(CompactWire, CarriesEveryKindOfEvent) {
  for (const auto& vector : vectors("events")) {
    const auto event = event_from(vector);
    EXPECT_EQ(read_back(event, {}), frame_of(event));
  }
}

/// Mostly what a room sends, and now and then something that no short form holds.
class EventMaker {
 public:
  explicit EventMaker(unsigned seed) : random_{seed} {}

  CompactBasis basis() { return {clock, one_in(2) ? 4000 : 1 + below(1 << below(21))}; }

  Event make() {
    const RequestId re = one_in(2) ? RequestId{number()} : std::nullopt;
    const PlayerId player{number()};
    if (one_in(10)) return {one_in(9) ? re : std::nullopt, Left{player, LeaveReason(below(5))}};
    if (one_in(5)) {
      Player entering{player, one_in(2) ? "Zoë \"\\" : "\xEF\xBB\xBFx", {}, {}, walk()};
      if (one_in(2)) entering.look = one_in(9) ? "" : "red-cap";
      if (one_in(9)) entering.role = Role::admin;
      return {{}, Entered{entering}};
    }
    Walked walked{player, walk(), static_cast<double>(below(100'000)) / 1000};
    if (one_in(20)) walked.cost = one_in(2) ? 1.0 / 3 : 1e300;
    if (one_in(20)) walked.placed = one_in(2);
    return {re, walked};
  }

 private:
  static constexpr Time clock{Millis{1'766'642'680'000}};

  int below(int limit) { return static_cast<int>(random_() % limit); }
  bool one_in(int times) { return below(times) == 0; }
  std::int64_t number() {
    return one_in(20) ? static_cast<std::int64_t>(random_()) >> below(64) : below(20'000);
  }
  Tile step() { return {below(3) - 1, below(3) - 1}; }

  Walk walk() {
    Walk made{clock + Millis{below(30'000) - 20'000}, {{{below(4096), below(4096)}}}};
    if (one_in(20)) made.start = Time{Millis{number()}};
    double exact_ms = 0;
    double pace = 250;
    for (int legs = below(12); legs > 0; --legs) {
      if (one_in(4)) pace = std::pow(10, below(700) / 100.0 - 0.5);
      const auto [dx, dy] = step();
      const int steps = below(one_in(5) ? 300 : 9);
      const auto [x, y] = made.path.back().tile;
      exact_ms += std::hypot(dx, dy) * steps * pace + (one_in(10) ? below(5) - 2 : 0);
      made.path.push_back({{x + dx * steps + (one_in(99) ? 1 : 0), y + dy * steps},
                           Millis{std::llround(exact_ms)}});
    }
    if (one_in(5)) made.sits = step();
    return made;
  }

  std::mt19937_64 random_;
};

TEST(CompactWire, GivesTheSameEventsAsJson) {
  constexpr int rounds = 20'000;
  EventMaker maker{1};
  int short_forms = 0;
  for (int round = 0; round < rounds; ++round) {
    const auto event = maker.make();
    const auto basis = maker.basis();
    ASSERT_EQ(read_back(event, basis), frame_of(event)) << "round " << round;
    if (compact(event, basis)[0] != 0) ++short_forms;
  }
  EXPECT_GT(short_forms, rounds / 2);
  EXPECT_LT(short_forms, rounds);
}

}  // namespace
}  // namespace plaza::protocol

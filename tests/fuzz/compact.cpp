#include "protocol/codec.hpp"
#include "tests/fuzz/fuzzer.hpp"

void plaza::tests::fuzz(std::string_view input) {
  using namespace protocol;
  // The input is tried as either kind of frame, so that the writer meets odd events too.
  CompactReader reader;
  const auto events = input.starts_with('[') ? parse_events(input) : parse_events(input, reader);
  if (!events) return;

  const CompactBasis basis{Time{Millis{1'766'642'680'000}}, 1 + std::ssize(input) * 97};
  for (const auto& event : *events) {
    std::string frame;
    write_basis(frame, basis);
    write_compact(frame, event, basis);
    const auto again = parse_events(frame, reader);
    const auto as_json = parse_events(frame_of(event));
    promise(again.has_value() == as_json.has_value(), "what JSON carries, the compact wire does");
    if (!again) continue;
    promise(again->size() == 1 && frame_of(again->front()) == frame_of(as_json->front()),
            "an event reads back as it does from JSON");
  }
}

#include "rooms/event_log.hpp"

#include <utility>

#include "protocol/codec.hpp"
#include "protocol/compact.hpp"
#include "telemetry/metrics.hpp"

namespace plaza::rooms {

void count_event(const protocol::Event& event) {
  telemetry::count(telemetry::Counter::events);
  if (const auto* error = std::get_if<Error>(&event.body)) {
    telemetry::count_refusal(name_of(error->code));
  }
}

void send_event(ClientSink& sink, const protocol::Event& event) {
  count_event(event);
  const auto frame = protocol::frame_of(event);
  sink.send({.parts = {frame}});
}

void send_welcome(ClientSink& sink, protocol::RequestId re, protocol::Welcome welcome) {
  // JSON has no zero byte, so one can mark where the edits belong.
  static const auto mark = std::make_shared<const std::string>(1, '\0');
  const auto edits = std::exchange(welcome.room.edits.json, mark);
  const protocol::Event event{re, std::move(welcome)};
  count_event(event);
  const auto frame = protocol::frame_of(event);
  const std::string_view text = frame;
  const auto gap = text.find('\0');
  sink.send({.parts = {text.substr(0, gap), *edits, text.substr(gap + 1)}, .shared = edits});
}

void empty_out(std::string& buffer) {
  constexpr std::size_t most_kept = 2048;
  buffer.clear();
  if (buffer.capacity() > most_kept) buffer.shrink_to_fit();
}

void EncodedEvent::reset(const protocol::Event& event, const protocol::CompactBasis& basis) {
  event_ = &event;
  basis_ = basis;
  for (auto& bytes : bytes_) empty_out(bytes);
}

std::string_view EncodedEvent::in(Encoding encoding) {
  auto& bytes = bytes_[static_cast<std::size_t>(encoding)];
  if (!bytes.empty()) return bytes;
  if (encoding == Encoding::compact) {
    protocol::write_compact(bytes, *event_, basis_);
  } else {
    bytes += ',';
    protocol::write_event(bytes, *event_);
  }
  return bytes;
}

void EventLog::drop_before(Offset offset) {
  bytes.erase(0, offset - start);
  if (bytes.empty()) empty_out(bytes);
  start = offset;
}

}  // namespace plaza::rooms

#include "sim/world/socket.hpp"

#include "protocol/codec.hpp"
#include "sim/world/journal.hpp"

namespace plaza::sim {

void Socket::request(const protocol::Request& request) {
  if (!open_) return;
  auto frame = protocol::request_json(request);
  journal_.note(name_, "sends", frame);
  frames_.put(std::move(frame));
}

void Socket::lose() {
  if (!std::exchange(open_, false)) return;
  journal_.note(name_, "ends", code_ ? std::to_string(static_cast<int>(*code_)) : "");
  if (on_end) on_end();
}

void Socket::hang_up(bool goodbye) {
  if (goodbye && open_) journal_.note(name_, "says goodbye");
  goodbye_ |= goodbye && open_;
  lose();
  frames_.close();
}

void Socket::send(const Frame& frame) {
  if (!open_) return;
  std::string bytes;
  for (const auto part : frame.parts) bytes += part;
  if (frame.encoding > encoding_) return journal_.fail(name_ + " got a binary frame unasked.");
  const auto events = frame.encoding == Encoding::json ? protocol::parse_events(bytes)
                                                       : protocol::parse_events(bytes, records_);
  if (frame.encoding == Encoding::json) journal_.note(name_, "gets", bytes);
  if (!events) return journal_.fail(name_ + " got a frame that can't be read: " + events.error());
  for (const auto& event : *events) {
    if (frame.encoding == Encoding::compact)
      journal_.note(name_, "reads", protocol::frame_of(event));
    if (on_event) on_event(event);
  }
}

void Socket::close(CloseCode code) {
  if (open_) code_ = code;
  goodbye_ = false;
  lose();
  frames_.close_and_discard();
}

Async<> Socket::serve(std::shared_ptr<Socket> socket, const net::Handlers& handlers,
                      runtime::Strand strand, ClientAddress address) {
  const auto handler = handlers.socket(strand, socket, address, socket->encoding_);
  while (true) {
    const auto frame = co_await socket->frames_.take();
    if (!frame) break;
    co_await handler->receive(*frame);
  }
  if (socket->goodbye_) handler->say_goodbye();
}

}  // namespace plaza::sim

#pragma once

#include "core/client.hpp"
#include "net/handlers.hpp"
#include "protocol/compact.hpp"
#include "protocol/requests.hpp"
#include "sim/world/mailbox.hpp"

namespace plaza::sim {

class Journal;

/// A WebSocket, with the real frames. The client sees each at the moment that it is sent.
class Socket final : public ClientSink, public std::enable_shared_from_this<Socket> {
 public:
  Socket(Journal& journal, std::string name, Encoding encoding)
      : journal_{journal}, name_{std::move(name)}, encoding_{encoding} {}

  // The client's side. These two are called in the middle of a server's task, so they only look.
  std::function<void(const protocol::Event&)> on_event;
  std::function<void()> on_end;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_open() const { return open_; }
  /// Nothing unless the server closed it.
  [[nodiscard]] std::optional<CloseCode> close_code() const { return code_; }
  void request(const protocol::Request& request);
  /// The client hears no more, but the server doesn't know yet.
  void lose();
  void hang_up(bool goodbye);

  // The server's side.
  void send(const Frame& frame) override;
  void close(CloseCode code) override;
  /// Does what a real server's loop over the frames does.
  [[nodiscard]] static Async<> serve(std::shared_ptr<Socket> socket, const net::Handlers& handlers,
                                     runtime::Strand strand, ClientAddress address);

 private:
  Journal& journal_;
  const std::string name_;
  const Encoding encoding_;
  protocol::CompactReader records_;
  Mailbox<std::string> frames_;
  std::optional<CloseCode> code_;
  bool open_ = true;
  bool goodbye_ = false;
};

}  // namespace plaza::sim

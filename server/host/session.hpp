#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "host/async.hpp"
#include "host/link.hpp"
#include "host/rate.hpp"

namespace plaza::host {

class Host;
struct Caller;

/// One socket's side of the protocol: it reads frames, holds them to their rates and passes them
/// to the lobby. Use it on one strand.
class Session {
 public:
  Session(Host& host, std::shared_ptr<Link> link, std::string address);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// Without say_goodbye(), the player stays for a while and may resume.
  ~Session();

  /// Read the next frame only when this has returned.
  [[nodiscard]] Async<> receive(std::string_view frame);
  /// The client closed on purpose.
  void say_goodbye() { goodbye_ = true; }
  [[nodiscard]] bool joined() const { return joined_; }

 private:
  [[nodiscard]] Async<> refuse(protocol::RequestId re, protocol::ErrorCode code,
                               std::string message);

  Host& host_;
  std::shared_ptr<Link> link_;
  /// Only the lobby looks inside.
  std::shared_ptr<Caller> caller_;
  Bucket moves_;
  Bucket messages_;
  std::size_t frame_bytes_ = 0;
  /// Since the last pause. A large frame counts as several.
  std::size_t refusals_ = 0;
  bool joined_ = false;
  bool goodbye_ = false;
};

}  // namespace plaza::host

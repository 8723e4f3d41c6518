#pragma once

#include <span>
#include <string>
#include <string_view>

#include "bot/endpoint.hpp"

struct ssl_st;

namespace plaza::bot {

/// A connection's bytes, plain or in TLS. Only wait_until_connected() blocks.
///
/// It is a bare socket because a load generator often shares its cores with the server: thousands
/// of streams read into one buffer, with one system call for each arrival.
class Stream {
 public:
  /// Starts to connect.
  explicit Stream(const Endpoint& endpoint);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream();

  [[nodiscard]] int descriptor() const { return socket_; }
  /// Why it has ended; empty until then.
  [[nodiscard]] const std::string& failure() const { return failure_; }
  [[nodiscard]] bool ended() const { return !failure_.empty(); }

  /// What the system doesn't take now waits for flush().
  void write(std::string_view bytes);
  /// Call it when the descriptor is ready, either way.
  void flush();
  /// Returns the part of the buffer that it filled.
  [[nodiscard]] std::string_view read(std::span<char> buffer);

  [[nodiscard]] bool wait_until_connected();

 private:
  /// Turns what a read or write returned into a count, and notes the end of the stream.
  std::size_t moved(long result);

  int socket_;
  ssl_st* tls_ = nullptr;
  std::string unsent_;
  std::string failure_;
};

}  // namespace plaza::bot

#include "bot/stream.hpp"

#include <cerrno>
#include <system_error>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <unistd.h>

namespace plaza::bot {
namespace {

constexpr int patience_ms = 20'000;

std::string cause_of(int error) { return std::generic_category().message(error); }

}  // namespace

Stream::Stream(const Endpoint& endpoint)
    : socket_{socket(endpoint.address.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)} {
  const auto* address = reinterpret_cast<const sockaddr*>(&endpoint.address);
  if (socket_ < 0 ||
      (connect(socket_, address, endpoint.address_size) != 0 && errno != EINPROGRESS)) {
    failure_ = cause_of(errno);
    return;
  }
  const int on = 1;
  setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  if (!endpoint.tls) return;
  tls_ = SSL_new(endpoint.tls.get());
  SSL_set_fd(tls_, socket_);
  SSL_set_tlsext_host_name(tls_, endpoint.url.host.c_str());
  SSL_set1_host(tls_, endpoint.url.host.c_str());
  SSL_set_connect_state(tls_);
}

Stream::~Stream() {
  SSL_free(tls_);
  if (socket_ >= 0) close(socket_);
}

std::size_t Stream::moved(long result) {
  if (result > 0) return result;
  const int error = errno;
  if (tls_ != nullptr) {
    const int cause = SSL_get_error(tls_, static_cast<int>(result));
    ERR_clear_error();
    if (cause == SSL_ERROR_WANT_READ || cause == SSL_ERROR_WANT_WRITE) return 0;
    const auto verdict = SSL_get_verify_result(tls_);
    failure_ = verdict == X509_V_OK ? "TLS ended" : X509_verify_cert_error_string(verdict);
  } else if (result == 0) {
    failure_ = "Connection closed";
  } else if (error != EAGAIN) {
    failure_ = cause_of(error);
  }
  return 0;
}

void Stream::write(std::string_view bytes) {
  unsent_ += bytes;
  flush();
}

void Stream::flush() {
  if (unsent_.empty() || ended()) return;
  const auto result = tls_ != nullptr
                          ? SSL_write(tls_, unsent_.data(), static_cast<int>(unsent_.size()))
                          : send(socket_, unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
  unsent_.erase(0, moved(result));
}

std::string_view Stream::read(std::span<char> buffer) {
  std::size_t filled = 0;
  while (!ended() && filled < buffer.size()) {
    const auto room = buffer.subspan(filled);
    const auto got =
        moved(tls_ != nullptr ? SSL_read(tls_, room.data(), static_cast<int>(room.size()))
                              : recv(socket_, room.data(), room.size(), 0));
    filled += got;
    // TLS gives one record at a time, but the system gives all that it has.
    if (got == 0 || tls_ == nullptr) break;
  }
  return {buffer.data(), filled};
}

bool Stream::wait_until_connected() {
  pollfd wanted{socket_, POLLOUT};
  if (!ended() && poll(&wanted, 1, patience_ms) == 0) failure_ = cause_of(ETIMEDOUT);
  int error = 0;
  socklen_t size = sizeof error;
  getsockopt(socket_, SOL_SOCKET, SO_ERROR, &error, &size);
  if (error != 0 && !ended()) failure_ = cause_of(error);
  return !ended();
}

}  // namespace plaza::bot

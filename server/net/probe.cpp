#include "net/probe.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <memory>
#include <system_error>

#include <netdb.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

namespace plaza::net {
namespace {

using BioChain = std::unique_ptr<BIO, decltype(&BIO_free_all)>;

std::string last_socket_fault() {
  if (errno == EAGAIN || errno == EINPROGRESS) return "no answer in time";
  return std::generic_category().message(errno);
}

tl::expected<BioChain, std::string> connect_to(const Probe& probe) {
  const auto host = probe.host == "0.0.0.0" ? "127.0.0.1" : probe.host == "::" ? "::1" : probe.host;
  const addrinfo wanted{.ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  const int error = getaddrinfo(host.c_str(), std::to_string(probe.port).c_str(), &wanted, &first);
  if (error != 0) return tl::unexpected<std::string>{gai_strerror(error)};
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> found{first, freeaddrinfo};

  std::string fault;
  for (const auto* each = first; each != nullptr; each = each->ai_next) {
    const int socket = ::socket(each->ai_family, SOCK_STREAM, 0);
    BioChain chain{socket < 0 ? nullptr : BIO_new_socket(socket, BIO_CLOSE), BIO_free_all};
    if (chain) {
      const timeval patience{.tv_sec = probe.patience.count()};
      for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
        setsockopt(socket, SOL_SOCKET, option, &patience, sizeof patience);
      }
      if (::connect(socket, each->ai_addr, each->ai_addrlen) == 0) return chain;
    }
    fault = last_socket_fault();
  }
  return tl::unexpected{fault};
}

BioChain with_tls(BioChain socket) {
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context{SSL_CTX_new(TLS_client_method()),
                                                                  SSL_CTX_free};
  return {BIO_push(BIO_new_ssl(context.get(), 1), socket.release()), BIO_free_all};
}

}  // namespace

tl::expected<int, std::string> status_of(const Probe& probe) {
  auto socket = connect_to(probe);
  if (!socket) return tl::unexpected{socket.error()};
  const auto chain = probe.tls ? with_tls(std::move(*socket)) : std::move(*socket);

  const auto request =
      "GET " + probe.path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
  std::array<char, std::string_view{"HTTP/1.1 200"}.size()> head{};
  std::size_t filled = 0;
  errno = 0;
  bool open = BIO_puts(chain.get(), request.c_str()) > 0;
  for (std::size_t more = 0; open && filled < head.size(); filled += more) {
    open = BIO_read_ex(chain.get(), &head[filled], head.size() - filled, &more) == 1;
  }
  if (!open && errno == EAGAIN) return tl::unexpected{last_socket_fault()};

  int status = 0;
  std::from_chars(head.end() - 3, head.end(), status);
  if (status != 0 && std::string_view{head.data(), head.size()}.starts_with("HTTP/")) return status;
  return tl::unexpected<std::string>{probe.tls ? "it doesn't speak HTTPS"
                                               : "it doesn't speak plain HTTP"};
}

}  // namespace plaza::net

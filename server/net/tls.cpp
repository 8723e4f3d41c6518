#include "net/tls.hpp"

#include <fstream>
#include <stdexcept>
#include <utility>

#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/impl/src.hpp>

namespace plaza::net {

TlsContext load_certificate(const std::filesystem::path& certificate,
                            const std::filesystem::path& key) {
  namespace ssl = boost::asio::ssl;
  auto context = std::make_shared<ssl::context>(ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
  // Nobody is there to type a passphrase.
  context->set_password_callback([](std::size_t, auto) { return std::string{}; });

  boost::system::error_code error;
  const auto check = [&](const char* setting, const std::filesystem::path& file, const char* need) {
    if (!error) return;
    const auto cause = std::ifstream{file} ? std::string{"isn't "} + need : "can't be read";
    throw std::runtime_error{std::string{setting} + ": " + file.string() + ' ' + cause + '.'};
  };
  context->use_certificate_chain_file(certificate, error);
  check("tls.certificate", certificate, "a certificate in PEM form");

  const auto& key_file = key.empty() ? certificate : key;
  context->use_private_key_file(key_file, ssl::context::pem, error);
  if (!error && SSL_CTX_check_private_key(context->native_handle()) != 1) {
    error = make_error_code(boost::system::errc::invalid_argument);
  }
  check("tls.key", key_file, "the certificate's key, in PEM form and without a passphrase");
  return context;
}

TlsContext unverifying_client() {
  return std::make_shared<boost::asio::ssl::context>(boost::asio::ssl::context::tlsv13_client);
}

}  // namespace plaza::net

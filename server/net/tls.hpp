#pragma once

#include <filesystem>
#include <memory>

namespace boost::asio::ssl {
class context;  // NOLINT(readability-identifier-naming)
}

namespace plaza::net {

using TlsContext = std::shared_ptr<boost::asio::ssl::context>;

/// With an empty `key`, that is in the certificate's file. Throws std::runtime_error.
[[nodiscard]] TlsContext load_certificate(const std::filesystem::path& certificate,
                                          const std::filesystem::path& key);

/// Takes any certificate, so check the peer by Transport::channel_binding().
[[nodiscard]] TlsContext unverifying_client();

}  // namespace plaza::net

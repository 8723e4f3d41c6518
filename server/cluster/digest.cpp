#include "cluster/digest.hpp"

#include <openssl/hmac.h>

namespace plaza::cluster {

std::string digest(std::string_view key, std::string_view bytes) {
  std::string made(digest_bytes, '\0');
  HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()),
       reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
       reinterpret_cast<unsigned char*>(made.data()), nullptr);
  return made;
}

}  // namespace plaza::cluster

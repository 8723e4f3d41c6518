#pragma once

// Argon2id. Hashing and checking take tens of milliseconds: keep them off the I/O threads.

#include <string>
#include <string_view>

namespace plaza::auth {

[[nodiscard]] std::string hash_password(std::string_view password);
[[nodiscard]] bool is_password_hash(std::string_view text);
[[nodiscard]] bool password_matches(std::string_view password, const std::string& hash);

}  // namespace plaza::auth

#pragma once

#include <string>
#include <string_view>

namespace plaza::identity {

/// Argon2id. Hashing and checking take tens of milliseconds: keep them off the I/O threads. A
/// password matches however its accents are encoded.
class PasswordHasher {
 public:
  virtual ~PasswordHasher() = default;

  [[nodiscard]] virtual std::string hash(std::string_view password) const;
  [[nodiscard]] virtual bool is_hash(std::string_view text) const;
  [[nodiscard]] virtual bool matches(std::string_view password, const std::string& hash) const;
};

}  // namespace plaza::identity

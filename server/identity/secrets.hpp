#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <tl/expected.hpp>

namespace plaza::identity {

/// 128 random bits or more, in characters that are safe in a URL or a header.
[[nodiscard]] std::string random_secret();

[[nodiscard]] std::string to_hex(std::string_view bytes);

/// Takes the same time wherever the two differ.
[[nodiscard]] bool same_secret(std::string_view a, std::string_view b);

// Each gives 32 bytes.
[[nodiscard]] std::string sha256(std::string_view message);
[[nodiscard]] std::string hmac_sha256(std::string_view key, std::string_view message);

/// Text that only a holder of the secret can read, in characters that are safe in a URL.
[[nodiscard]] std::string seal(std::string_view secret, std::string_view content);
/// Nothing for another secret.
[[nodiscard]] std::optional<std::string> unseal(std::string_view secret, std::string_view sealed);

inline constexpr std::size_t shortest_admin_token = 16;
inline constexpr std::size_t longest_admin_token_file = 4096;
[[nodiscard]] std::filesystem::path admin_token_file(const std::filesystem::path& data);

/// The token in the data folder, which is made if there is none and kept readable only by its
/// owner.
[[nodiscard]] tl::expected<std::string, std::string> admin_token(const std::filesystem::path& data);

/// Makes tokens that only holders of the same key can make. Their content is readable.
class Signer {
 public:
  explicit Signer(std::string_view key);

  /// A token that starts with `purpose` and a dot, and is safe in a header.
  [[nodiscard]] std::string sign(std::string_view purpose, std::string_view content) const;
  /// The content, if this key signed the token for this purpose.
  [[nodiscard]] std::optional<std::string> verify(std::string_view purpose,
                                                  std::string_view token) const;

  /// Stands for a secret where that must not be kept.
  [[nodiscard]] std::string fingerprint(std::string_view secret) const;

 private:
  std::string key_;
};

}  // namespace plaza::identity

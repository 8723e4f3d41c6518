#include <algorithm>

#include "core/text.hpp"
#include "disk/private_files.hpp"
#include "identity/secrets.hpp"

namespace plaza::identity {
namespace {

/// Without what an editor may have put round it.
std::string_view bare(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return trimmed(text);
}

bool fits_in_header(std::string_view token) {
  return !token.empty() && std::ranges::all_of(token, [](char c) { return c > ' ' && c <= '~'; });
}

}  // namespace

std::filesystem::path admin_token_file(const std::filesystem::path& data) {
  return data / "admin-token";
}

tl::expected<std::string, std::string> admin_token(const std::filesystem::path& data) {
  const auto file = admin_token_file(data);
  try {
    disk::make_private_folder(data);
    auto content = disk::read_small(file, longest_admin_token_file);
    if (!content) {
      disk::write_once(file, random_secret() + '\n');
      content = disk::read_small(file, longest_admin_token_file);
    }
    std::string token{bare(content.value_or(""))};
    if (!fits_in_header(token)) {
      return tl::make_unexpected(file.string() +
                                 " must hold the admin token alone, as one word in ASCII. Delete "
                                 "the file to have a new token made.");
    }
    disk::keep_private(file);
    return token;
  } catch (const std::system_error& error) {
    return tl::make_unexpected(std::string{error.what()});
  }
}

}  // namespace plaza::identity

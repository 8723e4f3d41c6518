#include <algorithm>

#include "auth/secrets.hpp"
#include "disk/private_files.hpp"

namespace plaza::auth {
namespace {

/// Without what an editor may have put round it.
std::string_view trimmed(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  constexpr std::string_view blank = " \t\r\n";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  text.remove_prefix(std::min(text.find_first_not_of(blank), text.size()));
  return text.substr(0, text.find_last_not_of(blank) + 1);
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
    std::string token{trimmed(content.value_or(""))};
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

}  // namespace plaza::auth

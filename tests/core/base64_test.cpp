#include "core/base64.hpp"

#include <gtest/gtest.h>

namespace plaza {
namespace {

TEST(Base64, BytesOfEveryLengthComeBack) {
  for (std::string bytes; bytes.size() < 300; bytes += static_cast<char>(bytes.size() * 7)) {
    EXPECT_EQ(from_base64(to_base64(bytes)), bytes);
    EXPECT_EQ(from_base64url(to_base64url(bytes)), bytes);
  }
  EXPECT_EQ(to_base64("\xFB\xFF"), "+/8=");
  EXPECT_EQ(to_base64url("\xFB\xFF"), "-_8");
}

TEST(Base64, AFileMayHaveBlanksAnywhereAndAnyPadding) {
  for (const auto* text : {"d2Fsaw==", "d2Fsaw", "d2Fsaw=", "\n d2\r\nFs\taw = ==\n", "d2Fsax"}) {
    EXPECT_EQ(from_base64(text), "walk") << text;
  }
  EXPECT_EQ(from_base64(" \n"), "");
}

TEST(Base64, OtherCharactersAreRefused) {
  for (const auto* text : {"d2F!", "d2==Fsaw", "d2Fs----", "d2F_", "d2é"}) {
    EXPECT_EQ(from_base64(text), std::nullopt) << text;
  }
}

TEST(Base64, ATokenHasOneSpelling) {
  for (const auto* text : {"d2Fsaw==", "d2Fsax", "d2Fs aw", "+/8", "-\xFFw"}) {
    EXPECT_EQ(from_base64url(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace plaza

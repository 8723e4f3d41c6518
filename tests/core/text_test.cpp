#include "core/text.hpp"

#include <gtest/gtest.h>

namespace plaza {
namespace {

TEST(Text, FoldingIgnoresCaseAndHowAccentsAreEncoded) {
  EXPECT_EQ(fold("CAFE\u0301"), "caf\u00E9");
  EXPECT_EQ(fold("Straße"), fold("STRASSE"));
  EXPECT_EQ(fold("СТЕНЫ"), "стены");
  EXPECT_EQ(ascii_lower("CAFÉ"), "cafÉ");
}

TEST(Text, NormalFormsKeepCase) {
  EXPECT_EQ(nfc("E\u0301"), "\u00C9");
  EXPECT_EQ(nfd("\u00C9"), "E\u0301");
}

TEST(Text, OtherEncodingsGetAsciiRulesOnly) {
  EXPECT_EQ(fold("CAF\xC9"), "caf\xC9");
  EXPECT_EQ(nfc("CAF\xC9"), "CAF\xC9");
  EXPECT_EQ(nfd("CAF\xC9"), "CAF\xC9");
}

TEST(Text, MalformedSequencesAreNotUtf8) {
  EXPECT_TRUE(is_utf8("a\u00E9\u5E7F\U0001F600"));
  for (const auto* text : {"\x80", "\xC0\xAF", "\xE5\xB9", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_FALSE(is_utf8(text));
  }
  EXPECT_EQ(code_points("a\xFF\U0001F600"), U"a\uFFFD\U0001F600");
}

TEST(Text, OnlyAsciiBlanksAreTrimmed) {
  EXPECT_EQ(trimmed(" \t a b\u00A0\r\n"), "a b\u00A0");
  EXPECT_EQ(trimmed("  "), "");
}

TEST(Text, AJsonStringIsEscapedAndValid) {
  std::string out;
  append_json_string(out, "plain");
  append_json_string(out, "\"\n\xFF");
  EXPECT_EQ(out, "\"plain\"\"\\\"\\n\uFFFD\"");
}

}  // namespace
}  // namespace plaza

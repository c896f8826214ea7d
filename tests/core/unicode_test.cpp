// Tests the case and accents of non-ASCII letters. The expected values are from the Unicode
// Character Database.

#include "core/text/unicode.hpp"

#include <gtest/gtest.h>

namespace untwist {
namespace {

TEST(Unicode, EncodesEachUtf8Length) {
  EXPECT_EQ(unicode::utf8(U'a') + unicode::utf8(U'я') + unicode::utf8(U'€') + unicode::utf8(U'𐐨'),
            "aя€𐐨");
}

TEST(Unicode, ComposesMarksInAnyOrder) {
  for (const char* text : {"e\u0323\u0302", "e\u0302\u0323", "ê\u0323"})
    EXPECT_TRUE(unicode::composed(text) == U'ệ') << text;
  for (const char* text : {"q\u0303", "ab", "n\xCC"}) EXPECT_FALSE(unicode::composed(text)) << text;
  EXPECT_TRUE(unicode::decomposed(U'й') == U"и\u0306");
}

TEST(Unicode, FindsTheBaseLetter) {
  std::string plain;
  for (const char32_t code : std::u32string_view(U"éÑßŒøςΆЁǖ«≠"))
    plain += unicode::utf8(unicode::plain_letter(code));
  EXPECT_EQ(plain, "eNsOoσΑЕu«≠");
}

}  // namespace
}  // namespace untwist

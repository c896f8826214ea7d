// Tests the parsing of sizes, the validation of UTF-8, and the escaping of text for a terminal.

#include "core/text/text.hpp"

#include <gtest/gtest.h>

#include "core/text/size.hpp"

namespace untwist {
namespace {

TEST(Size, Units) {
  EXPECT_EQ(parse_size("12"), 12);
  EXPECT_EQ(parse_size("2k"), 2048);
  EXPECT_EQ(parse_size("3MiB"), 3 * 1024 * 1024);
  EXPECT_EQ(parse_size("5G"), 5368709120);
  for (const char* bad : {"", "K", "-1", "1.5M", "1X", "1KK", "17179869184G"})
    EXPECT_FALSE(parse_size(bad)) << bad;
}

// The validator works on vectors, so every case is tried at each offset within two of them.
TEST(Utf8, IsValidatedAtAnyOffset) {
  for (std::size_t offset = 0; offset < 130; ++offset) {
    for (const std::string_view after : {"", "z"}) {
      const auto text = [&](std::string_view middle) {
        return std::string(offset, 'a').append(middle).append(after);
      };
      for (const char* good : {"é", "€", "😀", "\xF4\x8F\xBF\xBF"})
        EXPECT_TRUE(is_utf8(text(good)));
      for (const char* bad : {"\xC3", "\xE2\x82", "\xF0\x9F\x98", "\x80", "\xC0\xAF",
                              "\xED\xA0\x80", "\xF4\x90\x80\x80"})
        EXPECT_FALSE(is_utf8(text(bad))) << offset;
    }
  }
}

TEST(Escaping, KeepsTextAndShowsControls) {
  EXPECT_EQ(escaped("é😀 a\n\x1B[2J\x7F"), "é😀 a\\n\\x1b[2J\\x7f");
  EXPECT_EQ(escaped("\xC2\x9B \xC0\xAF \xED\xA0\x80 \xE2\x82"),
            "\\xc2\\x9b \\xc0\\xaf \\xed\\xa0\\x80 \\xe2\\x82");
  EXPECT_EQ(excerpt(std::string(41, 'a')), "'" + std::string(40, 'a') + "...'");
}

}  // namespace
}  // namespace untwist

// Tests which characters a transposition moves, using `reverse` as the example.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/recipe/registry.hpp"
#include "core/text/unicode.hpp"
#include "tests/mapping.hpp"

namespace untwist {
namespace {

Key backwards(const KeyOptions& options, Direction direction = Direction::encode) {
  return reverse::cipher.key(options, direction);
}

void expect_turned(const KeyOptions& options, std::string_view text, std::string_view turned) {
  for (const Direction direction : {Direction::encode, Direction::decode})
    EXPECT_EQ(map_lines(*backwards(options, direction).transform, text), turned);
}

TEST(Transposition, AllMovesWholeCharacters) {
  expect_turned({}, "Go on!\n\nab", "!no oG\n\nba");
  expect_turned({}, "aé–𝄞 ", " 𝄞–éa");
  expect_turned({}, std::string_view("\0é", 3), std::string_view("é\0", 3));
}

TEST(Transposition, ALongMessageMayHaveAnyNumberOfDistinctCharacters) {
  for (const char32_t distinct : {1, 256, 257, 70'000}) {
    std::string text;
    std::string turned;
    constexpr char32_t kCount = 300'000;
    for (char32_t i = 0; i < kCount; ++i) {
      text += unicode::utf8(0x10000 + i % distinct);
      turned += unicode::utf8(0x10000 + (kCount - 1 - i) % distinct);
    }
    const auto transform = backwards(KeyOptions()).transform;
    EXPECT_TRUE(map_lines(*transform, text) == turned) << std::uint32_t{distinct};
    EXPECT_TRUE(map_lines(*transform, "\xFF" + text + "aé") == "\xFFéa" + turned);
  }
}

TEST(Transposition, InvalidBytesAndByteOrderMarksStayInPlace) {
  expect_turned({}, "x\xA9\xC3yz", "z\xA9\xC3yx");
  expect_turned({}, "xy\xEF\xBB\xBF", "yx\xEF\xBB\xBF");
}

TEST(Transposition, LettersMoveWithTheirCase) {
  expect_turned({{parameter::move, "letters"}}, "Go on, é!", "no oG, é!");
  expect_turned({{parameter::alphabet, "0123a"}, {parameter::move, "letters"}}, "1A-2a", "aA-21");
}

TEST(Transposition, AnUnusedAlphabetGivesAWarning) {
  EXPECT_THAT(backwards({{parameter::alphabet, "ab"}}).warnings,
              testing::ElementsAre(testing::FieldsAre(
                  &parameter::alphabet, testing::HasSubstr(parameter::move.ref("letters")))));
  EXPECT_TRUE(
      backwards({{parameter::alphabet, "ab"}, {parameter::move, "letters"}}).warnings.empty());
}

}  // namespace
}  // namespace untwist

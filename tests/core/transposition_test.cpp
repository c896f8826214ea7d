// Tests which characters a transposition moves, using `reverse` as the example.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/recipe/registry.hpp"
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

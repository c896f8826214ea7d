// Characters and their indices.

#include "core/alphabet.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/error.hpp"

namespace untwist {
namespace {

using testing::FieldsAre;

TEST(Alphabet, FoldsTheCaseOfAsciiLetters) {
  const Alphabet letters("XyZ");
  EXPECT_THAT(letters.at("xYa", 0), FieldsAre(0, 1, false));
  EXPECT_THAT(letters.at("xYa", 1), FieldsAre(1, 1, true));
  EXPECT_FALSE(letters.at("xYa", 2).is_symbol());
  EXPECT_EQ(letters.spelling(2), "z");
}

TEST(Alphabet, SymbolsMayDifferInLength) {
  const Alphabet mixed("nñ€");
  EXPECT_EQ(mixed.size(), 3);
  EXPECT_THAT(mixed.at("€ñn", 0), FieldsAre(2, 3, false));
  EXPECT_THAT(mixed.at("€ñn", 3), FieldsAre(1, 2, false));
  EXPECT_THAT(mixed.at("€ñn", 5), FieldsAre(0, 1, false));
  EXPECT_THAT(mixed.at("é", 0), FieldsAre(-1, 1, false));
  EXPECT_EQ(mixed.spelling(1), "ñ");
}

TEST(Alphabet, RefusesRepeatsControlsAndBrokenCharacters) {
  for (const char* bad : {"", "aba", "ñañ", "a\t", "a\xC3", "a\xC2\x85"})
    EXPECT_THROW(Alphabet{bad}, Failure) << bad;
}

}  // namespace
}  // namespace untwist

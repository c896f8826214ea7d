// Tests how an alphabet maps characters to indices.

#include "core/text/alphabet.hpp"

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

TEST(Alphabet, FoldsTheCaseOfAnyLetters) {
  EXPECT_THAT(Alphabet("абВ").at("Б", 0), FieldsAre(1, 2, true));
  EXPECT_EQ(Alphabet("абВ").spelling(), "абв");
  EXPECT_THAT(Alphabet("sß").at("ẞ", 0), FieldsAre(1, 3, true));
  EXPECT_THAT(Alphabet("𐐨𐐩").at("𐐁", 0), FieldsAre(1, 4, true));
  for (const char* turkish : {"hıi", "HIİ"}) {
    EXPECT_THAT(Alphabet(turkish).at("I", 0), FieldsAre(1, 1, true));
    EXPECT_THAT(Alphabet(turkish).at("İ", 0), FieldsAre(2, 2, true));
  }
  EXPECT_THAT(Alphabet("אבג").at("ב", 0), FieldsAre(1, 2, false));
}

TEST(Alphabet, IsExactWhereCaseCouldNotBeKept) {
  for (const char* symbols : {"абА", "аб1", "σςτ", "aא", "aǅ"})
    EXPECT_FALSE(Alphabet(symbols).folds_case()) << symbols;
  EXPECT_FALSE(Alphabet("στ").at("ς", 0).is_symbol());
  EXPECT_FALSE(Alphabet("kñ").at("\u212A", 0).is_symbol());  // The Kelvin sign.
}

TEST(Alphabet, ComposesOnlyWhatItHas) {
  const Alphabet letters("neñệ");
  EXPECT_THAT(letters.at("N\u0303", 0), FieldsAre(2, 3, true));
  EXPECT_THAT(letters.at("n\u0303\u0302", 0), FieldsAre(2, 3, false));
  EXPECT_THAT(letters.at("e\u0302\u0323", 0), FieldsAre(3, 5, false));
  EXPECT_THAT(letters.at("e\u0303", 0), FieldsAre(1, 1, false));
  EXPECT_THAT(Alphabet("nñ", Accents::apart).at("n\u0303", 0), FieldsAre(0, 1, false));
  EXPECT_EQ(Alphabet("nn\u0303").spelling(), "nñ");
  EXPECT_EQ(Alphabet("n\u0303", Accents::apart).size(), 2);
}

TEST(Alphabet, FindsNoSymbolInInvalidBytes) {
  // These are truncated sequences, overlong encodings, a surrogate and a lone continuation byte.
  for (const char* text : {"\xD0", "\xD0 ", "\xC1\xA1", "\xE0\x90\xB0", "\xED\xA0\x80", "\xB0"})
    EXPECT_THAT(Alphabet("aа").at(text, 0), FieldsAre(-1, 1, false));
}

TEST(Alphabet, RefusesRepeatsControlsAndBrokenCharacters) {
  for (const char* bad : {"", "aba", "ñañ", "a\t", "a\xC3", "a\xC2\x85", "a\uFEFF", "ñn\u0303"})
    EXPECT_THROW(Alphabet{bad}, Failure) << bad;
}

}  // namespace
}  // namespace untwist

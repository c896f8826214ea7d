// Tests the text statistics, and the kinds of cipher that they suggest.

#include "core/analysis/survey.hpp"
#include "core/language/built_in.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "core/random.hpp"

namespace untwist {
namespace {

constexpr std::string_view kHarbourTale =
    "The ferry left the harbour before the sun was up, and by the time we had found our seats the "
    "town was only a row of lights behind us. My brother slept with his head against the window.\n"
    "I watched the crew coil the wet ropes and wondered whether anyone would be waiting for us on "
    "the island, since our letter had been posted so late. An old woman offered me half of her "
    "bread, and told me that the weather would turn before evening.\nShe was right about that, as "
    "she was about most things. When we landed the rain was falling so hard that we could not see "
    "the end of the pier, and the only cart in the village had already gone home with the doctor.";

std::string small_letters_of(std::string_view text) {
  std::string letters;
  for (const char c : text) {
    if (is_letter(c)) letters += to_lower(c);
  }
  return letters;
}

/// Adds the key to each letter (Vigenere). If `sign` is -1, subtracts each letter from the key
/// instead (Beaufort).
std::string under_key(std::string_view plain, std::string_view key, KeyAdvance advance = {},
                      int sign = 1) {
  std::string text(plain);
  std::size_t place = 0;
  for (char& c : text) {
    if (is_letter(c))
      c = 'a' + (26 + sign * (to_lower(c) - 'a') + key[place % key.size()] - 'a') % 26;
    if (is_letter(c) || advance.every_character) ++place;
    if (c == '\n' && advance.each_line) place = 0;
  }
  return text;
}

std::string with_mixed_alphabet(std::string text) {
  for (char& c : text) {
    if (is_letter(c)) c = "qwertyuiopasdfghjklzxcvbnm"[to_lower(c) - 'a'];
  }
  return text;
}

std::string noise_of(std::string_view symbols, std::size_t size) {
  Random random(1);
  std::string text(size, ' ');
  for (char& c : text) c = symbols[random.below(symbols.size())];
  return text;
}

Survey survey_of(std::string_view text) {
  Histogram histogram(english().letters());
  histogram.add(text);
  return survey(histogram, text, english());
}

std::size_t period_of(std::string_view text) {
  return survey_of(text).periods.likeliest(1).at(0).length;
}

std::string kind_of(std::string_view text) {
  std::string kind = looks_like(text, english());
  EXPECT_EQ(kind, survey_of(text).kinds.at(0));
  return kind;
}

TEST(Histogram, CountsLettersInEitherCaseAndOtherSymbolsApart) {
  Histogram histogram(Alphabet::latin());
  histogram.add("Abba, 1é\n");
  histogram.add("a é\xFF\té");
  EXPECT_EQ(histogram.letters(), 5);
  EXPECT_EQ(histogram.by_letter()[0], 3);
  EXPECT_EQ(histogram.others(), 6);
  EXPECT_DOUBLE_EQ(coincidence(histogram.by_letter()), (3.0 * 2 + 2 * 1) / (5 * 4));
  using testing::FieldsAre;
  EXPECT_THAT(histogram.other_symbols(),
              testing::ElementsAre(FieldsAre("é", 3), FieldsAre(",", 1), FieldsAre("1", 1),
                                   FieldsAre("\xFF", 1)));
}

TEST(Histogram, CountsLettersBeyondAscii) {
  const Alphabet alphabet("aβγ");
  Histogram histogram(alphabet);
  histogram.add("γaγ δ");
  EXPECT_THAT(histogram.by_letter(), testing::ElementsAre(1, 0, 2));
  EXPECT_EQ(histogram.others(), 1);
}

TEST(Histogram, ListsOnlySoManySymbols) {
  Histogram histogram(Alphabet::latin());
  for (int i = 0; i < 5000; ++i) {
    histogram.add(std::string{static_cast<char>(0xE4 + i / 4096),
                              static_cast<char>(0x80 + i / 64 % 64),
                              static_cast<char>(0x80 + i % 64)});
  }
  EXPECT_EQ(histogram.others(), 5000);
  EXPECT_EQ(histogram.other_symbols().size(), Histogram::kMaxWideSymbols);
}

TEST(Periods, CoincidenceIsWithinEachPlaceOfTheKey) {
  const std::vector<Period> periods = survey_of("abababac").periods.by_length;
  ASSERT_EQ(periods.size(), 2);
  EXPECT_DOUBLE_EQ(periods[0].coincidence, (4.0 * 3 + 3 * 2) / (8 * 7));
  EXPECT_DOUBLE_EQ(periods[1].coincidence, (4.0 * 3 + 3 * 2) / (4 * 3 + 4 * 3));
}

TEST(Periods, TheKeysLengthComesBeforeItsMultiplesAndDivisors) {
  for (const std::string_view key : {"k", "ox", "lemon", "banana", "abababac", "mississippi",
                                     "thequickbrownfoxjumpsoverthelazydog"}) {
    EXPECT_EQ(period_of(under_key(kHarbourTale, key)), key.size()) << key;
    EXPECT_EQ(period_of(under_key(kHarbourTale, key, {}, -1)), key.size()) << key;
  }
  EXPECT_EQ(period_of(with_mixed_alphabet(under_key(kHarbourTale, "signals"))), 7);
}

TEST(Periods, AreFoundHoweverTheKeySteps) {
  for (const bool every_character : {false, true}) {
    for (const bool each_line : {false, true}) {
      const Periods periods =
          survey_of(under_key(kHarbourTale, "lighthouse", {every_character, each_line})).periods;
      EXPECT_EQ(periods.likeliest(1).at(0).length, 10);
      EXPECT_EQ(periods.advance.every_character, every_character);
      EXPECT_EQ(periods.advance.each_line, each_line);
    }
  }
}

TEST(Periods, ARepeatedExcerptAddsNoPeriod) {
  std::string plain;
  for (int i = 0; i < 15; ++i) plain += small_letters_of(kHarbourTale).substr(0, 300);
  for (const std::string_view key : {"k", "lemon", "harbor", "signals"})
    EXPECT_EQ(period_of(under_key(plain, key)), key.size()) << key;
}

TEST(Periods, GroupsOfFiveAddNone) {
  std::string text = under_key(small_letters_of(kHarbourTale), "lemon");
  for (std::size_t at = 5; at < text.size(); at += 6) text.insert(at, " ");
  EXPECT_EQ(period_of(text), 5);
}

TEST(LooksLike, CiphersOfLetters) {
  std::string letters = small_letters_of(kHarbourTale);
  EXPECT_EQ(kind_of(kHarbourTale), "plain text");
  EXPECT_EQ(kind_of(letters), "plain text");
  EXPECT_EQ(kind_of(under_key(kHarbourTale, "d")), "a substitution of single letters");
  EXPECT_EQ(kind_of(with_mixed_alphabet(letters)), "a substitution of single letters");
  EXPECT_EQ(kind_of(under_key(letters, "signals")), "a repeating key of 7 letters");
  EXPECT_EQ(kind_of(noise_of("abcdefghijklmnopqrstuvwxyz", 500)),
            "letters at random, or a long key");
  EXPECT_EQ(kind_of(noise_of("adfgvx", 500)), "a code of a few letters");

  std::string columns;
  for (std::size_t column = 0; column < 7; ++column) {
    for (std::size_t at = column; at < letters.size(); at += 7) columns += letters[at];
  }
  EXPECT_EQ(kind_of(columns), "a transposition");
  std::ranges::reverse(letters);
  EXPECT_EQ(kind_of(letters), "a transposition");
}

TEST(LooksLike, PairsFromASquare) {
  constexpr std::string_view kSquare = "monarchybdefgiklpqstuvwxz";
  const std::string letters = small_letters_of(kHarbourTale);
  std::string text;
  for (std::size_t at = 0; at + 1 < letters.size(); at += 2) {
    const std::size_t a = kSquare.find(letters[at]);
    const std::size_t b = kSquare.find(letters[at + 1]);
    if (a != b) text += {kSquare[a / 5 * 5 + b % 5], kSquare[b / 5 * 5 + a % 5]};
  }
  EXPECT_EQ(kind_of(text), "a cipher of letter pairs");
}

TEST(LooksLike, Notations) {
  EXPECT_EQ(kind_of("23 15 31 31 34"), "digits");
  EXPECT_EQ(kind_of(".... .. / - .... . .-. ."), "Morse");
  EXPECT_EQ(kind_of("68656c6c6f20776f726c64"), "hexadecimal");
  EXPECT_EQ(kind_of("aGVsbG8gdGhlcmUsIHdvcmxkIQ=="), "Base64");
  EXPECT_EQ(kind_of("паром ушёл до рассвета"), "text in another alphabet");
  EXPECT_EQ(kind_of("\x01\x02\xFF\xFE\x80\x03\x04\x90"), "binary data, or text that is not UTF-8");
}

TEST(LooksLike, NothingInTooLittleText) {
  for (const char* text : {"", " \n", "x", "?", "wkh wudlq", "qzxv kjwq pfgh mbyc aldk erot unis"})
    EXPECT_EQ(kind_of(text), "too little text to tell") << text;
}

}  // namespace
}  // namespace untwist

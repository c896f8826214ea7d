// Tests the ciphers over non-ASCII alphabets. The expected values were worked out by hand or come
// from a simple reference loop.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/text/coverage.hpp"
#include "core/text/unicode.hpp"
#include "tests/core/puzzles.hpp"
#include "tests/mapping.hpp"

namespace untwist {
namespace {

const std::string kCyrillic = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя";
const std::string kWithEnye = "abcdefghijklmnñopqrstuvwxyz";

void expect_both_ways(std::string_view name, const KeyOptions& options, std::string_view plain,
                      std::string_view text) {
  EXPECT_EQ(encrypted(name, options, plain), text) << name;
  EXPECT_EQ(map_lines(*find_cipher(name).key(options, Direction::decode).transform, text), plain);
}

TEST(WideCiphers, ReplaceSymbolsInTheirCase) {
  expect_both_ways("caesar", {{parameter::key, "3"}, {parameter::alphabet, kCyrillic}}, "Ёж, я ok",
                   "Ий, в ok");
  expect_both_ways("caesar", {{parameter::key, "1"}, {parameter::alphabet, kWithEnye}}, "Niño",
                   "Ñjop");
  expect_both_ways("atbash", {{parameter::alphabet, "αβγδ"}}, "Αβ ε", "Δγ ε");
  expect_both_ways("affine", {{parameter::key, "2,1"}, {parameter::alphabet, "aя€😀b"}}, "aя€😀b",
                   "я😀a€b");
  expect_both_ways("substitution", {{parameter::key, "Юг"}, {parameter::alphabet, kCyrillic}},
                   "Абвгя", "Югабя");
}

TEST(WideCiphers, StepAWordKey) {
  KeyOptions key{{parameter::key, "Бв"}, {parameter::alphabet, kCyrillic}};
  expect_both_ways("vigenere", key, "аа é а\nаЯ", "бв é б\nвА");
  expect_both_ways("beaufort", key, "аб в", "бб я");
  expect_both_ways("autokey", key, "гд аа", "дё гд");
  key[parameter::advance] = "all";
  expect_both_ways("vigenere", key, "аéа а\nа", "бéб б\nб");
  key[parameter::restart] = "line";
  expect_both_ways("vigenere", key, "аа\nаа", "бв\nбв");
}

TEST(WideCiphers, MoveSymbolsOfAnyLength) {
  const KeyOptions key{{parameter::key, "ñn"}, {parameter::alphabet, kWithEnye}};
  expect_both_ways("columnar", key, "Añ, bé c", "ñc, Aé b");
  expect_both_ways("permutation", key, "Añ, bé c", "ñA, cé b");
}

TEST(WideCiphers, LetInvalidBytesPass) {
  expect_both_ways("caesar", {{parameter::key, "1"}, {parameter::alphabet, kCyrillic}},
                   "\xB0п\xD0\xD0 \xE2\xD0\xB0\xD1", "\xB0р\xD0\xD0 \xE2\xD0\xB1\xD1");
  expect_both_ways("vigenere", {{parameter::key, "бв"}, {parameter::alphabet, kCyrillic}},
                   "\xD0"
                   "а\xB0"
                   "а\xE2\x82",
                   "\xD0"
                   "б\xB0"
                   "в\xE2\x82");
}

TEST(WideCiphers, ComposeAccentsUnlessToldNotTo) {
  KeyOptions key{
      {parameter::key, "1,2"}, {parameter::alphabet, kWithEnye}, {parameter::advance, "all"}};
  EXPECT_EQ(encrypted("vigenere", key, "N\u0303ae\u0301a"), "Ocf\u0301b");
  EXPECT_EQ(encrypted("reverse", {{parameter::alphabet, kWithEnye}, {parameter::move, "letters"}},
                      "n\u0303a b\nc"),
            "ba ñ\nc");
  EXPECT_EQ(encrypted("caesar", {{parameter::key, "1"}, {parameter::alphabet, kCyrillic}},
                      "и\u0306 и\nЕ\u0308\nи\u0301"),
            "к й\nЖ\nй\u0301");
  key.accents = Accents::apart;
  expect_both_ways("vigenere", key, "N\u0303a", "Ñ\u0303b");
}

TEST(WideCiphers, TakeThousandsOfSymbols) {
  constexpr char32_t kSize = 5003;
  const auto symbol = [](char32_t index) { return unicode::utf8(U'一' + index % kSize); };
  std::string all;
  std::string multiplied;
  std::string shifted;
  std::string fed;
  for (char32_t i = 0; i < kSize; ++i) {
    all += symbol(i);
    multiplied += symbol(4001 * i + 7);
    shifted += symbol(i + (i % 2 == 0 ? 300 : 5002));
    fed += symbol(i + (i == 0 ? 300 : i - 1));
  }
  expect_both_ways("affine", {{parameter::key, "4001,7"}, {parameter::alphabet, all}}, all,
                   multiplied);
  expect_both_ways("vigenere",
                   {{parameter::key, symbol(300) + symbol(5002)}, {parameter::alphabet, all}}, all,
                   shifted);
  expect_both_ways("autokey", {{parameter::key, "300"}, {parameter::alphabet, all}}, all, fed);
  EXPECT_EQ(encrypted("substitution", {{parameter::key, symbol(999)}, {parameter::alphabet, all}},
                      all.substr(0, 6)),
            symbol(999) + symbol(0));
}

TEST(WideCiphers, WarnOfAnAlphabetThatDoesNotSuit) {
  using testing::HasSubstr;
  using testing::Optional;
  EXPECT_THAT(lacking_case(Alphabet("абв1"), "вБ"), Optional(HasSubstr("'Б'")));
  EXPECT_THAT(lacking_letters(Alphabet(kCyrillic), "да, yes"), Optional(HasSubstr("'y'")));
  EXPECT_FALSE(lacking_letters(Alphabet(kCyrillic), "нет, no"));
  EXPECT_FALSE(lacking_letters(Alphabet("😀€"), "yes"));
  const KeyOptions range{{parameter::alphabet, "а-я"}};
  EXPECT_THAT(range.warnings().at(0).text, HasSubstr("'а-я'"));
}

}  // namespace
}  // namespace untwist

// Tests cipher names, keys and alphabets as people type them, and the warnings for misleading ones.

#include "core/error.hpp"
#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

TEST(Typing, ANameMayHaveAnyCaseAndAccents) {
  for (const char* name : {"Vigenere", "vigenère", "VIGENÈRE", "Vigene\u0300re", "vigen\xE8re"})
    EXPECT_EQ(find_cipher(name).name, "vigenere");
  EXPECT_EQ(find_cipher("ROT13").name, "rot13");
  EXPECT_THROW(find_cipher("vigenžre"), Failure);
}

CipherOptions encoding(const char* cipher, KeyOptions key) {
  return {cipher, std::move(key), Direction::encode};
}

const bool kKeysAdded = scenarios(
    "TypedKey",
    {
        {"SpacesAreSkipped", encoding("vigenere", {{parameter::key, " b c "}}), "aaa", "bcb\n"},
        {"ASpaceMayBeASymbol",
         encoding("vigenere", {{parameter::key, "b "}, {parameter::alphabet, "ab "}}), "aa",
         "b \n"},
        {"JayviruSkipsThemToo",
         {"jayviru", {{parameter::key, "ti ger"}}},
         "ldusf lrmcp",
         "hello world\n"},
        {"ButNotInAContestInput",
         {"jayviru"},
         "2\nldusf lrmcp\nldusf\n",
         "",
         2,
         "2: the key .* ' '"},
        {"Shifts", encoding("vigenere", {{parameter::key, "3, -1,28"}}), "aaaa", "dzcd\n"},
        {"ShiftsOfBeaufort", encoding("beaufort", {{parameter::key, "3,1"}}), "bb", "ca\n"},
        {"AWordComesFirst",
         encoding("vigenere", {{parameter::key, "1,0"}, {parameter::alphabet, "0,1"}}), "000",
         "1,0\n"},
    });

std::vector<KeyWarning> warnings_of(const char* cipher, const KeyOptions& options) {
  return find_cipher(cipher).key(options, Direction::decode).warnings;
}

TEST(Typing, DigitsWithoutCommasAreOneShift) {
  EXPECT_THAT(warnings_of("vigenere", {{parameter::key, "314"}}).at(0).text,
              testing::HasSubstr("shift of 2;"));
  EXPECT_TRUE(warnings_of("vigenere", {{parameter::key, "25"}}).empty());
  for (const char* key : {"3 1 4", "3,,1", "3,a", "  "})
    EXPECT_THROW(warnings_of("vigenere", {{parameter::key, key}}), Failure) << key;
}

TEST(Typing, AnAlphabetMayBeAClass) {
  expect(encoding("caesar", {{parameter::key, "1"}, {parameter::alphabet, "[:digit:]"}}), "09a",
         "10a\n");
  expect(encoding("caesar", {{parameter::key, "1"}, {parameter::alphabet, "[:graph:]"}}), "~ Z",
         "! [\n");
  expect(encoding("caesar", {{parameter::key, "1"}, {parameter::alphabet, "[:print:]"}}), "~ Z",
         " ![\n");
}

TEST(Typing, AnAlphabetHasNoRanges) {
  expect(encoding("caesar", {{parameter::key, "1"}, {parameter::alphabet, "a-z"}}), "a-z", "-za\n");
  for (const char* alphabet : {"a-z", "[A-F]", "xyz0-9", "!-~"}) {
    EXPECT_THAT(warnings_of("atbash", {{parameter::alphabet, alphabet}}).at(0).text,
                testing::HasSubstr("not a range"));
  }
  for (const char* alphabet : {"abc-012", "z-a", "ba-c", "-ab"})
    EXPECT_TRUE(warnings_of("atbash", {{parameter::alphabet, alphabet}}).empty()) << alphabet;
  for (const char* alphabet : {"a-zA-Z", "[:alpha:]"}) {
    EXPECT_THAT([&] { warnings_of("atbash", {{parameter::alphabet, alphabet}}); },
                testing::ThrowsMessage<Failure>(testing::HasSubstr("[:print:]")));
  }
}

const CipherOptions kSmallOnly{"caesar", {{parameter::key, "1"}, {parameter::alphabet, "abc1"}}};

const bool kCoverageAdded = scenarios(
    "Coverage", {
                    {"ByCase", kSmallOnly, times(9, "bc\n") + "B\nB", times(9, "ab\n") + "B\nB\n",
                     0, "0: 'B' .*case"},
                    {"OnlyTheFirstLinesCount", kSmallOnly, times(400, "bc\n") + "B",
                     times(400, "ab\n") + "B\n"},
                    {"AnotherScriptOnce",
                     {"rot13"},
                     times(200, "n жук\n"),
                     times(200, "a жук\n"),
                     0,
                     "0: most .*'ж'"},
                    {"InAContestInput", {"jayviru"}, "1\nb\n你好\n", "你好\n", 0, "0: most .*'你'"},
                    {"ASmallAlphabet", kSmallOnly, "bxy", "axy\n", 0, "0: most .*'x'"},
                    {"AFewAccents", {"rot13"}, "pnsé", "café\n"},
                    {"SymbolsAreNotLetters", {"rot13"}, "n — €×😀", "a — €×😀\n"},
                    {"AnAlphabetOfDigits",
                     {"caesar", {{parameter::key, "5"}, {parameter::alphabet, "[:digit:]"}}},
                     "gate 97",
                     "gate 42\n"},
                    {"Quietly", kSmallOnly, "B", "B\n", 0, "", {.results = {.quiet = true}}},
                });

}  // namespace
}  // namespace untwist::test

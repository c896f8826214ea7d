// Tests each cipher against an example from its problem statement or a textbook, and checks that it
// rejects invalid keys.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <iterator>

#include "core/ciphers/affine53.hpp"
#include "core/ciphers/jayviru.hpp"
#include "core/ciphers/transforms/transposition.hpp"
#include "core/recipe/registry.hpp"
#include "core/recipe/text_mapper.hpp"
#include "tests/failure.hpp"
#include "tests/mapping.hpp"

namespace untwist {
namespace {

using testing::HasSubstr;

void expect_pair(std::string_view cipher, const KeyOptions& options, std::string_view plain,
                 std::string_view encrypted) {
  for (const Kernels* kernels : available_kernels()) {
    SCOPED_TRACE(fmt::format("{} with {}", cipher, kernels->name));
    const Cipher& row = find_cipher(cipher);
    EXPECT_EQ(map_lines(*row.key(options, Direction::encode).transform, plain, *kernels),
              encrypted);
    EXPECT_EQ(map_lines(*row.key(options, Direction::decode).transform, encrypted, *kernels),
              plain);
  }
}

/// Checks one direction only, for a message that does not survive a round trip.
void expect_one_way(std::string_view cipher, const KeyOptions& options, Direction direction,
                    std::string_view text, std::optional<std::string_view> result) {
  EXPECT_EQ(map_lines(*find_cipher(cipher).key(options, direction).transform, text), result)
      << text;
}

void expect_bad(std::string_view cipher, const KeyOptions& options, Direction direction,
                std::string_view text, const std::string& says) {
  expect_one_way(cipher, options, direction, text, std::nullopt);
  EXPECT_THAT(find_cipher(cipher).key(options, direction).transform->why_bad({text}),
              HasSubstr(says));
}

void expect_refusal(std::string_view cipher, const KeyOptions& options, const std::string& says) {
  for (const Direction direction : {Direction::decode, Direction::encode}) {
    EXPECT_THAT(test::failure_of([&] { find_cipher(cipher).key(options, direction); }),
                HasSubstr(says));
  }
}

TEST(Ciphers, StatementExamples) {
  expect_pair("twist", {{parameter::key, "5"}}, "cat", "cs.");
  expect_pair("jayviru", {{parameter::key, "tiger"}}, "hello world", "ldusf lrmcp");
  expect_pair("jayviru", {{parameter::key, "TIGER"}, {jayviru::kInverted, "half"}}, "Hello world",
              "Ldrpf luvcp");
  expect_pair("affine53", {{parameter::key, "3,4"}}, "x", "u");
  expect_pair("affine53", {{parameter::key, "-50,57"}}, "x!", "u!");
  expect_pair("affine53", {{affine53::kPairs, "h n A z"}}, "hA", "nz");
}

TEST(Ciphers, TextbookExamples) {
  expect_pair("caesar", {{parameter::key, "3"}}, "Xyz, abc", "Abc, def");
  expect_pair("caesar", {{parameter::key, "-2600000000000000000000000001"}}, "abc", "zab");
  expect_pair("rot13", {}, "Hello", "Uryyb");
  expect_pair("rot18", {}, "North 51, 0489/: é", "Abegu 06, 5934/: é");
  expect_pair("rot47", {}, "! P~", "P !O");
  expect_pair("hex", {}, "Hi, é\xFF", "48692c20c3a9ff");
  expect_pair("atbash", {}, "Wizard", "Draziw");
  expect_pair("affine", {{parameter::key, "5,8"}}, "affine cipher", "ihhwvc swfrcp");
  expect_pair("vigenere", {{parameter::key, "LEMON"}}, "attack at dawn", "lxfopv ef rnhr");
  expect_pair("beaufort", {{parameter::key, "fort"}}, "defend", "ckmpsl");
}

TEST(Substitution, TakesAKeywordOrTheWholeAlphabet) {
  for (const char* key : {"zebras", "Zebra Zebras", "ZEBRASCDFGHIJKLMNOPQTUVWXY"})
    expect_pair("substitution", {{parameter::key, key}}, "Flee at once, é!", "Siaa zq lkba, é!");
  expect_pair("substitution", {{parameter::key, "3 "}, {parameter::alphabet, "123 a"}}, "123 aA",
              "3 12aA");
  expect_refusal("substitution", {{parameter::key, "zebra5"}},
                 "'5', which is outside the alphabet");
}

TEST(Autokey, GoesOnWithThePlaintext) {
  expect_pair("autokey", {{parameter::key, "QUEENLY"}}, "Attack at\ndawn", "Qnxepv yt\nwtwp");
  expect_pair("autokey", {{parameter::key, "b"}, {parameter::restart, "line"}}, "bc d\nbc",
              "cd f\ncd");
  expect_pair("autokey", {{parameter::key, "19"}, {parameter::alphabet, "[:digit:]"}}, "12-345",
              "21-468");
}

TEST(Railfence, Examples) {
  expect_pair("railfence", {{parameter::key, "3"}}, "WEAREDISCOVEREDRUNATONCE",
              "WECRUOERDSOEERNTNEAIVDAC");
  expect_pair("railfence", {{parameter::key, "3,1"}}, "abcdefg", "dacegbf");
  expect_pair("railfence", {{parameter::key, "2"}, {parameter::unit, "line"}}, "é b–", "éb –");
  expect_pair("railfence", {{parameter::key, "2"}, {parameter::move, "letters"}}, "Ab, cd!",
              "Ac, bd!");
}

TEST(Railfence, ReadsRailByRail) {
  const std::string all = "abcdefghijklmnopqrstuvwxyz";
  for (int rails = 2; rails < 12; ++rails) {
    for (int offset = 0; offset < 3 * rails; ++offset) {
      const int period = 2 * rails - 2;
      const auto rail = [&](char c) {
        const int step = (c - 'a' + offset) % period;
        return std::min(step, period - step);
      };
      for (std::size_t size = 1; size <= all.size(); ++size) {
        const std::string plain = all.substr(0, size);
        std::string read;
        for (int each = 0; each < rails; ++each)
          std::ranges::copy_if(plain, std::back_inserter(read),
                               [&](char c) { return rail(c) == each; });
        expect_pair("railfence", {{parameter::key, fmt::format("{},{}", rails, offset)}}, plain,
                    read);
      }
    }
  }
}

TEST(Railfence, AHugeKeyCostsNothing) {
  expect_pair("railfence", {{parameter::key, "2305843009213693952"}}, "abcde", "abcde");
  expect_pair("railfence", {{parameter::key, "2305843009213693952,2305843009213693949"}}, "abcde",
              "aebdc");
  expect_pair("railfence", {{parameter::key, "2,18446744073709551615"}}, "abcde", "bdace");
}

TEST(Railfence, Refusals) {
  for (const char* key : {"1", "0,1", "3,", "3,-1", "3,1,2", "three", "2305843009213693953"})
    expect_refusal("railfence", {{parameter::key, key}}, "RAILS must be from 2 to");
  expect_refusal("railfence", {{parameter::key, "3"}, {parameter::move, "words"}},
                 "letters or all");
  expect_refusal("railfence", {{parameter::key, "3"}, {parameter::unit, "page"}},
                 "--unit takes line");
}

TEST(Columnar, ReadsColumnsInTheKeysOrder) {
  for (const char* key : {"ZEBRAS", "ze bras", "6,3,2,4,1,5", "6 3 2 4 1 5", "632415"}) {
    expect_pair("columnar", {{parameter::key, key}}, "WEARE DISCO VERED FLEEA TONCE",
                "EVLNA CDTES EAROF ODEEC WIREE");
  }
  expect_pair("columnar", {{parameter::key, "bab"}, {parameter::move, "all"}}, "a cdé", " éadc");
  expect_pair("columnar", {{parameter::key, "ab"}, {parameter::alphabet, "badc"}}, "abcde",
              "bdace");
  expect_pair("columnar", {{parameter::key, "zebras"}}, "abc", "cba");
}

TEST(Columnar, AKeyWiderThanTheMessageUsesItsFirstColumns) {
  // This key reads 1,000 columns from right to left, so it reverses any shorter message.
  std::string key = "1000";
  for (int rank = 999; rank > 0; --rank) key += fmt::format(",{}", rank);
  for (const std::size_t size : {1, 61, 62, 63, 125, 126, 500, 501, 1000}) {
    std::string plain;
    while (plain.size() < size) plain += static_cast<char>('a' + plain.size() % 23);
    for (const char* cipher : {"columnar", "permutation"})
      expect_pair(cipher, {{parameter::key, key}}, plain,
                  std::string(plain.rbegin(), plain.rend()));
  }
}

TEST(Columnar, RefusesAKeyThatIsNotAPermutation) {
  expect_refusal("columnar", {{parameter::key, "1,2,2"}}, "from 1 to 3 once; 2 at position 3");
  expect_refusal("columnar", {{parameter::key, "0,1"}}, "0 at position 1");
  expect_refusal("columnar", {{parameter::key, "1,99999999999"}}, "from 1 to 2");
  for (const char* cipher : {"columnar", "permutation"})
    expect_refusal(cipher, {{parameter::key, "  "}}, "only spaces");
  expect_refusal("permutation", {{parameter::key, "3,x"}}, "column order such as 3,1,2");
}

TEST(Permutation, LeavesOutWhatTheLastRowLacks) {
  expect_pair("permutation", {{parameter::key, "3,1,2"}}, "abcd efgh", "bcae fdhg");
}

TEST(Playfair, FillsDoubledAndOddLetters) {
  const KeyOptions key{{parameter::key, "playfair example"}};
  expect_pair("playfair", key, "Hide the gold in the trexe stump",
              "Bmod zbx dnab ek udm uixmm ouvif");
  expect_one_way("playfair", key, Direction::encode, "Hide the gold in the tree stump",
                 "Bmod zbx dnab ek udm uixmm ouvif");
  // In the unkeyed square, IX encrypts to HY and XQ to VS.
  expect_one_way("playfair", {{parameter::key, "a"}}, Direction::encode, "J, i!", "HY, hy!");
  expect_one_way("playfair", {{parameter::key, "a"}}, Direction::encode, "xX", "vsVS");
  expect_bad("playfair", key, Direction::decode, "ab c", "3 letters, which is not a multiple of 2");
  expect_refusal("playfair", {{parameter::key, "k3y"}}, "'3'");
}

TEST(Playfair, TakesAWholeSquare) {
  const KeyOptions without_q{{parameter::key, "GARDENBCFHIJKLMOPSTUVWXYZ"}};
  expect_pair("playfair", without_q, "THEJAMISINTHEKITCHEN", "UFAMEJKOOIUFRMLOFNGH");
  // The filler after X is Z, and both lie in the last row, VWXYZ.
  expect_one_way("playfair", without_q, Direction::encode, "x", "yv");
  for (const Direction direction : {Direction::encode, Direction::decode})
    expect_bad("playfair", without_q, direction, "aQua", "'Q'; it is not in the key square");
}

TEST(Playfair, TakesDigitsInASquareOfSix) {
  // The rows are ABCDEF, GHIJKL, MNOPQR, STUVWX, YZ0123 and 456789.
  const KeyOptions key{{parameter::key, "abcdefghijklmnopqrstuvwxyz0123456789"}};
  expect_pair("playfair", key, "A9 JO-35", "F4 IP-Z9");
  expect_pair("playfair", key, "a9 f3", "f4 l9");
  expect_one_way("playfair", key, Direction::encode, "44", "9S9S");
}

TEST(Hill, MultipliesColumns) {
  for (const char* key : {"3,3,2,5", "3 3 2 5", "-23, 29, 2, 5", "ddcf"})
    expect_pair("hill", {{parameter::key, key}}, "H-el p", "H-ia t");
  expect_pair("hill", {{parameter::key, "GYB NQK URP"}}, "ACT cat", "POH fin");
  expect_one_way("hill", {{parameter::key, "1,0,0,0,1,0,0,0,1"}}, Direction::encode, "abcD.",
                 "abcDXX.");
  expect_bad("hill", {{parameter::key, "GYBNQKURP"}}, Direction::decode, "abcd",
             "not a multiple of 3");
  expect_refusal("hill", {{parameter::key, "2,4,6,8"}}, "no inverse");
  expect_refusal("hill", {{parameter::key, "1,0,0,13"}}, "no inverse");
  expect_refusal("hill", {{parameter::key, "1,2,3"}}, "4 or 9");
}

TEST(Polybius, WritesRowAndColumn) {
  expect_pair("polybius", {}, "CATZ", "13 11 44 55");
  expect_pair("polybius", {{parameter::key, "jazz"}}, "IAZB", "11 12 13 14");
  expect_one_way("polybius", {}, Direction::encode, "j, k!\n“–”", "24 25\n");
  expect_one_way("polybius", {}, Direction::decode, "1,3 1,1 44,55", "CATZ");
  expect_bad("polybius", {}, Direction::encode, "at 10", "'1'; digits need a key");
  for (const char* text : {"café", "caf\xE9", "ten€"})
    expect_bad("polybius", {}, Direction::encode, text, "character 4 ");
  expect_one_way("polybius", {}, Direction::decode, " 13114\t4", "CAT");
  expect_bad("polybius", {}, Direction::decode, "13 16", "character 5 of the message is '6'");
  expect_bad("polybius", {}, Direction::decode, "13 1", "odd number");
}

TEST(Polybius, TakesAWholeSquare) {
  const KeyOptions without_k{{parameter::key, "ABCDE FGHIJ LMNOP QRSTU VWXYZ"}};
  expect_pair("polybius", without_k, "LAMPJ", "31 11 32 35 25");
  expect_one_way("polybius", without_k, Direction::encode, "k", "13");
  expect_bad("polybius", {{parameter::key, "abcdefghijklmnopqrstuvwxy"}}, Direction::encode, "az",
             "character 2 of the message is 'z'");
  expect_pair("polybius", {{parameter::key, "abcdefghijklmnopqrstuvwxyz0123456789"}}, "J9",
              "24 66");
}

TEST(Morse, SeparatesLettersAndWords) {
  expect_pair("morse", {}, "SOS, 5 $", "... --- ... --..-- / ..... / ...-..-");
  expect_one_way("morse", {}, Direction::encode, " e \t t ", ". / -");
  expect_one_way("morse", {}, Direction::decode, "._ _.../.|-", "AB E T");
  expect_bad("morse", {}, Direction::encode, "é ß", "character 3 of the message is 'ß'");
  expect_bad("morse", {}, Direction::decode, "… ..--.", "'..--.', at character 3");
  expect_bad("morse", {}, Direction::decode, std::string(70, '.'), "not valid Morse");
  expect_bad("morse", {}, Direction::decode, "·x", "character 2 of the message is 'x'");
}

TEST(Morse, ReadsEachWayToMarkWords) {
  for (const char* text :
       {"--. ---   -. --- .--", "  --. ---  -. --- .--  ", "--. ---  /  -. --- .--",
        "--. --- // -. --- .--", "--./---//-./---/.--", "/--./---//-./---/.--//",
        "--.|---||-.|---|.--", "--./--- / -./---/.--", "--. / --- // -. / --- / .--",
        "--.   ---       -.   ---   .--", "--.  --- / -.  ---  .--"})
    expect_one_way("morse", {}, Direction::decode, text, "GO NOW");
  expect_pair("morse", {}, "I A", ".. / .-");
  expect_one_way("morse", {}, Direction::decode, "..   .-", "I A");
}

TEST(Morse, ReadsTypographicMarks) {
  for (const char* text : {"··· −−− ···", "••• ––– •••", "… ——— …", "...\u00A0--- …"})
    expect_one_way("morse", {}, Direction::decode, text, "SOS");
  expect_bad("morse", {}, Direction::decode, "… —- …", "a long dash may stand for two");
}

TEST(Morse, HasFiveAccentedLetters) {
  const std::string_view signs = "..-.. .-.- ---. ..-- --.--";
  expect_pair("morse", {}, "ÉÄÖÜÑ", signs);
  expect_one_way("morse", {}, Direction::encode, "e\u0301äöU\u0308ñ", signs);
}

TEST(Base64, TheExamplesOfItsStandard) {
  expect_pair("base64", {}, "\nf\nfo\nfoo\nfoob\nfooba\nfoobar",
              "\nZg==\nZm8=\nZm9v\nZm9vYg==\nZm9vYmE=\nZm9vYmFy");
  expect_pair("base64", {}, "\xFB\xFF", "+/8=");
}

TEST(Base64, ReadsLeniently) {
  expect_one_way("base64", {}, Direction::decode, "-_8\n Z m\t8\nZg==Zm8=", "\xFB\xFF\nfo\nffo");
  expect_bad("base64", {}, Direction::decode, "Zm9vY", "a group of one");
  for (const char* text : {"Zm8==", "Zm9v=", "Z="})
    expect_bad("base64", {}, Direction::decode, text, "padding may only follow");
  expect_bad("base64", {}, Direction::decode, "Zm!8", "character 3 of the message is '!'");
}

TEST(Hex, ReadsPrefixesAndSeparators) {
  for (const char* text : {"0x48,0x69,0x0a", "0x48, 0X69, 0xA,", "0x48690a", "0x480x690x0a",
                           R"(\x48\x69\x0a)", R"(\x48690a)", "48:69:0A", "48:69:a", "48-69-0a",
                           "48 69 a", "48690 a", "4 8 6 9 0 a", "4 86 90a", "4869 0a"})
    expect_one_way("hex", {}, Direction::decode, text, "Hi\n");
  for (const char* text :
       {"4865 6c6c  6f20 776f", "48656c6c 6f20 776f", "0x48656c6c, 0x6f, 0x20776f",
        "4865:6c6c:6f20:776f", "48: 65: 6c: 6c: 6f: 20: 77: 6f"})
    expect_one_way("hex", {}, Direction::decode, text, "Hello wo");
  expect_one_way("hex", {}, Direction::decode, "a 48 9", "\nH\t");
  expect_one_way("hex", {}, Direction::decode, "41414141-4242-4343-4444-454545454545",
                 "AAAABBCCDDEEEEEE");
}

TEST(Hex, RefusesWhatItCouldMisread) {
  for (const char* text : {"0x869 0x1", "48:692:1", "486"})
    expect_bad("hex", {}, Direction::decode, text, "odd number of digits");
  for (const char* text : {R"(\x48ab\x00)", R"(\x00\x48ab)", R"(ab\x48)"})
    expect_bad("hex", {}, Direction::decode, text, "every byte needs its own");
  for (const char* text : {"0x", "0x 48", "4x8", "40x8", R"(48 \69)", R"(48 \)"})
    expect_bad("hex", {}, Direction::decode, text, "a prefix must be 0x");
}

TEST(Hex, NeverTakesAnOffsetForData) {
  for (const char* text :
       {"0000000 6948 000a", "000000 48", "000010 48 69 0a", "00000000: 4869",
        "00000010: 4869 0a  Hi.", "00000000  48 69 0a  |Hi.|", "0010   48 69 0a", "0010 - 48 69",
        "0x0010:  4869 2100", "0x601040:\t0x48\t0x69", "000010 00216948 00216948",
        "7ffe1230  00216948 00216948", "00: 48 69", "000005 0a", "0010:4869 2100"})
    expect_bad("hex", {}, Direction::decode, text, "hex dump");
}

TEST(Ciphers, AUtf8CharacterTakesOnePosition) {
  expect_pair("vigenere", {{parameter::key, "abc"}, {parameter::advance, "all"}}, "aéa–a", "aéc–b");
  expect_pair("vigenere", {{parameter::key, "abc"}}, "aéa–a", "aéb–c");
}

TEST(Ciphers, Alphabets) {
  expect_pair("caesar", {{parameter::key, "1"}, {parameter::alphabet, "XyZ"}}, "xYz a", "yZx a");
  expect_pair("caesar", {{parameter::key, "1"}, {parameter::alphabet, "aAb"}}, "aAbB", "AbaB");
  expect_pair("vigenere", {{parameter::key, "12"}, {parameter::alphabet, "0123456789"}}, "09-9a0",
              "11-0a2");
}

TEST(Ciphers, RefusalsSayWhatIsValid) {
  expect_refusal("twist", {{parameter::key, "0"}}, "from 1 to 9223372036854775807");
  expect_refusal("twist", {{parameter::key, "9223372036854775808"}}, "from 1 to");
  expect_refusal("jayviru", {{parameter::key, "t1ger"}}, "letters a to z");
  expect_refusal("jayviru", {{parameter::key, "ab"}, {jayviru::kInverted, "3"}}, "0 to 2");
  expect_refusal("affine53", {{parameter::key, "53,1"}}, "no inverse");
  expect_refusal("affine53", {{affine53::kPairs, "a e a e"}}, "repeated");
  expect_refusal("affine53", {{affine53::kPairs, "a e a h"}}, "contradict");
  expect_refusal("affine53", {{affine53::kPairs, "a e b e"}}, "K = 0");
  expect_refusal("affine53", {{affine53::kPairs, "a e b !"}}, "'!'");
  expect_refusal("affine", {{parameter::key, "13,2"}}, "share no factor with 26");
  expect_refusal("affine", {{parameter::key, "5"}}, "two integers");
  expect_refusal("vigenere", {{parameter::key, ""}}, "empty");
  expect_refusal("vigenere", {{parameter::key, "k3y"}}, "'3'");
  expect_refusal("vigenere", {{parameter::key, "a"}, {parameter::advance, "words"}},
                 "letters or all");
  expect_refusal("caesar", {{parameter::key, "1"}, {parameter::alphabet, "abca"}}, "repeats 'a'");
  expect_refusal("caesar", {{parameter::key, "1"}, {parameter::alphabet, "a\t"}}, "printable");
  expect_refusal("caesar", {{parameter::key, "1"}, {parameter::restart, "line"}},
                 "it takes only --key, --alphabet");
  expect_refusal("rot13", {{parameter::key, "1"}}, "takes no --key");
}

TEST(Affine53, TrimmedPairsGiveAWarning) {
  EXPECT_THAT(affine53::cipher.key({{affine53::kPairs, "a b Z"}}, Direction::decode).warnings,
              testing::ElementsAre(testing::FieldsAre(&affine53::kPairs, HasSubstr("'a b Z  '"))));
  EXPECT_TRUE(
      affine53::cipher.key({{affine53::kPairs, "h n A z"}}, Direction::decode).warnings.empty());
}

TEST(TextMapper, FillsABadLine) {
  TextMapper mapper("cs.\nhello\n\ncs.");
  EXPECT_EQ(
      mapper.map(*find_cipher("twist").key({{parameter::key, "5"}}, Direction::decode).transform),
      "cat\n#####\n\ncat");
  EXPECT_FALSE(mapper.was_good());
}

TEST(Affine53, EveryKeyIsRecoveredAndTabled) {
  const auto decryptions = affine53::all_keys(Direction::decode);
  using affine53::kSymbols;
  for (int k = 1; k < 53; ++k) {
    for (int l = 0; l < 53; ++l) {
      const auto encrypt = [&](int p) { return kSymbols[(k * p + l) % 53]; };
      const int other = (l + k) % 53;
      const std::string line{kSymbols[l],     ' ', encrypt(l),    ' ',
                             kSymbols[other], ' ', encrypt(other)};
      const Affine key = affine53::solve(line).value_or(Affine{0, 0});
      ASSERT_EQ(std::pair(key.a, key.b), std::pair(k, l));
      Buffer text;
      for (int p = 0; p < 53; ++p) *text.extend(1) = encrypt(p);
      Message message{text.view(), affine53::index_of(key)};
      Buffer out;
      CipherState state;
      decryptions->apply({{&message, 1}, true, &best_kernels()}, state, out);
      ASSERT_EQ(out.view(), std::string(kSymbols) + '\n');
    }
  }
}

}  // namespace
}  // namespace untwist

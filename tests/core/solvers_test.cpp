// Tests the more expensive key searches, each with its cipher named explicitly.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/crack/cracker.hpp"
#include "core/language/built_in.hpp"
#include "tests/core/puzzles.hpp"

namespace untwist {
namespace {

Solution solved(std::string_view cipher, const KeyOptions& key, std::string_view plain,
                const SearchOptions& options = {}) {
  return Cracker(cipher, options, {&english()}).crack(encrypted(cipher, key, plain)).at(0);
}

/// `printed` is the key that the search should report, if that differs from the key in `key`.
void expect_solved(std::string_view cipher, KeyOptions key, std::string_view plain,
                   const std::string& printed = "", const SearchOptions& options = {}) {
  const Solution best = solved(cipher, key, plain, options);
  if (!printed.empty()) key[parameter::key] = printed;
  EXPECT_EQ(best.plaintext, plain);
  EXPECT_EQ(best.steps.back().cipher->in_order(best.steps.back().key->options),
            best.steps.back().cipher->in_order(key));
  EXPECT_FALSE(best.is_doubtful()) << best.warning.text;
}

TEST(Solvers, ASubstitutionComesAsItsShortestKeyword) {
  expect_solved("substitution", {{parameter::key, "zebrascdfghijk"}}, kStory, "zebras");
  expect_solved("substitution", {{parameter::key, "qwertyuiopasdfghjklzxcvbnm"}}, in_fives(kStory),
                "qwertyuiopasdfghjklzxcvbn");
}

TEST(Solvers, ASubstitutionReportsUncertainLetters) {
  const KeyOptions key{{parameter::key, "qwertyuiopasdfghjklzxcvbnm"}};
  const std::string plain =
      "the driver asked if anyone in the street could lend him a ladder, and the children said "
      "that the baker had one in his ";
  const Solution open = solved("substitution", key, plain + "zat");
  EXPECT_THAT(open.warning.text, testing::HasSubstr("uncertain"));
  EXPECT_TRUE(open.is_doubtful());
  EXPECT_EQ(solved("substitution", key, plain + "zat", {.cribs = {Crib("his zat")}}).plaintext,
            plain + "zat");
  EXPECT_TRUE(solved("substitution", key, "we leave at dawn").is_doubtful());
}

TEST(Solvers, ALetterThatOccursOnlyInAnIdentifierIsUncertain) {
  const std::string plain =
      replaced(replaced(kStory, "dozen", "few"), "quite", "very") + " UGF1c3dvcmY6zQ";
  const Solution best =
      solved("substitution", {{parameter::key, "qwertyuiopasdfghjklzxcvbnm"}}, plain);
  EXPECT_TRUE(best.is_doubtful());
  EXPECT_THAT(best.warning.text, testing::HasSubstr("'q' and 'z' are uncertain"));
}

TEST(Solvers, AWordBeatsLettersThatAreMerelyLikely) {
  const std::string plain =
      "The old mortician bought a jar of plum jam, but his neighbour thought that it was a joke.";
  EXPECT_EQ(
      solved("substitution", {{parameter::key, "qwertyuiopasdfghjklzxcvbnm"}}, plain).plaintext,
      plain);
}

TEST(Solvers, APolybiusSquareIsASubstitution) {
  const std::string plain = replaced(bare(kStory), "J", "I");
  expect_solved("polybius", {{parameter::key, "harbour"}}, plain);
}

TEST(Solvers, AnAutokeyMayStartAgainOnEachLine) {
  expect_solved("autokey", {{parameter::key, "queenly"}}, bare(kStory).substr(0, 80));
  expect_solved("autokey", {{parameter::key, "fort"}, {parameter::restart, "line"}}, kStory);
}

TEST(Solvers, AFenceMayHaveAnOffsetOrManyRails) {
  expect_solved("railfence", {{parameter::key, "4,3"}}, kStory);
  expect_solved("railfence",
                {{parameter::key, "31"}, {parameter::unit, "file"}, {parameter::move, "letters"}},
                in_fives(kStory));
}

TEST(Solvers, ColumnsComeWithTheirUnitAndWhatMoves) {
  expect_solved("columnar", {{parameter::key, "zebras"}, {parameter::unit, "file"}},
                in_fives(kStory), "6,3,2,4,1,5");
  expect_solved("columnar", {{parameter::key, "3,1,4,2"}, {parameter::move, "all"}}, kStory);
  const std::string paragraphs =
      in_fives(kStory.substr(0, 300)) + "\n\n" + in_fives(kStory.substr(300));
  expect_solved("columnar", {{parameter::key, "2,5,3,1,4"}, {parameter::unit, "paragraph"}},
                paragraphs);
}

TEST(Solvers, ColumnsMayBeTwentyOrInPlainOrderAnyNumber) {
  expect_solved("columnar",
                {{parameter::key, "9,2,20,14,5,11,17,1,7,19,3,13,16,8,10,4,18,6,15,12"}},
                bare(kStory));
  std::string plain_order = "1";
  for (int turn = 2; turn <= 57; ++turn) plain_order += "," + std::to_string(turn);
  expect_solved("columnar", {{parameter::key, std::string(57, 'a')}}, bare(kStory), plain_order);
}

TEST(Solvers, APermutationThatRepeatsComesOnce) {
  expect_solved("permutation", {{parameter::key, "3,1,2,6,4,5"}}, bare(kStory), "3,1,2");
}

TEST(Solvers, AKeyLengthReachesWiderKeys) {
  expect_solved(
      "permutation", {{parameter::key, "9,2,20,14,22,5,11,17,1,7,19,3,13,21,16,8,10,4,18,6,15,12"}},
      bare(kStory), "", {.min_key_length = 22, .max_key_length = 22, .fixes_key_length = true});
}

TEST(Solvers, AMatrixMayHaveTwoRowsOrThree) {
  expect_solved("hill", {{parameter::key, "3,3,2,5"}}, bare(kStory).substr(0, 100));
  expect_solved("hill", {{parameter::key, "gybnqkurp"}, {parameter::unit, "file"}},
                in_fives(bare(kStory).substr(0, 300)), "6,24,1,13,16,10,20,17,15");
}

TEST(Solvers, APlayfairSquareStartsAtItsKeyword) {
  std::string filled;
  for (const char c : replaced(bare(kStory), "J", "I"))
    filled.append(filled.size() % 2 == 1 && filled.back() == c ? "X" : "") += c;
  filled.resize(filled.size() / 2 * 2);
  expect_solved("playfair", {{parameter::key, "monarchy"}}, filled);
}

TEST(Solvers, APlayfairSquareMayLackAnotherLetterThanJ) {
  std::string filled;
  for (const char c : replaced(bare(kStory), "Q", ""))
    filled.append(filled.size() % 2 == 1 && filled.back() == c ? "X" : "") += c;
  filled.resize(filled.size() / 2 * 2);
  const Solution best = solved("playfair", {{parameter::key, "jumbleacdfghiknoprstvwxyz"}}, filled);
  EXPECT_EQ(best.plaintext, filled);
  EXPECT_FALSE(best.is_doubtful());
}

}  // namespace
}  // namespace untwist

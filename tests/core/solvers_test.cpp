// The slow searches, each when its cipher is named.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/search/cracker.hpp"
#include "tests/core/puzzles.hpp"

namespace untwist {
namespace {

Candidate solved(std::string_view cipher, const KeyOptions& key, std::string_view plain,
                 const SearchOptions& options = {}) {
  return Cracker(cipher, options, english())(encrypted(cipher, key, plain)).at(0);
}

/// `printed` is the key as it should be found, if that is not as it was given.
void expect_solved(std::string_view cipher, KeyOptions key, std::string_view plain,
                   const std::string& printed = "", const SearchOptions& options = {}) {
  const Candidate best = solved(cipher, key, plain, options);
  if (!printed.empty()) key.key = printed;
  EXPECT_EQ(best.plaintext, plain);
  EXPECT_EQ(best.key->spelling.listed(), key.listed());
  EXPECT_FALSE(best.is_doubtful()) << best.doubt.cause;
}

TEST(Solvers, ASubstitutionComesAsItsShortestKeyword) {
  expect_solved("substitution", {.key = "zebrascdfghijk"}, kStory, "zebras");
  expect_solved("substitution", {.key = "qwertyuiopasdfghjklzxcvbnm"}, in_fives(kStory),
                "qwertyuiopasdfghjklzxcvbn");
}

TEST(Solvers, ASubstitutionTellsWhatTheTextDoesNotSettle) {
  const KeyOptions key{.key = "qwertyuiopasdfghjklzxcvbnm"};
  const std::string plain =
      "the driver asked if anyone in the street could lend him a ladder, and the children said "
      "that the baker had one in his ";
  const Candidate open = solved("substitution", key, plain + "zat");
  EXPECT_THAT(open.unsettled, testing::HasSubstr("does not settle"));
  EXPECT_LT(open.confidence, solved("substitution", key, kStory).confidence - 0.05);
  EXPECT_EQ(solved("substitution", key, plain + "zat", {.crib = "his zat"}).plaintext,
            plain + "zat");
  EXPECT_TRUE(solved("substitution", key, "we leave at dawn").is_doubtful());
}

TEST(Solvers, APolybiusSquareIsASubstitution) {
  const std::string plain = replaced(bare(kStory), "J", "I");
  expect_solved("polybius", {.key = "harbour"}, plain, "harbou");
}

}  // namespace
}  // namespace untwist

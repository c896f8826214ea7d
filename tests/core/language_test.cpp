// Tests the parts of the language model that go beyond quadgrams.

#include <gtest/gtest.h>

#include "core/crack/crib.hpp"
#include "core/language/built_in.hpp"
#include "core/language/costs.hpp"
#include "core/language/edges.hpp"
#include "core/language/score.hpp"
#include "core/language/training.hpp"
#include "tests/core/puzzles.hpp"

namespace untwist {
namespace {

template <typename Speller>
int cost_of_last(const LanguageModel& model, std::string_view letters) {
  Speller speller(model, model.unspaced());
  int cost = 0;
  for (const char c : letters) cost = speller.add(c - 'a');
  return cost;
}

TEST(LongGrams, KnowWhatQuadgramsCannot) {
  Training training;
  for (int i = 0; i < 100; ++i) training.add("axyzb cxyzd maeiou p naeiou q");
  const std::string tables = training.tables();
  const LanguageModel model(Alphabet::latin(), tables);
  // After "xyz", two letters are equally likely. The letter before "xyz" determines which follows.
  EXPECT_NEAR(in_bits(cost_of_last<Context>(model, "daxyzb")), 1, 0.2);
  EXPECT_NEAR(in_bits(cost_of_last<LongContext>(model, "bcxyzd")), 0, 0.2);
  EXPECT_GT(cost_of_last<LongContext>(model, "bcxyzb"), cost_of_last<Context>(model, "bcxyzb"));
  // After "aeiou", even five letters of context do not determine the next letter.
  EXPECT_NEAR(in_bits(cost_of_last<LongContext>(model, "maeioup")), 1, 0.2);
}

TEST(LongGrams, MayBeLeftOutOfAModel) {
  Training training;
  training.add(kStory + kStory);
  const std::string quadgrams = training.tables().substr(0, 2UL * 28 * 28 * 28 * 28);
  const LanguageModel model(Alphabet::latin(), quadgrams);
  EXPECT_EQ(cost_of_last<LongContext>(model, "thedriver"),
            cost_of_last<Context>(model, "thedriver"));
}

TEST(LongGrams, ScoreUnseenProseInFewerBits) {
  for (const std::string& text : {kStory, bare(kStory)})
    EXPECT_LT(score_text(english(), text, Depth::long_grams).bits + 50,
              score_text(english(), text).bits);
}

TEST(Letters, AreReadWithTheirAccentsOrWithout) {
  const LanguageModel& model = english();
  EXPECT_EQ(model.letters_in("Ça, e\u0301tœ\xC3 да ß"), model.letters_in("caetos"));
  const Score plain = score_text(model, "a naive cafe owner");
  for (const char* text : {"a naïve café owner", "a nai\u0308ve cafe\u0301 owner"}) {
    const Score accented = score_text(model, text);
    EXPECT_EQ(accented.words.size(), 4U);
    EXPECT_NEAR(accented.saved(), plain.saved(), 0.01);
  }
  // If the alphabet contains the accented letter, it stays distinct from its base letter.
  EXPECT_EQ(letter_at(Alphabet("ий"), "и\u0306\u0301", 0).index, 1);
  EXPECT_EQ(letter_at(Alphabet("ий"), "и\u0306\u0301", 0).size, 6U);
}

TEST(Repeats, GoByCharacters) {
  const std::string text = "мама раму, рамы";
  const std::vector<std::uint8_t> is_new = Repeats(text).is_new;
  std::string repeated;
  for (std::size_t at = 0; at < text.size(); ++at) repeated.append(1 - is_new[at], text[at]);
  EXPECT_EQ(repeated, "м");
}

TEST(Cribs, MatchAnyCaseAndAccent) {
  EXPECT_EQ(Crib("ЁЖ и").find("уж, ёжИк"), "ёжИ");
  EXPECT_EQ(Crib("ΟΔΟΣ").find("η οδος"), "οδος");
  EXPECT_EQ(Crib("posé là").find("il pose\u0301 la"), "pose\u0301 la");
  EXPECT_EQ(Crib("мои\u0306").find("это мой дом"), "мой");
  EXPECT_FALSE(Crib("ёжик").find("ёжи"));
}

TEST(Edges, FavourWholeWords) {
  const double whole = edge_bits(english(), "WHENTHELORRYSTOPPED");
  EXPECT_LT(whole + 2, edge_bits(english(), "NTHELORRYSTOPPEDWHE"));
  EXPECT_LT(whole + 2, edge_bits(english(), "DWHENTHELORRYSTOPPE"));
  EXPECT_EQ(edge_bits(english(), "THE"), 0);
}

TEST(Repeats, AreSeenAcrossTheGapsOfGroups) {
  const std::string groups =
      in_fives("abcdefghijklmnopqrstuvwxyz acegikmoqsuwybdfhjlnprtvxz defghi");
  const std::vector<std::uint8_t> is_new = Repeats(groups).is_new;
  std::string repeated;
  for (std::size_t at = 0; at < groups.size(); ++at) repeated.append(1 - is_new[at], groups[at]);
  EXPECT_EQ(repeated, "GHI");
}

}  // namespace
}  // namespace untwist

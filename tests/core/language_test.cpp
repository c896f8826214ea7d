// Tests the scorer, and the parts of the language model that go beyond quadgrams.

#include <gtest/gtest.h>

#include "core/crack/crib.hpp"
#include "core/language/built_in.hpp"
#include "core/language/costs.hpp"
#include "core/language/numbers.hpp"
#include "core/language/repeats.hpp"
#include "core/language/score.hpp"
#include "core/language/training/training.hpp"
#include "tests/core/puzzles.hpp"

namespace untwist {
namespace {

template <typename SymbolScorer>
int cost_of_last(const LanguageModel& model, std::string_view letters) {
  SymbolScorer symbol_scorer(model, model.unspaced());
  int cost = 0;
  for (const char c : letters) cost = symbol_scorer.add(c - 'a');
  return cost;
}

TEST(LongGrams, KnowWhatQuadgramsCannot) {
  Training training;
  for (int i = 0; i < 100; ++i) training.add("axyzb cxyzd maeiou p naeiou q");
  const std::string tables = training.tables();
  const LanguageModel model(Alphabet::latin(), tables);
  // After "xyz", two letters are equally likely. The letter before "xyz" determines which follows.
  EXPECT_NEAR(in_bits(cost_of_last<QuadgramScorer>(model, "daxyzb")), 1, 0.2);
  EXPECT_NEAR(in_bits(cost_of_last<LongGramScorer>(model, "bcxyzd")), 0, 0.2);
  EXPECT_GT(cost_of_last<LongGramScorer>(model, "bcxyzb"),
            cost_of_last<QuadgramScorer>(model, "bcxyzb"));
  // After "aeiou", even five letters of context do not determine the next letter.
  EXPECT_NEAR(in_bits(cost_of_last<LongGramScorer>(model, "maeioup")), 1, 0.2);
}

TEST(LongGrams, MayBeLeftOutOfAModel) {
  Training training;
  training.add(kStory + kStory);
  const std::string quadgrams = training.tables().substr(0, 2UL * 28 * 28 * 28 * 28);
  const LanguageModel model(Alphabet::latin(), quadgrams);
  EXPECT_EQ(cost_of_last<LongGramScorer>(model, "thedriver"),
            cost_of_last<QuadgramScorer>(model, "thedriver"));
}

TEST(LongGrams, ScoreUnseenProseInFewerBits) {
  for (const std::string& text : {kStory, bare(kStory)})
    EXPECT_LT(score_text(english(), text, Depth::exact).bits + 50,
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

TEST(Cribs, MatchAnyCaseAndAccent) {
  EXPECT_EQ(Crib("ЁЖ и").find("уж, ёжИк"), "ёжИ");
  EXPECT_EQ(Crib("ΟΔΟΣ").find("η οδος"), "οδος");
  EXPECT_EQ(Crib("posé là").find("il pose\u0301 la"), "pose\u0301 la");
  EXPECT_EQ(Crib("мои\u0306").find("это мой дом"), "мой");
  EXPECT_FALSE(Crib("ёжик").find("ёжи"));
}

double exact_bits(std::string_view text) { return score_text(english(), text, Depth::exact).bits; }

TEST(Score, PrefersAWordToANonWord) {
  EXPECT_LT(exact_bits("she flung it down") + 6, exact_bits("she plung it down"));
  EXPECT_LT(exact_bits("she flung it down") + 6, exact_bits("she flung it cown"));
}

TEST(Score, PrefersAWordThatSuitsTheOneBefore) {
  EXPECT_LT(exact_bits("the open sea") + 3, exact_bits("the open tea"));
  EXPECT_LT(exact_bits("afternoon tea") + 1, exact_bits("afternoon sea"));
}

TEST(Score, PrefersAWordWhoseClassSuitsItsNeighbours) {
  EXPECT_LT(exact_bits("the rusty bolts were") + 2, exact_bits("the rusty bolts here"));
}

TEST(Score, KnowsHowNamesAreSpelled) {
  EXPECT_LT(exact_bits("we met Mr. Brandwick") + 3, exact_bits("we met Mr. Brandwicg"));
  EXPECT_LT(exact_bits("she lived in Pentonville") + 3, exact_bits("she lived in Fentonville"));
}

TEST(Score, PrefersATextThatStartsWithAWholeWord) {
  EXPECT_LT(exact_bits("WHENTHELORRYSTOPPED") + 4, exact_bits("NTHELORRYSTOPPEDWHE"));
  EXPECT_LT(exact_bits("WHENTHELORRYSTOPPED") + 4, exact_bits("DWHENTHELORRYSTOPPE"));
}

TEST(Score, LetsTheLastWordBeCutOff) {
  EXPECT_LT(exact_bits("shesaidthatshebeliev"), exact_bits("shesaidthatshebelief"));
}

TEST(Score, PricesDigitsPunctuationAndCase) {
  EXPECT_LT(exact_bits("sent 2031-05-10") + 6, exact_bits("sent 7586-50-65"));
  EXPECT_LT(exact_bits("from 10.0.4.1") + 6, exact_bits("from 65.5.999.6"));
  EXPECT_LT(exact_bits("yes, we can") + 6, exact_bits("yes/ we can"));
  EXPECT_LT(exact_bits("the old mill") + 4, exact_bits("the oLd mill"));
}

TEST(Score, CountsRepeatedTextOnce) {
  const std::string twice = kStory + '\n' + kStory;
  EXPECT_NEAR(score_text(english(), twice).saved(), score_text(english(), kStory).saved(), 20);
}

/// Returns the cost of each character of `text` if all of it is one identifier.
std::optional<double> identifier_bits_each(std::string_view text) {
  const std::optional<Identifier> found = identifier_at(text);
  return found && found->size == text.size() ? std::optional(found->bits_each) : std::nullopt;
}

TEST(Identifiers, AreToldFromWords) {
  for (const char* run : {"c2ce6f44", "0x7FE0", "00a1"})
    EXPECT_EQ(identifier_bits_each(run), 4) << run;
  EXPECT_EQ(identifier_bits_each("x9q2z7"), std::log2(36));
  EXPECT_EQ(identifier_bits_each("LZmGp6mZaMrA"), std::log2(62));
  EXPECT_EQ(identifier_bits_each("MZXWQ6YTBOIGQZLM4NRX"), std::log2(36));
  EXPECT_EQ(identifier_bits_each("q7TzkW+p0aXrb/9LmEe2hVw"), 6);
  EXPECT_FALSE(identifier_bits_each("Th1s_1s_4_Fl4g_w1th_L33t"));
  for (const char* run : {"decade", "2024", "eth0", "sha256sum", "getUserNameById"})
    EXPECT_EQ(identifier_bits_each(run), std::nullopt) << run;
}

TEST(Repeats, EndSequencesThatHaveOccurredBefore) {
  const std::vector<std::uint8_t> expected{1, 1, 1, 1, 1, 1, 1, 0, 0, 1};
  EXPECT_EQ(first_occurrences(std::string_view("abcdeabcdx"), 3), expected);
}

}  // namespace
}  // namespace untwist

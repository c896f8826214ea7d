// Tests the model file format. tests/models/ has one file for each format version. These files must
// never be regenerated.

#include "core/language/model_file.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <iterator>

#include "core/error.hpp"
#include "core/language/costs.hpp"
#include "core/language/training/training.hpp"

namespace untwist {
namespace {

std::string bytes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void expect_refused(std::string_view file, const char* cause) {
  EXPECT_THAT([&] { checked_model(file, {}); },
              testing::ThrowsMessage<Failure>(testing::HasSubstr(cause)));
}

template <typename SymbolScorer>
double bits_of_last(const LanguageModel& model, const Quadgrams& table, std::string_view text) {
  SymbolScorer symbol_scorer(model, table);
  int cost = 0;
  for (std::size_t at = 0; at < text.size(); at += model.letter_at(text, at).size)
    cost = symbol_scorer.add(table.symbol(model.letter_at(text, at)));
  return in_bits(cost);
}

// The model was trained on 200 lines of "abcdñ ebcda", so two letters are equally likely after
// "bcd".
TEST(ModelFile, Version1OpensWhole) {
  const std::string file = bytes_of("tests/models/version-1.model");
  const LanguageModel model = checked_model(file, {});
  EXPECT_EQ(model.letters().spelling(), "abcdeñ");
  EXPECT_TRUE(model.words().empty());
  EXPECT_NEAR(bits_of_last<QuadgramScorer>(model, model.spaced(), "dñ e"), 0, 0.1);
  EXPECT_NEAR(bits_of_last<QuadgramScorer>(model, model.unspaced(), "cdñe"), 0, 0.1);
  EXPECT_GT(bits_of_last<QuadgramScorer>(model, model.spaced(), "cdñe"), 8);
  EXPECT_NEAR(bits_of_last<QuadgramScorer>(model, model.spaced(), " ebcda"), 1, 0.1);
  EXPECT_NEAR(bits_of_last<QuadgramScorer>(model, model.unspaced(), "ñebcda"), 1, 0.1);
  EXPECT_NEAR(bits_of_last<LongGramScorer>(model, model.unspaced(), "ñebcda"), 0, 0.1);
  EXPECT_NEAR(bits_of_last<LongGramScorer>(model, model.spaced(), " ebcda"), 0, 0.1);
}

// The model was trained on the same text, with a word list of "bead" and "Dace". A word counts once
// for each word that it follows, and at the start. The counts are thus 2, 1 and two eighths.
TEST(ModelFile, Version2OpensWhole) {
  const std::string file = bytes_of("tests/models/version-2.model");
  const LanguageModel model = checked_model(file, {});
  const auto hash_of = [&](std::string_view word) {
    return Lexicon::hash_of(model.letters_in(word));
  };
  const Lexicon& words = model.words();
  EXPECT_NEAR(in_bits(words.cost(hash_of("Bead"))), std::log2(3.25 * 8), 0.1);
  EXPECT_LT(words.cost(hash_of("abcd")), 0);
  EXPECT_NEAR(in_bits(words.cost_after(hash_of("abcdñ"), hash_of("ebcda"), 100)), 0, 0.1);
  const WordClasses& classes = model.word_classes();
  ASSERT_EQ(classes.count(), 3U);
  const std::size_t first = classes.class_of(words, hash_of("abcdñ"));
  const std::size_t second = classes.class_of(words, hash_of("ebcda"));
  EXPECT_EQ(first + second, 3U);
  EXPECT_EQ(classes.class_of(words, hash_of("bead")), 0U);
  // There are two distinct pairs, so chance would give this one a count of a half, and not 1.
  EXPECT_NEAR(in_bits(classes.correction(first, second)), std::log2(2.5 / 3), 0.1);
  ASSERT_TRUE(model.names());
  EXPECT_LT(bits_of_last<QuadgramScorer>(model, *model.names(), " dac") + 1,
            bits_of_last<QuadgramScorer>(model, *model.names(), " bea"));
  EXPECT_NEAR(bits_of_last<QuadgramScorer>(model, model.spaced(), " ebcda"), 1, 0.1);
  EXPECT_NEAR(bits_of_last<LongGramScorer>(model, model.unspaced(), "ñebcda"), 0, 0.1);
}

TEST(ModelFile, AnyDamageIsRefused) {
  const std::string file = bytes_of("tests/models/version-1.model");
  for (std::size_t at = 0; at < file.size(); at += at < 40 ? 1 : 37) {
    std::string changed = file;
    changed[at] ^= 4;
    EXPECT_THROW(checked_model(changed, {}), Failure) << at;
    EXPECT_THROW(checked_model(file.substr(0, at), {}), Failure) << at;
  }
  expect_refused(file + '\n', "checksum");
  expect_refused("abcdñ ebcda\n", "not a language model");
  expect_refused("untwist-model 3\n", "version 3");
  expect_refused("untwist-model 0\n", "format version is invalid");
}

TEST(ModelFile, ARightChecksumIsNotEnough) {
  const Alphabet two("ab");
  EXPECT_NO_THROW(checked_model(model_file(two, {}, std::string(512, 'x')), {}));
  expect_refused(model_file(two, {.names = "x"}, std::string(512, 'x')), "do not fit");
  expect_refused(model_file(two, {}, std::string(510, 'x')), "do not fit");
  expect_refused(model_file(two, {}, std::string(513, 'x')), "do not fit");
  expect_refused(model_file(Alphabet("a"), {}, std::string(162, 'x')), "2 to 64");
}

TEST(ModelFile, DoesNotDependOnHowTheTextCame) {
  Training whole(Alphabet("abc"));
  Training in_lines(Alphabet("abc"));
  whole.add("abc cab\nbac\n\nabc cab\nbac\n");
  for (const char* line : {"abc cab\n", "bac\n", "\n", "abc cab\n", "bac\n"}) in_lines.add(line);
  EXPECT_TRUE(whole.file() == in_lines.file());
  EXPECT_EQ(whole.tables(0).size(), 2U * 5 * 5 * 5 * 5);
  EXPECT_EQ(whole.tables(7).size(), 2U * 5 * 5 * 5 * 5 + 6);
}

}  // namespace
}  // namespace untwist

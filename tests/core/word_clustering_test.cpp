#include "core/language/training/word_clustering.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>
#include <vector>

#include "core/language/costs.hpp"
#include "core/language/word_classes.hpp"

namespace untwist {
namespace {

using Hash = Lexicon::Hash;

/// Returns sentences of three random words, which are in the tens, the twenties and the thirties.
std::vector<Hash> sentences() {
  std::mt19937 random(1);
  std::vector<Hash> text(3000);
  for (std::size_t i = 0; i < text.size(); ++i) text[i] = 10 * (1 + i % 3) + random() % 5;
  return text;
}

TEST(WordClustering, GroupsTheWordsThatShareTheirContexts) {
  const Clustering clustering = cluster_words(sentences(), WordClasses::table_size(4));
  std::map<Hash, std::size_t> classes(clustering.classes.begin(), clustering.classes.end());
  ASSERT_EQ(classes.size(), 15U);
  for (const auto& [word, own] : classes) {
    for (const auto& [other, others] : classes)
      EXPECT_EQ(own == others, word / 10 == other / 10) << word << ' ' << other;
  }
  // Of the 75 distinct pairs, 25 go from the first class to the second, and none the other way.
  // Chance would give a ninth of them to each, and both counts are padded by 2.
  const WordClasses table(clustering.table);
  EXPECT_NEAR(in_bits(table.correction(classes[10], classes[20])), std::log2(10.33 / 27), 0.1);
  EXPECT_NEAR(in_bits(table.correction(classes[20], classes[10])), std::log2(10.33 / 2), 0.1);
  // One class determines the next, so the class before it adds nothing.
  EXPECT_EQ(table.correction(classes[10], classes[20], classes[30]), 0);
}

TEST(WordClustering, LeavesOutRareWordsAndKeepsToItsSize) {
  std::vector<Hash> text = sentences();
  text[100] = text[200] = 99;
  const Clustering clustering = cluster_words(text, WordClasses::table_size(4) - 1);
  EXPECT_EQ(clustering.classes.size(), 15U);
  EXPECT_EQ(WordClasses(clustering.table).count(), 3U);
  EXPECT_EQ(cluster_words(text, 0).table, "");
  EXPECT_EQ(cluster_words({}, 1000).table, "");
}

}  // namespace
}  // namespace untwist

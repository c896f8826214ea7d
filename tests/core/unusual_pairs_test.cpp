#include "core/crack/unusual_pairs.hpp"

#include <gtest/gtest.h>

#include <string>

#include "core/language/built_in.hpp"

namespace untwist {
namespace {

std::string repeated(std::string_view line) {
  std::string text;
  while (text.size() < 4000) text += line;
  return text;
}

/// Returns the share of the adjacent characters in `text` that are a pair of `filter`.
double share_in(const PairFilter& filter, std::string_view text) {
  double count = 0;
  for (std::size_t at = 1; at < text.size(); ++at)
    count += filter.contains(text[at - 1], text[at]) ? 1 : 0;
  return count / static_cast<double>(text.size() - 1);
}

TEST(UnusualPairs, OfAShortTextAreThoseThatAreRareInItsLanguage) {
  const PairFilter filter = unusual_pairs("A short note is all that we have.", english()).filter;
  EXPECT_EQ(share_in(filter, "the other men were standing around in the garden"), 0);
  EXPECT_GT(share_in(filter, "qzxjvkwfbpgmjqvxzkfwjhqcgxvbzmk"), 0.5);
}

TEST(UnusualPairs, OmitThoseThatRecurInTheText) {
  const std::string line = "qzxjvkwfb: the job has ended\n";
  EXPECT_EQ(share_in(unusual_pairs(repeated(line), english()).filter, line), 0);
}

TEST(UnusualPairs, OfOneTemplateIncludeCommonPairsThatItLacks) {
  const PairFilter filter = unusual_pairs(repeated("10:15 disk full\n"), english()).filter;
  EXPECT_GT(share_in(filter, "theothermenwerearoundthere"), 0.5);
}

}  // namespace
}  // namespace untwist

#include "core/crack/screening/unusual_pairs.hpp"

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

const std::string kGardenLine =
    "the other men were standing around in the garden when the letter came from her father\n";

TEST(UnusualPairs, AreCommonOnlyInGarbledText) {
  const PairFilter filter = unusual_pairs(repeated(kGardenLine), english());
  EXPECT_EQ(share_in(filter, kGardenLine), 0);
  EXPECT_GT(share_in(filter, "aol vaoly tlu dlyl zahukpun hyvbuk pu aol nhyklu"), 0.3);
  EXPECT_GT(share_in(filter, std::string(kGardenLine.rbegin(), kGardenLine.rend())), 0.3);
  EXPECT_GT(share_in(filter, "746865206f74686572206d656e"), 0.3);
}

TEST(UnusualPairs, OmitThoseThatRecurInTheText) {
  const std::string line = "qzxjvkwfb: job 17 has ended\n";
  EXPECT_EQ(share_in(unusual_pairs(repeated(line), english()), line), 0);
}

}  // namespace
}  // namespace untwist

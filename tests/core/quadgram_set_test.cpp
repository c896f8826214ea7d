#include "core/crack/screening/quadgram_set.hpp"

#include <gmock/gmock.h>

#include <string>

namespace untwist {
namespace {

TEST(QuadgramSet, FindsAGarbledStretchButNotAName) {
  const std::string line = "the other men were standing around in the garden when the letter came ";
  const QuadgramSet known(line + line, 1);
  const auto find_in = [&](const std::string& middle) {
    return known.find_unknown(line + middle + line, 30, 30 + 127);
  };
  EXPECT_EQ(find_in(""), std::nullopt);
  EXPECT_EQ(find_in("THE OTHER MEN WERE STANDING "), std::nullopt);
  EXPECT_EQ(find_in("Zbigniew "), std::nullopt);
  const std::string garbled = "aol vaoly tlu dlyl zahukpun hyvbuk ";
  EXPECT_THAT(find_in(garbled),
              testing::Optional(testing::AllOf(testing::Ge(line.size()),
                                               testing::Lt(line.size() + garbled.size()))));
}

}  // namespace
}  // namespace untwist

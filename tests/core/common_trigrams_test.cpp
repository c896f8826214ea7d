#include "core/crack/screening/common_trigrams.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>
#include <string>

namespace untwist {
namespace {

bool has_trigram(const TrigramSet& set, std::string_view line) {
  for (; line.size() >= 3; line.remove_prefix(1)) {
    if (set.contains(line)) return true;
  }
  return false;
}

std::string upload_log(int lines) {
  std::string log;
  for (int i = 0; i < lines; ++i)
    log += fmt::format("Jan {} {} {:x}\n", i % 28, i % 2 == 0 ? "upload" : "cached", i * 7919);
  return log;
}

TEST(CommonTrigrams, AreInTheLinesOfALogUnlessTheyAreGarbled) {
  const TrigramSet set = common_trigrams(upload_log(1001)).value_or(TrigramSet());
  EXPECT_TRUE(has_trigram(set, "Jan 5 upload 1ef"));
  EXPECT_TRUE(has_trigram(set, "Feb 5 upload 1ef"));
  EXPECT_TRUE(has_trigram(set, "Feb 5 cached 1ef"));
  EXPECT_FALSE(has_trigram(set, "Kbo 5 vqmpbe 1fg"));
  EXPECT_FALSE(has_trigram(set, "fe1 daolpu 5 naJ"));
}

TEST(CommonTrigrams, NeedManyLinesThatHaveSomethingInCommon) {
  EXPECT_FALSE(common_trigrams(upload_log(100)));
  std::string letters;
  for (std::minstd_rand random(1); letters.size() < 50'000;)
    letters += letters.size() % 50 == 49 ? '\n' : static_cast<char>('a' + random() % 26);
  EXPECT_FALSE(common_trigrams(letters));
}

}  // namespace
}  // namespace untwist

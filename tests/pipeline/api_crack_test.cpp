// Tests key search through the public API.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <untwist/untwist.hpp>

namespace untwist {
namespace {

using List = std::vector<std::string_view>;

constexpr std::string_view kOrders =
    "We leave at dawn, so bring the maps and enough water for three days.";

TEST(Api, Crack) {
  const Cracked found = crack("Wkh wudlq lv odwh djdlq", {"auto"});
  EXPECT_THAT(found, testing::FieldsAre("The train is late again", "caesar", "3", testing::Gt(0.9),
                                        false, "en", testing::SizeIs(1), testing::IsEmpty(),
                                        testing::ElementsAre(RecipeStep{"caesar", "3"})));
  EXPECT_THROW(crack("a", {"enigma"}), Error);
  EXPECT_THROW(crack("a", {.cipher = "auto", .effort = 0}), Error);
}

TEST(Api, TheStepsOfACrackDecodeAgain) {
  std::string text = "10:00," + encode(encode(kOrders, {"vigenere", "lemon"}), {"base64"}) + "\r\n";
  const Cracked found = crack(text, {.cipher = "auto", .csv_field = "2"});
  EXPECT_EQ(found.text, "10:00,\"" + std::string(kOrders) + "\"\r\n");
  EXPECT_EQ(found.key, "lemon");
  EXPECT_EQ(found.steps.size(), 2);
  for (const Options& step : found.steps) text = decode(text, step);
  EXPECT_EQ(text, found.text);
}

TEST(Api, CrackFindsAKeyForEachText) {
  const std::string twisted = encode("we_leave_at_dawn_with_the_maps.", {"twist", "3"});
  const auto found = crack_each(List{"Gur genva vf yngr ntnva", "xq zj", "", twisted}, {"auto"});
  ASSERT_EQ(found.size(), 4);
  EXPECT_EQ(found[0].cipher, "rot13");
  EXPECT_EQ(found[0].key, std::nullopt);
  EXPECT_TRUE(found[1].doubtful);
  EXPECT_LT(found[1].confidence, 0.5);
  EXPECT_THAT(found[1].diagnostics.at(0).message, testing::StartsWith("doubtful"));
  EXPECT_TRUE(found[2].doubtful);
  EXPECT_EQ(found[3].text, "we_leave_at_dawn_with_the_maps.");
  EXPECT_EQ(found[3].key, "3");
}

TEST(Api, CrackPerLine) {
  const Options options{.cipher = "auto", .per_line = true};
  const auto found =
      crack_each(List{"Wkh wudlq lv odwh\r\n", "The bus is early", "xq zj", "\n"}, options);
  EXPECT_THAT(found.at(0),
              testing::FieldsAre("The train is late\r\n", "caesar", "3", testing::Gt(0.5), false,
                                 "en", testing::SizeIs(1), testing::IsEmpty(),
                                 testing::ElementsAre(RecipeStep{"caesar", "3"})));
  EXPECT_EQ(found.at(1).text, "The bus is early");
  EXPECT_FALSE(found.at(1).doubtful);
  EXPECT_TRUE(found.at(2).doubtful);
  EXPECT_EQ(found.at(3).cipher, "");
  EXPECT_THROW(crack("a\nb", options), Error);
}

TEST(Api, CrackSaysWhyATextWithoutAMessageIsDoubtful) {
  const auto says_so =
      testing::ElementsAre(testing::FieldsAre("", 0, testing::HasSubstr("no message to crack"), 1));
  EXPECT_THAT(crack("", {"auto"}).diagnostics, says_so);
  EXPECT_THAT(crack("  ", {.cipher = "auto", .per_line = true}).diagnostics, says_so);
  EXPECT_THAT(crack("title\n", {.cipher = "auto", .header = 1}).diagnostics, says_so);
}

TEST(Api, AllCribsMustOccur) {
  EXPECT_EQ(crack("Ifmmp", {.cipher = "caesar", .crib = "gd", .cribs = {"kn"}}).text, "Gdkkn");
  EXPECT_EQ(crack("Ifmmp", {.cipher = "caesar", .cribs = {"gd", "llo"}}).cipher, "");
}

TEST(Api, ACribThatNoKeyGivesLeavesTheText) {
  const Cracked found = crack("Wkh wudlq", {.cipher = "caesar", .crib = "zebra"});
  EXPECT_EQ(found.text, "Wkh wudlq");
  EXPECT_EQ(found.cipher, "");
  EXPECT_TRUE(found.doubtful);
}

}  // namespace
}  // namespace untwist

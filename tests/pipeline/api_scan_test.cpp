// Tests `scan` through the public API.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <untwist/untwist.hpp>

namespace untwist {
namespace {

TEST(Api, ScanGivesEachFindWithItsPlace) {
  using testing::ElementsAre;
  using testing::FieldsAre;
  EXPECT_THAT(scan("ok\r\ncmd=Zmlyc3QgbGluZQpzZWNvbmQ= x"),
              ElementsAre(FieldsAre("", 2, 5, 24, ElementsAre(RecipeStep{"base64"}),
                                    "first line\nsecond")));
  const std::vector<std::string_view> texts{"nothing", "a sdvvzrug"};
  EXPECT_THAT(scan_each(texts, {.find = {"password"}}),
              ElementsAre(ElementsAre(),
                          ElementsAre(FieldsAre("", 1, 3, 8, ElementsAre(RecipeStep{"caesar", "3"}),
                                                "password"))));
  EXPECT_EQ(replace_finds("ok\r\ncmd=Zmlyc3QgbGluZQpzZWNvbmQ= x"),
            "ok\r\ncmd=first line\\nsecond x");
  EXPECT_THROW(scan("", {.find = {""}}), Error);
  EXPECT_THROW(scan("", {.cipher = "base64"}), Error);
}

TEST(Api, ScanKeepsTheOrderOfALongText) {
  std::string text;
  constexpr std::size_t kLines = 3000;
  for (std::size_t i = 0; i < kLines; ++i)
    text += std::string(999, ' ') + "68656c6c6f2c207468657265\n";
  const std::vector<Find> finds = scan(text, {.threads = 4});
  ASSERT_EQ(finds.size(), kLines);
  for (std::size_t i = 0; i < kLines; ++i) EXPECT_EQ(finds[i].line, i + 1);
}

TEST(Api, ScanFiles) {
  std::vector<Find> finds;
  std::vector<std::string> failed;
  const Summary summary = scan_files(
      {"data/examples/twist.out", "missing"}, [&](const Find& find) { finds.push_back(find); },
      {.find = {"blankets"}}, [&](const Diagnostic& each) { failed.push_back(each.input); });
  EXPECT_THAT(summary, testing::FieldsAre(1, 0, 2));
  EXPECT_THAT(failed, testing::ElementsAre("missing"));
  ASSERT_EQ(finds.size(), 1);
  EXPECT_EQ(finds[0].file, "data/examples/twist.out");
}

}  // namespace
}  // namespace untwist

// Tests `--key-field`.

#include "core/ciphers/jayviru.hpp"
#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

const FieldOptions kKeyFirst{.field = "2-"};

const bool kKeyFieldAdded = scenarios(
    "KeyField",
    {
        {"Words", with({"vigenere"}, kKeyFirst, "1"), "b cc c\nABC cc cc\n1,2 cc\n",
         "b bb b\nABC cb ac\n1,2 ba\n"},
        {"AShorterWordAfterALonger", with({"beaufort"}, kKeyFirst, "1"),
         times(150, "z") + " b\nbc " + times(200, "b") + "\n",
         times(150, "z") + " y\nbc " + times(100, "ab") + "\n"},
        {"Jayviru", with({"jayviru"}, kKeyFirst, "1"), "tiger ldusf lrmcp\n",
         "tiger hello world\n"},
        {"AWordTooShortToInvert", with({"jayviru", {{jayviru::kInverted, "4"}}}, kKeyFirst, "1"),
         "tig a\ntiger ldusf\n", "tig a\ntiger hello\n", 1, "1: --inverted 4 is more"},
        {"AfterTheMessageAndOutOfItsRange", with({"caesar"}, {.field = "1-"}, "3"),
         "c c 2 c c\nc c -1\n", "a a 2 a a\nd d -1\n"},
        {"Twist", with({"twist"}, kKeyFirst, "1"), "5 cs.\n3 cs.\n", "5 cat\n3 cs.\n", 1,
         "2: the key 3 .*factor 3"},
        {"MissingOrBad", with({"caesar"}, {.field = "1"}, "2"), "b\nb x\nb 1\n\n",
         "b\nb x\na 1\n\n", 1, "1: .*key is missing or empty\n2: the key 'x' is not an integer"},
        {"AnEmptyFieldNeedsNoKey", with({"caesar"}, {.field = "2", .delimiter = ","}, "1"), ",\n",
         ",\n"},
        {"AnOddOneBringsAWarning", with({"vigenere"}, kKeyFirst, "1"), "b b\n27 b\n", "b a\n27 a\n",
         0, "2: the key '27' is read as a single shift"},
        {"JsonShowsIt",
         with({"caesar"}, kKeyFirst, "1"),
         "1 b\nx\n",
         R"({"file":"in","line":1,"key":"1","text":"1 a"}
{"file":"in","line":2,"key":"","text":"x"}
)",
         0,
         "",
         {.results = {.layout = Layout::json}}},
    });

TEST(KeyField, TakesMoreKeysThanTheCacheHolds) {
  std::string input;
  std::string output;
  for (int key = 0; key < 10'000; ++key) {
    input += fmt::format("{} {}\n", key, static_cast<char>('a' + key % 26));
    output += fmt::format("{} a\n", key);
  }
  EXPECT_TRUE(run(with({"caesar"}, kKeyFirst, "1"), input) == Outcome{output});
}

TEST(KeyField, RefusesInvalidOptions) {
  expect_refusal(with({"rot13"}, kKeyFirst, "1"), "has no key");
  expect_refusal(with({"caesar", {{parameter::key, "1"}}}, kKeyFirst, "1"), "not both");
  expect_refusal(with({"vigenere", {{parameter::restart, "file"}}}, kKeyFirst, "1"),
                 "cannot continue");
  expect_refusal(with({"vigenere", {{parameter::advance, "some"}}}, kKeyFirst, "1"),
                 "--advance takes");
  expect_refusal(with({"caesar"}, {}, "1"), "needs --field");
  expect_refusal(with({"twist"}, {}, "1"), "needs --field");
  expect_refusal(with({"caesar"}, {.field = "1"}, "1"), "there is no message");
  expect_refusal(with({"caesar"}, {.field = "1"}, "2-3"), "one field");
  expect_refusal(with({"caesar"}, {.field = "1"}, "k"), "a number");
}

}  // namespace
}  // namespace untwist::test

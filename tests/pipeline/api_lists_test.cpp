// Tests the public API on lists of texts.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <untwist/untwist.hpp>

#include "core/recipe/registry.hpp"

namespace untwist {
namespace {

using List = std::vector<std::string_view>;
using testing::ElementsAre;

TEST(Api, EachTextStandsAlone) {
  EXPECT_THAT(decode_each(List{"bbb", "", "b\r\nbb\n", "\uFEFFbb", "b"}, {"vigenere", "ab"}).texts,
              ElementsAre("bab", "", "b\r\nab\n", "\uFEFFba", "b"));
  EXPECT_THAT(decode_each(List{"5 cs.", "1 a\n0\n"}, {"twist"}).texts, ElementsAre("cat", "a\n"));
  EXPECT_THAT(encode_each(List{" cat ", " "}, {"twist", "5"}).texts, ElementsAre("cs.", ""));
  EXPECT_THAT(decode_each({}, {"rot13"}).texts, ElementsAre());
  EXPECT_THROW(decode_each({}, {"caesar"}), Error);
}

TEST(Api, EachTextWithItsOwnKey) {
  EXPECT_THAT(decode_each(List{"ccc", "c\ncc", "cc"}, {"vigenere"}, List{"ab", "bc", "2,1"}).texts,
              ElementsAre("cbc", "b\nab", "ab"));
  EXPECT_THAT(
      encode_each(List{"a a", "a a"}, {.cipher = "caesar", .field = "2"}, List{"1", "2"}).texts,
      ElementsAre("a b", "a c"));
}

TEST(Api, ALastLineEndingOfRawBytesIsOnlyEncoded) {
  EXPECT_THAT(encode_each(List{"a", "a\n", "a\r"}, {.cipher = "hex", .unit = "file"}).texts,
              ElementsAre("61", "610a", "610d"));
}

TEST(Api, MoreKeysThanTheCacheHolds) {
  std::vector<std::string> keys;
  std::vector<std::string> expected;
  for (int key = 0; key < 10'000; ++key) {
    keys.push_back(std::to_string(key));
    expected.emplace_back(1, 'a' + key % 26);
  }
  const TextList results = encode_each(List(keys.size(), "a"), {.cipher = "caesar", .threads = 1},
                                       List(keys.begin(), keys.end()));
  EXPECT_TRUE(std::ranges::equal(results.texts, expected));
}

TEST(Api, EachTextDrawsItsOwnRandomKey) {
  const Options options{.cipher = "vigenere", .random_key = true, .key_length = "20"};
  const TextList results = encode_each(List{"a", "a"}, options);
  EXPECT_EQ(results.texts[0], encode("a", options));
  EXPECT_NE(results.texts[0], results.texts[1]);
}

TEST(Api, RowsAreNotTakenForHeaders) {
  const Options options{.cipher = "rot13", .header = 1};
  EXPECT_THROW(decode_each(List{"title", "nop\n"}, options), Error);
  EXPECT_THAT(decode_each(List{"title", "title\nn"}, options).texts,
              ElementsAre("title", "title\na"));
}

TEST(Api, TextsBringWarnings) {
  const auto warnings = [](const List& texts, Options options) {
    std::vector<std::string> said;
    options.on_warning = [&](const std::string& warning) { said.push_back(warning); };
    decode_each(texts, options);
    return said;
  };
  using testing::HasSubstr;
  using testing::StartsWith;
  EXPECT_THAT(warnings({"abc", "Привет", "Привет"}, {"caesar", "1"}),
              ElementsAre(StartsWith("item 1: most")));
  EXPECT_THAT(warnings({"a"}, {.cipher = "atbash", .alphabet = "a-z"}),
              ElementsAre(StartsWith("--alphabet")));
  List rows(5'000, "1,n");
  EXPECT_THAT(warnings(rows, {.cipher = "rot13", .csv_field = "2"}), ElementsAre());
  rows[4'000] = rows[3'000] = "1,=n";
  EXPECT_THAT(warnings(rows, {.cipher = "rot13", .csv_field = "2"}),
              ElementsAre(StartsWith("item 3000: a spreadsheet")));
}

TEST(Api, OnlyOneTextNeedsToHaveTheField) {
  const Options options{.cipher = "rot13", .field = "2"};
  EXPECT_THAT(decode_each(List{"n", "n n"}, options).texts, ElementsAre("n", "n a"));
  EXPECT_THROW(decode_each(List{"n", "n"}, options), Error);
}

// A text without a line ending takes a fast path. One with a line ending goes through all stages.
TEST(Api, TheFastPathAgreesWithTheStages) {
  for (const Cipher* cipher : all_ciphers()) {
    Options options{std::string(cipher->name)};
    if (cipher->takes_whole_input()) options = {.cipher = "hex", .then = {{options.cipher}}};
    const List keys(cipher->takes_key() ? 1 : 0, cipher->example_key);
    for (const std::string text : {"abc.def", " Abc de ", "é\tb",
                                   "\xFF"
                                   "b"}) {
      const auto attempt = [&](const std::string& input) -> std::string {
        try {
          return std::string(encode_each(List{input}, options, keys).texts[0]);
        } catch (const BadItem& bad) {
          return bad.what() + std::string(input.ends_with('\n') ? "\n" : "");
        }
      };
      EXPECT_EQ(attempt(text) + '\n', attempt(text + '\n')) << cipher->name;
    }
  }
}

// Texts that suit the fast path are decoded in batches, between those that do not.
TEST(Api, AListMayMixEveryKindOfText) {
  const std::string long_text(70'000, 'x');
  const List some{"abc", "de", "", "fé", "üg", "hi\njk", "lm", long_text, "no"};
  const List reversed{"cba", "ed", "", "éf", "gü", "ih\nkj", "ml", long_text, "on"};
  List texts;
  List expected;
  for (int copy = 0; copy < 20; ++copy) {
    texts.insert(texts.end(), some.begin(), some.end());
    expected.insert(expected.end(), reversed.begin(), reversed.end());
  }
  EXPECT_TRUE(std::ranges::equal(decode_each(texts, {"reverse"}).texts, expected));
  EXPECT_THAT(
      decode_each(List{"", "c\nc", "c", "éc", "c"}, {"caesar"}, List{"5", "0", "1", "2", "3"})
          .texts,
      ElementsAre("", "c\nc", "b", "éa", "z"));
}

TEST(Api, TheFirstBadItemIsNamed) {
  List texts(20'000, "abc");
  List keys(texts.size(), "5");
  texts[19'000] = texts[7'001] = "a!";
  const auto is_item = [](std::size_t item, const char* cause) {
    return testing::Throws<BadItem>(
        testing::AllOf(testing::Property(&BadItem::item, item),
                       testing::Property(&BadItem::what, testing::HasSubstr(cause))));
  };
  EXPECT_THAT([&] { decode_each(texts, {"twist", "5"}); },
              is_item(7'001, "item 7001: line 1: character 2"));
  keys[7'000] = "five";
  EXPECT_THAT([&] { decode_each(texts, {"twist"}, keys); }, is_item(7'000, "'five'"));
}

TEST(Api, NoItemIsBlamedForTheOptions) {
  const List one{"a"};
  const auto is_general = testing::ThrowsMessage<Error>(testing::Not(testing::HasSubstr("item")));
  EXPECT_THAT([&] { decode_each(one, {"vigenere"}, List{"a", "b"}); }, is_general);
  EXPECT_THAT([&] { decode_each(one, {"vigenere", "a"}, one); }, is_general);
  EXPECT_THAT([&] { decode_each(one, {"rot13"}, one); }, is_general);
  EXPECT_THAT([&] { decode_each(one, {.cipher = "vigenere", .advance = "x"}, one); }, is_general);
}

}  // namespace
}  // namespace untwist

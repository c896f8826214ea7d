// Tests `encode --random-key`.

#include <set>

#include "core/ciphers/jayviru.hpp"
#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

CipherOptions drawing(CipherOptions cipher, RandomKeyOptions options = {}) {
  options.wanted = true;
  cipher.direction = Direction::encode;
  cipher.random_keys = std::move(options);
  return cipher;
}

/// Encodes `plain`, and checks that every strategy gives the same output and no diagnostics.
std::string encoded(const CipherOptions& cipher, const std::string& plain) {
  std::string output = run(cipher, plain).output;
  expect(cipher, plain, output);
  return output;
}

std::vector<std::string> keys_in(const std::string& output) {
  std::vector<std::string> keys;
  for (const std::string_view line : split_lines(output))
    keys.emplace_back(line.substr(0, line.find('\t')));
  return keys;
}

TEST(RandomKeys, EachLineHasItsKeyAndATab) {
  const std::string output = encoded(drawing({"caesar"}), times(200, "a\tb\n"));
  std::set<int> shifts;
  for (const std::string_view line : split_lines(output)) {
    const int shift = std::stoi(std::string(line));
    shifts.insert(shift);
    EXPECT_EQ(line, fmt::format("{}\t{:c}\t{:c}", shift, 'a' + shift, 'a' + (1 + shift) % 26));
  }
  EXPECT_EQ(shifts.size(), 25);
}

TEST(RandomKeys, DependOnTheSeedAndTheLinesNumber) {
  const auto keys = [](std::uint64_t seed, const std::string& plain) {
    return keys_in(run(drawing({"vigenere"}, {.seed = seed}), plain).output);
  };
  EXPECT_EQ(keys(1, "a\nb\nc\n"), keys(1, "other\n\nlines\n"));
  EXPECT_EQ(keys(0, "a\n"), keys_in(run(drawing({"vigenere"}), "a\n").output));
  std::set<std::string> all;
  for (const std::uint64_t seed : {0, 1, 2}) {
    for (const std::string& key : keys(seed, "a\nb\nc\n")) all.insert(key);
  }
  EXPECT_EQ(all.size(), 9);
}

TEST(RandomKeys, WordsHaveTheLengthsThatAreAskedFor) {
  const auto lengths = [](const std::optional<std::string>& option) {
    std::set<std::size_t> seen;
    for (const std::string& key :
         keys_in(run(drawing({"jayviru"}, {.key_length = option}), times(300, "a\n")).output))
      seen.insert(key.size());
    return seen;
  };
  EXPECT_THAT(lengths(std::nullopt), testing::ElementsAre(3, 4, 5, 6, 7, 8, 9, 10, 11, 12));
  EXPECT_THAT(lengths("1-2"), testing::ElementsAre(1, 2));
  EXPECT_THAT(lengths("40"), testing::ElementsAre(40));
}

TEST(RandomKeys, ContestCasesSuitTheirStatements) {
  const std::string twisted = encoded(drawing({"twist"}), times(40, " cat \n\nhello_there.\n"));
  EXPECT_TRUE(twisted.ends_with("\n0\n") && twisted.find("\n\n") == std::string::npos);
  EXPECT_EQ(run({.cipher = "twist", .strict = true}, twisted),
            Outcome{times(40, "cat\nhello_there.\n")});
  EXPECT_EQ(encoded(drawing({"twist"}), ""), "");

  // One key in 53 would encrypt the first line to a space. The last line looks like a key line.
  const std::string paired = run(drawing({"affine53"}), times(500, "a\n \na b c d\n")).output;
  EXPECT_EQ(run({.cipher = "affine53", .strict = true}, paired),
            Outcome{times(500, "a\na b c d\n")});
}

TEST(RandomKeys, ABadLineIsReported) {
  expect(drawing({"twist"}), "a b\n", "\n0\n", 1, "1: character 2");
}

TEST(RandomKeys, JsonHasTheKeyApart) {
  expect(drawing({"caesar", {{parameter::alphabet, "ab"}}}), "ab\n",
         R"({"file":"in","line":1,"key":"1","text":"ba"})"
         "\n",
         0, "", {.results = {.layout = Layout::json}});
}

TEST(RandomKeys, RefusesInvalidOptions) {
  expect_refusal(drawing({"rot13"}), "has no key");
  expect_refusal(drawing({"caesar", {{parameter::key, "1"}}}), "not both");
  expect_refusal(drawing({"caesar"}, {.key_length = "3"}), "keys that are words");
  for (const char* lengths : {"0", "3-", "5-3", "x"})
    expect_refusal(drawing({"vigenere"}, {.key_length = lengths}), "--key-length");
  expect_refusal(drawing({"jayviru", {{jayviru::kInverted, "4"}}}), "--inverted 4");
  expect_refusal(drawing(with({"caesar"}, {.field = "1"})), "whole lines");
  expect_refusal({.cipher = "rot13", .random_keys = {.seed = 1}}, "needs --random-key");
}

}  // namespace
}  // namespace untwist::test

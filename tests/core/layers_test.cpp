// Tests which encoding layers `crack` removes from a text, and how it chooses among the possible
// interpretations.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "core/crack/cracker.hpp"
#include "core/crack/layers/wrapping.hpp"
#include "core/language/built_in.hpp"
#include "tests/core/puzzles.hpp"

namespace untwist {
namespace {

Solution cracked_layers(std::string_view text, std::string_view names = "auto",
                        const SearchOptions& options = {}) {
  return Cracker(names, options, {&english()}).crack(text).at(0);
}

/// `steps` lists the expected ciphers, outermost first, each followed by the values of its options.
void expect_steps(const Solution& best, std::string_view steps, std::string_view plain) {
  std::string found;
  for (const Step& step : best.steps) {
    found.append(found.empty() ? "" : " | ").append(step.cipher->name);
    for (const auto& [option, value] : step.cipher->in_order(step.key->options))
      found.append(" ").append(value);
  }
  EXPECT_EQ(found, steps);
  EXPECT_EQ(best.plaintext, plain);
  EXPECT_FALSE(best.is_doubtful()) << best.warning.text;
}

std::string cut_at(std::string text, std::size_t width) {
  for (std::size_t at = width; at < text.size(); at += width + 1) text.insert(at, "\n");
  return text;
}

/// Wraps `text` greedily, with as many words on each line as fit in `width`.
std::string wrapped_at(std::string_view text, std::size_t width) {
  std::string lines = replaced(std::string(text), "\n", " ");
  for (std::size_t start = 0; lines.size() - start > width; ++start) {
    start = lines.rfind(' ', start + width);
    lines[start] = '\n';
  }
  return lines;
}

std::string backwards(std::string_view text) { return {text.rbegin(), text.rend()}; }

TEST(Layers, AreEncodingsThenAReversalThenACipher) {
  std::string text = encrypted("vigenere", {{parameter::key, "lemon"}}, kStory);
  for (const char* layer : {"reverse", "hex", "base64"}) text = encrypted(layer, {}, text);
  expect_steps(cracked_layers(text), "base64 | hex | reverse | vigenere lemon", kStory);
}

TEST(Layers, MayHideACipherThatNeedsAnExpensiveSearch) {
  const std::string text = encrypted("columnar", {{parameter::key, "3,1,4,2,5"}}, bare(kStory));
  expect_steps(cracked_layers(encrypted("morse", {}, text)), "morse | columnar 3,1,4,2,5",
               bare(kStory));
}

TEST(Layers, MayBeAllThereIs) {
  expect_steps(cracked_layers(encrypted("reverse", {}, kStory)), "reverse", kStory);
  expect_steps(cracked_layers("aGVsbG8gd29ybGQ="), "base64", "hello world");
}

TEST(Layers, AreOnlyThoseThatAListNames) {
  const std::string text = encrypted("hex", {}, encrypted("rot13", {}, kStory));
  expect_steps(cracked_layers(text, "hex,rot13"), "hex | rot13", kStory);
  EXPECT_TRUE(cracked_layers(text, "base64,rot13").is_doubtful());
}

TEST(Layers, MayLieBelowATitle) {
  const std::string body =
      encrypted("morse", {}, encrypted("caesar", {{parameter::key, "3"}}, bare(kStory)));
  const Solution best =
      cracked_layers("News from the valley\n" + body, "auto", {.finds_title = true});
  expect_steps(best, "morse | caesar 3", bare(kStory));
  EXPECT_EQ(best.title_lines, 1);
}

TEST(Layers, WrappedBase64IsOneMessage) {
  const std::string text = cut_at(encrypted("base64", {{parameter::unit, "file"}}, kStory), 76);
  expect_steps(cracked_layers(text), "base64", kStory);
}

TEST(Layers, SeparateMorseLinesStaySeparate) {
  const std::string plain =
      "THE CAT SAT ON THE MAT\nTHE DOG RAN\nTHE MAT SAT ON THE CAT\nWE RAN OFF";
  expect_steps(cracked_layers(encrypted("morse", {}, plain)), "morse", plain);
}

TEST(Layers, AreRemovedEvenIfNothingBeneathThemIsSolved) {
  const Solution best = cracked_layers("enFrdnhqIHdwZmcgaGJxeiB4a2p2dw==", "base64,caesar");
  EXPECT_EQ(best.plaintext, "zqkvxj wpfg hbqz xkjvw");
  EXPECT_TRUE(best.is_doubtful());
}

TEST(Layers, OneThatIsNamedMayContainBinaryData) {
  const Solution best = cracked_layers("ffd8ffe0", "hex");
  EXPECT_EQ(best.plaintext, "\xff\xd8\xff\xe0");
  EXPECT_TRUE(best.is_doubtful());
}

TEST(Layers, GroupsThatAreReversedAsAWholeStayGroups) {
  // The last group of five is incomplete with 403 letters, and complete with 410.
  for (const std::size_t letters : {403, 410}) {
    const std::string plain = bare(kStory).substr(0, letters);
    expect_steps(cracked_layers(in_fives(backwards(plain)), "reverse,caesar"),
                 "reverse file letters", in_fives(plain));
  }
}

TEST(Layers, LinesThatWereWrappedAfterTheReversalAreNoMessages) {
  const Solution best = cracked_layers(wrapped_at(backwards(kStory), 60), "reverse,caesar");
  EXPECT_EQ(bare(best.plaintext), bare(kStory));
  EXPECT_THAT(best.warning.text, testing::HasSubstr("the line endings split words"));
}

TEST(Layers, ALongTextIsScoredOnOneExcerptHoweverItIsReversed) {
  // The half that contains numbers costs far more bits under the model than the other half.
  const std::vector<std::string_view> words = split(kStory, ' ');
  std::string easy;
  std::string hard;
  for (std::minstd_rand random(1); easy.size() < 5000;) {
    const std::string word(words[random() % words.size()]);
    easy += word + ' ';
    hard += word + ' ' + (random() % 3 == 0 ? std::to_string(random() % 100'000) + ' ' : "");
  }
  for (const std::string& text : {easy + hard, hard + easy}) {
    const std::string plain = wrapped_at(text, 60);
    for (const char* unit : {"line", "file"}) {
      const Solution best =
          cracked_layers(encrypted("reverse", {{parameter::unit, unit}}, plain), "reverse");
      EXPECT_TRUE(plain.starts_with(best.plaintext)) << unit;
    }
  }
}

TEST(Wrapping, IsToldFromRecords) {
  const std::string letters = bare(kStory);
  EXPECT_TRUE(is_wrapped(cut_at(letters, 50)));
  EXPECT_TRUE(is_wrapped(cut_at(letters.substr(0, 128), 64)));
  EXPECT_TRUE(is_wrapped(kStory));
  EXPECT_FALSE(is_wrapped(cut_at(letters.substr(0, 200), 50)));
  EXPECT_FALSE(is_wrapped(letters));
  EXPECT_FALSE(is_wrapped("6869\n6865726520776520676f\n6f6b"));
}

TEST(Order, WordsThatAreEachReversedAreDoubted) {
  const std::string line = replaced(kStory, "\n", " ");
  std::string text;
  for (const std::string_view word : split(line, ' ')) text += backwards(word) + ' ';
  const Solution best = cracked_layers(text, "reverse");
  EXPECT_TRUE(best.is_doubtful());
  EXPECT_THAT(best.warning.text, testing::HasSubstr("opposite order"));
}

TEST(Order, LinesThatAreOneMessageAreDoubted) {
  const std::string text =
      encrypted("reverse", {{parameter::unit, "file"}}, wrapped_at(kStory, 40));
  const Solution best = cracked_layers(text, "reverse", {.only_lines = true});
  EXPECT_TRUE(best.is_doubtful());
  EXPECT_THAT(best.warning.text, testing::HasSubstr("lines score as well"));
}

TEST(Order, WrappedLinesThatComeLastFirstAreDoubted) {
  for (const std::size_t width : {60, 64, 72, 80})
    EXPECT_TRUE(cracked_layers(backwards(wrapped_at(kStory.substr(0, 250), width)), "reverse")
                    .is_doubtful())
        << width;
}

TEST(Order, AFileThatWasReversedWithItsLastLineEndingIsDoubted) {
  const std::string lines = "The train is late again.\nBring the maps and some water.";
  const Solution best = cracked_layers(backwards(lines + '\n'), "reverse");
  EXPECT_TRUE(best.is_doubtful());
  EXPECT_THAT(best.warning.text, testing::HasSubstr("reversed as a whole"));
}

TEST(Order, AFewPiecesThatAreOutOfOrderAreDoubted) {
  const std::string letters = bare(kStory).substr(0, 130);
  std::string text;
  for (const std::size_t piece : {2, 0, 5, 3, 1, 4}) text += letters.substr(piece * 23, 23);
  EXPECT_TRUE(cracked_layers(text, "caesar").is_doubtful());
}

TEST(Order, PiecesThatAreOutOfOrderAreDoubted) {
  const std::string letters = bare(kStory);
  std::string text;
  for (std::size_t piece = 0; piece < 20; ++piece) text += letters.substr(piece * 7 % 20 * 20, 20);
  const Solution best = cracked_layers(text, "caesar");
  EXPECT_TRUE(best.is_doubtful());
  EXPECT_THAT(best.warning.text, testing::HasSubstr("after every 20 letters"));
}

}  // namespace
}  // namespace untwist

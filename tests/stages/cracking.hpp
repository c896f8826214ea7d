// Helpers for the tests of `crack` on whole inputs. The ciphertexts come from a simple reference
// loop.
#pragma once

#include <random>

#include "stages/crack/cracking.hpp"
#include "tests/stages/expect.hpp"

namespace untwist::test {

inline const std::vector<std::string> kSentences{
    "we leave at dawn so bring the maps and enough water for three days",
    "the bridge over the river is closed until the end of the month",
    "nobody in the village has seen the old man since the winter",
    "send word to the others that the meeting will be held at my house"};

/// Encrypts `text` with a Vigenere key, starting at the key position `position` and advancing it.
inline std::string add_key(std::string text, std::string_view key, std::size_t& position) {
  for (char& c : text) {
    if (is_letter(c))
      c = static_cast<char>('a' + (c - 'a' + key[position++ % key.size()] - 'a') % 26);
  }
  return text;
}

/// Returns lines of `width` random words each, so that the text seldom repeats.
inline std::string prose(std::size_t bytes, std::size_t width = 9) {
  std::vector<std::string_view> words;
  for (const std::string& sentence : kSentences)
    std::ranges::copy(split(sentence, ' '), std::back_inserter(words));
  std::string text;
  for (std::minstd_rand random(1); text.size() < bytes; text.back() = '\n') {
    for (std::size_t i = 0; i < width; ++i) text.append(words[random() % words.size()]) += ' ';
  }
  return text;
}

inline std::string add_key(std::string text, std::string_view key) {
  std::size_t position = 0;
  return add_key(std::move(text), key, position);
}

/// Cracks `input`, and checks that the outcome is the same for several chunk and read sizes.
inline Outcome outcome_of(const CipherOptions& cipher, const std::string& input) {
  const DecoderFactory decoders = cracking(cipher, {.max_key_length = 6}, best_kernels());
  const Outcome first = run(decoders, input, {1, 1 << 20, &best_kernels()});
  for (const std::size_t size : {97, 1000, 4096}) {
    const Outcome other = run(decoders, input, {3, size, &best_kernels(), size == 1000 ? 333U : 0});
    EXPECT_EQ(other.diagnostics, first.diagnostics) << size;
    EXPECT_TRUE(other == first) << size;
  }
  return first;
}

/// Returns the line number of the second diagnostic, which must contain `cause` and be the last.
inline std::uint64_t reported_line(const Outcome& outcome, const std::string& cause = "key") {
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(
      outcome.diagnostics,
      testing::MatchesRegex("0: untwist[^\n]*\n[0-9]+: doubtful[^\n]*" + cause + "[^\n]*\n"));
  return std::stoull(outcome.diagnostics.substr(outcome.diagnostics.find('\n') + 1));
}

}  // namespace untwist::test

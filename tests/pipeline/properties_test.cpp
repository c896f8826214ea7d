// Property tests over random keys, corrupted inputs and strategies. RC_PARAMS sets the seed and the
// number of cases.

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "pipeline/corpus/corpus.hpp"
#include "tests/pipeline/chance.hpp"
#include "tests/pipeline/model.hpp"
#include "tests/support.hpp"

namespace untwist::test {
namespace {

/// Returns a valid corpus with some random replacements, insertions and deletions.
std::string damaged_corpus(const CipherOptions& cipher) {
  constexpr std::array kPieces{"",
                               "\n",
                               "\r",
                               "\r\n",
                               " ",
                               "\t",
                               "\n\n",
                               "\n0\n",
                               "\xEF\xBB\xBF",
                               "\n\xEF\xBB\xBF",
                               "é",
                               "\xFF",
                               "Q",
                               "7",
                               ",",
                               "\na b c d\n",
                               "\nh n\n"};
  std::string text = whole_corpus(cipher, {.records = below(25), .seed = below(1000)}).cipher;
  for (std::size_t left = below(8); left > 0; --left) {
    const std::size_t place = below(text.size() + 1);
    const std::size_t line_end = std::min(text.find('\n', place), text.size());
    text.replace(below(2) == 0 ? place : line_end, below(3), one_of(kPieces));
  }
  return text;
}

RC_GTEST_PROP(Properties, TheStrategyMakesNoDifference, ()) {
  const CipherOptions cipher{.cipher = one_of(std::array{"twist", "jayviru", "affine53"}),
                             .strict = below(4) == 0,
                             .concatenated = below(2) == 0};
  const std::string text = damaged_corpus(cipher) + (below(2) == 0 ? damaged_corpus(cipher) : "");
  const JobOptions job{.results = {static_cast<Layout>(below(5) % 4 % 3), below(4) == 0},
                       .text = {.max_line = 60 + below(300)}};
  RC_ASSERT(run(cipher, text, any_strategy(), job) == run(cipher, text, {}, job));
}

void agree(const CipherOptions& cipher,
           const std::function<model::Expected(const std::string&)>& plainly) {
  const std::string text = damaged_corpus(cipher);
  const model::Expected expected = plainly(text);
  const Outcome outcome = run(cipher, text, any_strategy());
  RC_LOG() << testing::PrintToString(text);
  RC_ASSERT(outcome.output == expected.output);
  RC_ASSERT(outcome.status == expected.status);
}

RC_GTEST_PROP(DocumentModel, Twist, ()) { agree({"twist"}, model::twist); }
RC_GTEST_PROP(DocumentModel, Jayviru, ()) { agree({"jayviru"}, model::jayviru); }
RC_GTEST_PROP(DocumentModel, Affine53, ()) { agree({"affine53"}, model::affine53); }

void agree_by_line(const CipherOptions& cipher, const model::DecodeLine& decode) {
  agree(cipher, [&](const std::string& text) { return model::under_one_key(text, decode); });
}

std::string any_word(std::string_view symbols) {
  std::string word(1 + below(below(2) == 0 ? 9 : 200), ' ');
  for (char& c : word) c = one_of(symbols);
  return word;
}

/// May choose a custom alphabet, and sets it for both the program and the reference implementation.
void choose_alphabet(KeyOptions& key, model::Classical& plainly) {
  if (below(2) == 0) return;
  plainly.either_case = below(2) == 0;
  key[parameter::alphabet] = plainly.alphabet = plainly.either_case ? "zebras" : "aeiouAET 019.";
}

RC_GTEST_PROP(LineModel, Twist, ()) {
  const std::size_t key = 1 + below(500);
  agree_by_line({"twist", {{parameter::key, std::to_string(key)}}}, [&](const std::string& line) {
    return model::twist_message(model::strip(line), key);
  });
}

RC_GTEST_PROP(LineModel, Jayviru, ()) {
  const std::string key = any_word("abcdefghijklmnopqrstuvwxyzABC");
  agree_by_line({"jayviru", {{parameter::key, key}}},
                [&](const std::string& line) { return model::jayviru_record(line, key); });
}

RC_GTEST_PROP(LineModel, Affine, ()) {
  model::Classical plainly{.a = one_of(std::array{1, -1, 5, 7}),
                           .shifts = {static_cast<int>(below(99)) - 50}};
  KeyOptions key{{parameter::key, fmt::format("{},{}", plainly.a, plainly.shifts[0])}};
  choose_alphabet(key, plainly);
  agree_by_line({"affine", key}, plainly);
}

RC_GTEST_PROP(LineModel, VigenereAndBeaufort, ()) {
  model::Classical plainly{.a = below(2) == 0 ? 1 : -1,
                           .every_character_moves = below(2) == 0,
                           .restarts_on_each_line = below(2) == 0};
  KeyOptions key{{parameter::advance, plainly.every_character_moves ? "all" : "letters"},
                 {parameter::restart, plainly.restarts_on_each_line ? "line" : "file"}};
  choose_alphabet(key, plainly);
  for (const char c : key[parameter::key].emplace(any_word(plainly.alphabet)))
    plainly.shifts.push_back(static_cast<int>(plainly.alphabet.find(c)));
  agree_by_line({plainly.a == 1 ? "vigenere" : "beaufort", key}, plainly);
}

}  // namespace
}  // namespace untwist::test

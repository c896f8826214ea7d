// Properties over random keys, damage and strategies. RC_PARAMS sets the seed and the count.

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "stages/corpus.hpp"
#include "tests/pipeline/model.hpp"
#include "tests/support.hpp"

namespace untwist::test {
namespace {

std::size_t below(std::size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, limit));
}

template <typename Range>
auto one_of(const Range& range) {
  return *(std::begin(range) + below(std::size(range)));
}

Strategy any_strategy() {
  return {1 + below(5), 1 + below(below(2) == 0 ? 20 : 900), one_of(available_kernels()),
          below(2) * below(200)};
}

/// A good document with some pieces of it overwritten, put in or taken out.
std::string damaged_document(const std::string& cipher) {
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
  std::string text = whole_corpus({cipher}, {.records = below(25), .seed = below(1000)}).cipher;
  for (std::size_t left = below(8); left > 0; --left) {
    const std::size_t place = below(text.size() + 1);
    const std::size_t line_end = std::min(text.find('\n', place), text.size());
    text.replace(below(2) == 0 ? place : line_end, below(3), one_of(kPieces));
  }
  return text;
}

/// A cipher with a random key and options, which it may refuse.
CipherOptions any_cipher() {
  const Cipher& cipher = one_of(ciphers());
  const auto maybe = [&](const char* flag,
                         std::initializer_list<const char*> values) -> std::optional<std::string> {
    if (cipher.options.find(flag) == std::string_view::npos || below(2) == 0) return std::nullopt;
    return one_of(values);
  };
  KeyOptions key{
      .alphabet = maybe("--alphabet", {"KRYPTOSABCDEFGHIJLMNQUVWXZ", "abcdefABC 019.", "fedcba"}),
      .advance = maybe("--advance", {"all"}),
      .restart = maybe("--restart", {"line"}),
      .inverted = maybe("--inverted", {"half", "0", "1"})};
  if (cipher.needs_key()) key.key = std::to_string(1 + below(500));
  if (cipher.example_key.find(',') != std::string_view::npos)
    *key.key += ",-" + std::to_string(below(99));
  if (cipher.needs_key() && is_letter(cipher.example_key[0])) {
    key.key = std::string(1 + below(below(2) == 0 ? 9 : 300), 'a');
    for (char& c : *key.key) c = static_cast<char>('a' + below(key.alphabet ? 6 : 26));
  }
  return {std::string(cipher.name), key};
}

RC_GTEST_PROP(Properties, DecodeUndoesEncode, ()) {
  CipherOptions cipher = any_cipher();
  std::string plain;
  try {
    plain = whole_corpus(cipher, {.records = below(20), .seed = below(1000)}).plain;
  } catch (const Failure&) {
    RC_DISCARD("the key has no inverse");
  }
  if (cipher.cipher != "twist") plain += "\n \tÇa va, ~100% [OK]? \x80\xFF\n" + plain;
  cipher.direction = Direction::encode;
  const Outcome encoded = run(cipher, plain, any_strategy());
  RC_ASSERT(encoded == run(cipher, plain));
  cipher.direction = Direction::decode;
  RC_ASSERT(run(cipher, encoded.output, any_strategy()).output == plain);
}

RC_GTEST_PROP(Properties, TheStrategyMakesNoDifference, ()) {
  const CipherOptions cipher{.cipher = one_of(std::array{"twist", "jayviru", "affine53"}),
                             .strict = below(4) == 0,
                             .concatenated = below(2) == 0};
  const std::string text =
      damaged_document(cipher.cipher) + (below(2) == 0 ? damaged_document(cipher.cipher) : "");
  const JobOptions job{.results = {static_cast<Layout>(below(5) % 4 % 3), below(4) == 0},
                       .text = {.max_line = 60 + below(300)}};
  RC_ASSERT(run(cipher, text, any_strategy(), job) == run(cipher, text, {}, job));
}

void agree(const std::string& cipher, model::Expected (*plainly)(const std::string&)) {
  const std::string text = damaged_document(cipher);
  const model::Expected expected = plainly(text);
  const Outcome outcome = run({cipher}, text, any_strategy());
  RC_LOG() << testing::PrintToString(text);
  RC_ASSERT(outcome.output == expected.output);
  RC_ASSERT(outcome.status == expected.status);
}

RC_GTEST_PROP(Properties, TwistAgreesWithTheModel, ()) { agree("twist", model::twist); }
RC_GTEST_PROP(Properties, JayviruAgreesWithTheModel, ()) { agree("jayviru", model::jayviru); }
RC_GTEST_PROP(Properties, Affine53AgreesWithTheModel, ()) { agree("affine53", model::affine53); }

}  // namespace
}  // namespace untwist::test

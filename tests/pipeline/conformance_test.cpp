// Tests the requirements that every cipher must meet. They run for each cipher in the registry.

#include <gtest/gtest.h>

#include "core/error.hpp"
#include "core/text/text.hpp"
#include "pipeline/corpus/corpus.hpp"
#include "stages/crack/cracking.hpp"
#include "tests/mapping.hpp"
#include "tests/support.hpp"

namespace untwist::test {
namespace {

/// Returns the values to try for `option`: the keywords that it declares, or some sample alphabets.
std::vector<std::string_view> values_of(const Parameter& option) {
  if (&option == &parameter::alphabet)
    return {"KRYPTOSABCDEFGHIJLMNQUVWXZ", "abcdefABC 019.", "fedcba",
            "abcdefghijklmnñopqrstuvwxyzç", "eя€t😀aЯ "};
  if (&option == &parameter::unit) return {"line"};  // Other units have their own test.
  std::vector<std::string_view> words = split(option.value, '|');
  std::erase_if(words, [](std::string_view word) { return is_upper(word[0]); });
  return words;
}

/// A cipher with random options and a random key, and plaintext lines that it accepts.
struct Draw {
  Draw(const Cipher& cipher, std::uint64_t seed) : decoding{std::string(cipher.name)} {
    Random random(seed);
    KeyOptions& key = decoding.key;
    for (const Parameter* option : all_parameters()) {
      const std::vector<std::string_view> values = values_of(*option);
      const std::size_t pick = random.below(values.size() + 1);
      if (cipher.takes(*option) && pick < values.size()) key[*option] = values[pick];
    }
    if (cipher.takes_whole_input()) key[parameter::unit].reset();
    const std::size_t word_length = 1 + random.below(seed % 2 == 0 ? 9 : 300);
    if (cipher.takes_key()) key[parameter::key] = cipher.random_key({random, key, 0, word_length});
    encoding = {decoding.cipher, key, Direction::encode};
    plain = whole_corpus(decoding, {.records = 1 + random.below(12), .seed = seed}).plain;
    plain += '\n' + plain;
  }

  CipherOptions decoding;
  CipherOptions encoding;
  std::string plain;
};

/// A line of unusual characters and invalid UTF-8. A cipher may reject it, but must not corrupt it.
const std::string kOddLine = "\"Ça va\",\t~100% [OK]? \x80 – \xC3.\xA9\xFF\xEF\xBB\xBF!\n";

class Conformance : public testing::TestWithParam<const Cipher*> {
 protected:
  static const Cipher& cipher() { return *GetParam(); }

  /// Whether every message that the cipher accepts survives a round trip. Some ciphers add filler
  /// letters or drop case.
  static bool is_exact() {
    const auto encrypted = map(example().key, Direction::encode, "Jazz a");
    return !encrypted || map(example().key, Direction::decode, *encrypted) == "Jazz a";
  }

  /// How far a decompressor gets into damaged data depends on the pieces in which it arrives.
  static bool is_damaged_compression(const Outcome& outcome) {
    return cipher().kind == CipherKind::compression && outcome.status != 0;
  }

  static CipherOptions example() {
    CipherOptions options{std::string(cipher().name)};
    if (cipher().takes_key()) options.key[parameter::key] = cipher().example_key;
    return options;
  }

  template <typename Check>
  static void for_draws(std::uint64_t count, Check check) {
    count = (count * UNTWIST_CASE_PERCENTAGE + 99) / 100;
    for (std::uint64_t seed = 0; seed < count && !HasFailure(); ++seed) {
      const Draw draw(cipher(), seed);
      SCOPED_TRACE(testing::PrintToString(cipher().in_order(draw.decoding.key)));
      check(draw);
    }
  }

  static std::optional<std::string> map(const KeyOptions& key, Direction direction,
                                        std::string_view text) {
    return map_input(cipher(), *cipher().key(key, direction).transform, text);
  }

  /// Returns `options` below an outer step that makes each result a line of text, if they need one.
  static CipherOptions by_line(CipherOptions options) {
    if (!cipher().takes_whole_input()) return options;
    options.then = {{std::exchange(options.cipher, "hex"), std::exchange(options.key, {})}};
    return options;
  }
};

TEST_P(Conformance, DescribesItself) {
  EXPECT_EQ(&find_cipher(cipher().name), &cipher());
  EXPECT_FALSE(cipher().summary.empty());
  EXPECT_EQ(cipher().takes(parameter::key), cipher().takes_key());
  EXPECT_EQ(cipher().random_key != nullptr, cipher().takes_key());
  constexpr std::array kLossy{"playfair", "hill", "polybius", "morse", "a1z26"};
  EXPECT_EQ(is_exact(), std::ranges::count(kLossy, cipher().name) == 0);
  const Texts texts = whole_corpus(example(), {.records = 3});
  EXPECT_NE(texts.cipher, texts.plain);
}

TEST_P(Conformance, HasTheFunctionsThatItsTraitsNeed) {
  if (cipher().wrapping.widths.size() == 0 && !cipher().takes_whole_input())
    GTEST_SKIP() << "it never takes a file as one message by default";
  const Key key = cipher().key(example().key, Direction::decode);
  EXPECT_NE(key.transform->stream(best_kernels()), nullptr);
}

TEST_P(Conformance, RefusesAWordThatAnOptionLacks) {
  for (const Parameter* option : all_parameters()) {
    if (option == &parameter::key_field) continue;  // The field selector reads it.
    if (option == &parameter::key && cipher().takes(*option) && cipher().is_byte_code()) continue;
    KeyOptions wrong = example().key;
    wrong[*option] = "\x01";
    EXPECT_THROW(cipher().key(wrong, Direction::decode), Failure) << option->name;
  }
}

TEST_P(Conformance, ARandomKeyParsesBack) {
  for_draws(60, [](const Draw& draw) {
    const Key key = cipher().key(draw.encoding.key, Direction::encode);
    const std::string encrypted = map_input(cipher(), *key.transform, draw.plain).value_or("bad");
    EXPECT_EQ(map(key.options, Direction::decode, encrypted), draw.plain);
  });
}

TEST_P(Conformance, DecodeUndoesEncode) {
  for_draws(60, [](const Draw& draw) {
    const bool takes_odd = is_exact() && map(draw.encoding.key, Direction::encode, kOddLine);
    const std::string plain = draw.plain + (takes_odd ? kOddLine + draw.plain : "");
    const Outcome encoded = run(draw.encoding, plain);
    const Outcome decoded = run(draw.decoding, encoded.output);
    EXPECT_EQ(decoded.output, plain);
    EXPECT_EQ(std::max(encoded.status, decoded.status), 0);
  });
}

TEST_P(Conformance, VectorKernelsAgreeWithScalarOnes) {
  for_draws(6, [](const Draw& draw) {
    std::string line = draw.plain + draw.plain;
    std::erase(line, '\n');
    // Test with and without `kOddLine`, because an all-ASCII block may take another code path.
    for (std::string text : {kOddLine, std::string()}) {
      for (std::size_t size = 0; size < 300; ++size) text += line.substr(0, size) + '\n';
      for (const CipherOptions& way : {draw.encoding, draw.decoding}) {
        const Outcome expected = run(way, text);
        if (is_damaged_compression(expected)) continue;
        for (const Kernels* kernels : available_kernels())
          EXPECT_EQ(run(way, text, {.kernels = kernels}), expected) << kernels->name;
        EXPECT_EQ(run(way, text, {.chunk_size = 100}), expected);
        text += expected.output;
      }
    }
  });
}

TEST_P(Conformance, TheStrategyMakesNoDifference) {
  for_draws(6, [](const Draw& draw) {
    std::string text = draw.plain + kOddLine;
    for (const CipherOptions& way : {draw.encoding, draw.decoding}) {
      const Outcome expected = run(way, text);
      for (const Strategy& strategy : strategies())
        EXPECT_EQ(run(way, text, strategy), expected) << "chunks of " << strategy.chunk_size;
      text = expected.output + kOddLine + expected.output;
    }
  });
}

// With the plain layout, many lines may be transformed as one message. A file name before each line
// rules that out, so the two layouts take different code paths.
TEST_P(Conformance, TheLayoutMakesNoDifference) {
  for_draws(20, [](const Draw& draw) {
    const CipherOptions encoding = by_line(draw.encoding);
    const std::string plain = run(encoding, draw.plain).output;
    std::string named;
    for (const std::string_view line : split_lines(plain)) named += fmt::format("in:{}\n", line);
    EXPECT_EQ(run(encoding, draw.plain, {}, {.results = {Layout::with_filename}}).output, named);
  });
}

TEST_P(Conformance, LongerUnitsComeBackUnderAnyStrategy) {
  if (!cipher().takes(parameter::unit)) GTEST_SKIP() << "it has no units";
  for (const std::string unit : {"paragraph", "file"}) {
    if (unit == "paragraph" && cipher().takes_whole_input()) continue;
    for_draws(3, [&](Draw draw) {
      draw.encoding.key[parameter::unit] = draw.decoding.key[parameter::unit] = unit;
      const std::string encrypted = run(draw.encoding, draw.plain).output;
      const Outcome decoded = run(draw.decoding, encrypted);
      EXPECT_EQ(decoded.status, 0);
      EXPECT_EQ(run(draw.encoding, decoded.output).output, encrypted);
      if (is_exact()) {
        EXPECT_EQ(decoded.output, draw.plain);
      }
      for (const Strategy& strategy : strategies())
        EXPECT_EQ(run(draw.decoding, encrypted, strategy), decoded) << strategy.chunk_size;
    });
  }
}

TEST_P(Conformance, AFragmentIsRefusedOrRight) {
  for_draws(20, [](const Draw& draw) {
    CipherOptions apart = draw.encoding;
    apart.fragment = true;
    if (cipher().takes_whole_input() ||
        cipher().key(apart.key, apart.direction).transform->is_stateful()) {
      EXPECT_THROW(run(apart, draw.plain), Failure);
      return;
    }
    const std::string half = run(apart, draw.plain).output;
    EXPECT_EQ(run(draw.encoding, draw.plain + draw.plain).output, half + half);
  });
}

TEST_P(Conformance, AFieldWithLineEndingsRoundTrips) {
  const std::string cells = "\"\nab\r\n\"\"é\"\", c\rdefg\n\",x\n";
  const std::string members = "{\"m\":\"\\nab\\r\\n\\\"é\\\", c\\u0000defg\\n\"}\n";
  for (const auto& [fields, plain] :
       {std::pair{FieldOptions{.csv_field = "1", .raw_cells = true}, cells},
        std::pair{FieldOptions{.json_field = "m"}, members}}) {
    CipherOptions way = by_line(example());
    way.fields = fields;
    const CipherOptions back = way;
    way.direction = Direction::encode;
    const Outcome encoded = run(way, plain);
    EXPECT_EQ(encoded.output == plain, encoded.status == 1);
    const std::string decoded = run(back, encoded.output).output;
    if (is_exact()) {
      EXPECT_EQ(decoded, plain);
    } else if (encoded.status == 0) {
      EXPECT_EQ(run(way, decoded).output, encoded.output);
    }
  }
}

TEST_P(Conformance, AKeyFieldIsReadAsTheKeyIs) {
  if (!cipher().takes_key()) GTEST_SKIP() << "it has no key";
  for_draws(20, [](const Draw& draw) {
    CipherOptions each = draw.encoding;
    each.key[parameter::key].reset();
    each.key[parameter::restart].reset();
    each.fields = {.field = "2-", .delimiter = "\t"};
    each.key[parameter::key_field] = "1";
    const CipherOptions keyed = by_line(draw.encoding);
    std::string plain;
    std::string encrypted;
    for (const std::string_view line : split_lines(draw.plain)) {
      plain += fmt::format("{}\t{}\n", *draw.encoding.key[parameter::key], line);
      encrypted += fmt::format("{}\t{}", *draw.encoding.key[parameter::key],
                               run(keyed, fmt::format("{}\n", line)).output);
    }
    EXPECT_EQ(run(by_line(each), plain).output, encrypted);
  });
}

TEST_P(Conformance, RandomKeysDecodeAgain) {
  if (!cipher().takes_key() || cipher().takes_whole_input())
    GTEST_SKIP() << "it has no key for a line";
  const std::string plain = whole_corpus(example(), {.records = 200}).plain;
  const std::string name(cipher().name);
  const std::string made =
      run({.cipher = name, .direction = Direction::encode, .random_keys = {true}}, plain).output;
  CipherOptions back{name};
  if (made.find('\t') < made.size()) {
    back.fields = {.field = "2-", .delimiter = "\t"};
    back.key[parameter::key_field] = "1";
  }
  const std::string decoded = run(back, made).output;
  std::string messages;
  for (const std::string_view line : split_lines(decoded))
    messages.append(line.substr(line.find('\t') + 1)).append("\n");
  EXPECT_EQ(messages, plain);
  EXPECT_EQ(made.find(plain.substr(0, 200)), std::string::npos);
}

TEST_P(Conformance, CrackFindsTheExampleKey) {
  if (cipher().search == nullptr && cipher().layer_kind == LayerKind::none) {
    EXPECT_THROW(cracking({std::string(cipher().name)}, {}, best_kernels()), Failure);
    return;
  }
  CipherOptions options = example();
  // An example that lists symbols covers only a few letters.
  if (Random random(1); cipher().kind == CipherKind::letter_code && cipher().needs_key())
    options.key[parameter::key] = cipher().random_key({random, {}, 0, 0});
  const Texts texts = whole_corpus(options, {.records = 20});
  for (const std::string_view name : {cipher().name, std::string_view("auto")}) {
    // `auto` leaves a few escapes in a text alone, since they may be part of its plaintext.
    const auto matches = cipher().appearance.matches;
    if (name == "auto" && matches != nullptr && !matches(texts.cipher)) continue;
    const Outcome cracked =
        run(cracking({std::string(name)}, {}, best_kernels()), texts.cipher, {});
    EXPECT_EQ(cracked.output, texts.plain) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Registry, Conformance,
                         testing::ValuesIn(all_ciphers().begin(), all_ciphers().end()),
                         [](const auto& row) { return std::string(row.param->name); });

}  // namespace
}  // namespace untwist::test

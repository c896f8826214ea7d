// Compares the field selectors with their reference implementations, over random text, keys and
// strategies.

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "tests/pipeline/chance.hpp"
#include "tests/pipeline/fields_model.hpp"

namespace untwist::test {
namespace {

std::string jumble(std::initializer_list<std::string_view> pieces, std::size_t most) {
  std::string text;
  for (std::size_t left = below(most); left > 0; --left) text += one_of(pieces);
  return text;
}

/// Joins a random number of lines from `make` with random line endings.
std::string any_lines(const std::function<std::string()>& make) {
  std::string text;
  for (std::size_t left = below(12); left > 0; --left)
    text += make() + one_of(std::array{"\n", "\n", "\r\n", "\r", "\n\n"});
  return text + (below(2) == 0 ? make() : "");
}

/// Checks that the program agrees with the reference implementation `plainly`. The cipher is a
/// Vigenere whose output may contain the characters that delimit the fields.
void agree_on_fields(const FieldOptions& fields, const std::string& text,
                     const std::function<model::Expected(const model::Map&)>& plainly) {
  const std::string symbols = one_of(std::array{"abc0", "abc0, \"\\"});
  model::Classical cipher{.alphabet = symbols,
                          .either_case = false,
                          .every_character_moves = below(2) == 0,
                          .restarts_on_each_line = below(2) == 0};
  KeyOptions key{{parameter::key, ""},
                 {parameter::alphabet, symbols},
                 {parameter::advance, cipher.every_character_moves ? "all" : "letters"}};
  if (!cipher.restarts_on_each_line) key[parameter::restart] = "file";
  for (std::size_t left = 1 + below(5); left > 0; --left) {
    cipher.shifts.push_back(static_cast<int>(below(symbols.size())));
    *key[parameter::key] += symbols[cipher.shifts.back()];
  }
  const model::Expected expected = plainly(std::ref(cipher));
  // In quiet mode the first lines are not inspected for warnings, so they take the same code path
  // as the rest.
  const Outcome outcome = run(CipherOptions{.cipher = "vigenere", .key = key, .fields = fields},
                              text, any_strategy(), {.results = {.quiet = below(4) > 0}});
  RC_LOG() << testing::PrintToString(text)
           << testing::PrintToString(find_cipher("vigenere").in_order(key));
  RC_ASSERT(outcome.output == expected.output);
  RC_ASSERT(outcome.status == expected.status);
}

RC_GTEST_PROP(FieldsModel, Fields, ()) {
  const std::string text = any_lines(
      [] { return jumble({"a", "b", "c0", "é", " ", "\t", ",", "abcabcabcabcabcabcabcabc"}, 25); });
  const char delimiter = one_of(std::array{'\0', '\0', ',', ' '});
  std::vector<model::Span> ranges;
  std::string list;
  for (std::size_t left = 1 + below(3), next = 1; left > 0; --left) {
    const std::size_t first = next + below(3);
    const bool open = left == 1 && below(2) == 0;
    ranges.push_back({first, open ? SIZE_MAX : first + below(2) * below(3)});
    list += fmt::format(",{}-{}", first, open ? "" : std::to_string(ranges.back().end));
    next = ranges.back().end + 1;
  }
  FieldOptions fields{.field = list.substr(1)};
  if (delimiter != 0) fields.delimiter = std::string(1, delimiter);
  agree_on_fields(fields, text, [&](const model::Map& map) {
    return model::fields(text, ranges, delimiter, map);
  });
}

RC_GTEST_PROP(FieldsModel, Matches, ()) {
  const std::string text =
      any_lines([] { return jumble({"a", "b", "c0", "=", " ", "<", ">"}, 25); });
  const std::string pattern =
      one_of(std::array{"[ab]+", "=([^\n]*)", "<([^\n]*?)>", "<[^>]*>|([^<]+)", "^\\S+", "c0? ?$"});
  agree_on_fields({.match = pattern}, text, [&](const model::Map& map) {
    return model::matches(text, std::regex(pattern), map);
  });
}

RC_GTEST_PROP(FieldsModel, Csv, ()) {
  const bool tidy = below(2) == 0;
  const auto cell = [tidy] {
    if (below(2) == 0)
      return jumble({"a", "é", " ", "abcabcabcabcabcabcabcabc", tidy ? "b" : "\""}, 5);
    return '"' +
           jumble({"a", "b0", ",", "\"\"", "\n", "\r\n", " ",
                   tidy ? "abcabcabcabcabcabcabcabc" : "\""},
                  6) +
           '"';
  };
  const std::string text = any_lines([&] {
    std::string row = cell();
    for (std::size_t left = below(6); left > 0; --left) row += ',' + cell();
    return row;
  });
  const std::size_t first = 1 + below(4);
  const std::size_t second = 1 + below(6);
  agree_on_fields({.csv_field = fmt::format("{},{}-{}", first, second, second + 1),
                   .delimiter = ",",
                   .raw_cells = true},
                  text, [&](const model::Map& map) {
                    return model::csv(text, {first, second, second + 1}, map);
                  });
}

std::string any_json(int depth, std::size_t kind) {
  if (kind == 0) return one_of(std::array{"null", "true", "-1.5e3", "0"});
  if (kind < 4 || depth == 0)
    return '"' + jumble({"a", "b0", " ", ",", "}", "\\\"", "\\\\", "\\n", "\\/", "\\u0061"}, 6) +
           '"';
  std::string text = kind == 4 ? "[" : "{";
  for (std::size_t i = 0, count = below(4); i < count; ++i) {
    text += i == 0 ? "" : one_of(std::array{",", " , "});
    text += kind == 4 ? "" : one_of(std::array{R"("a":)", R"("b" : )", R"("\u0061":)", R"("ab":)"});
    text += any_json(depth - 1, below(6));
  }
  return text + (kind == 4 ? "]" : "}");
}

RC_GTEST_PROP(FieldsModel, JsonLines, ()) {
  const std::string text = any_lines([] {
    std::string line = any_json(3, below(8) == 0 ? below(5) : 5);
    // Do not corrupt the line near a backslash, because that could create an escape that the
    // reference implementation does not support.
    const std::size_t place = below(line.size());
    if (below(6) == 0 && line.find('\\', place - std::min<std::size_t>(place, 5)) > place)
      line.replace(place, below(2),
                   one_of(std::array{"", "\"", ",", ":", "}", "]", "{", "[", "1", "\n"}));
    return line;
  });
  agree_on_fields({.json_field = "a,b.a,b.1,ab.0.b"}, text, [&](const model::Map& map) {
    return model::json_lines(text, {".a", ".b.a", ".b.1", ".ab.0.b"}, map);
  });
}

}  // namespace
}  // namespace untwist::test

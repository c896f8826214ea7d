// Tests that a random recipe gives the same output as running its steps one after another.

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/recipe/recipe_runner.hpp"
#include "pipeline/corpus/corpus.hpp"
#include "tests/pipeline/chance.hpp"
#include "tests/support.hpp"

namespace untwist::test {
namespace {

StepOptions any_step() {
  const Cipher& cipher = *one_of(all_ciphers());
  if (cipher.takes_whole_input())
    return any_step();  // A shell pipeline would not keep its records.
  StepOptions step{std::string(cipher.name)};
  if (cipher.takes(parameter::advance) && below(2) == 0) step.key[parameter::advance] = "all";
  if (cipher.takes(parameter::restart) && below(3) == 0) step.key[parameter::restart] = "line";
  Random random(below(1000));
  if (cipher.takes_key())
    step.key[parameter::key] = cipher.random_key({random, step.key, 0, 1 + below(9)});
  return step;
}

bool is_lossy(const StepOptions& step) {
  return std::ranges::count(
             std::array{"playfair", "hill", "polybius", "morse", "a1z26", "symbols", "twist"},
             step.cipher) > 0;
}

std::vector<StepOptions> any_recipe() {
  std::vector<StepOptions> steps(2 + below(3));
  std::ranges::generate(steps, any_step);
  return steps;
}

/// Returns options that make every line a record, even if base64 or hex happens to look wrapped.
CipherOptions by_line(const std::vector<StepOptions>& steps, Direction direction,
                      const FieldOptions& fields) {
  CipherOptions options{.cipher = steps[0].cipher,
                        .key = steps[0].key,
                        .direction = direction,
                        .fields = fields,
                        .then = {steps.begin() + 1, steps.end()}};
  if (steps.size() > 1 || find_cipher(options.cipher).is_byte_code())
    options.key[parameter::unit] = "line";
  return options;
}

Outcome step_by_step(std::vector<StepOptions> steps, Direction direction,
                     const FieldOptions& fields, const std::string& input) {
  if (direction == Direction::encode) std::ranges::reverse(steps);
  Outcome outcome{input};
  for (const StepOptions& step : steps) {
    const Outcome next = run(by_line({step}, direction, fields), outcome.output);
    outcome = {next.output, "", std::max(outcome.status, next.status)};
  }
  return outcome;
}

/// Returns the outcome, after comparing it with that of the separate steps.
Outcome compare(const std::vector<StepOptions>& steps, Direction direction,
                const FieldOptions& fields, const std::string& input) {
  const CipherOptions options = by_line(steps, direction, fields);
  RC_LOG() << with_flags(make_recipe(options).describe()) << " on " << testing::PrintToString(input)
           << '\n';
  const Outcome expected = step_by_step(steps, direction, fields, input);
  Outcome outcome = run(options, input, any_strategy());
  RC_ASSERT(outcome.status == expected.status);
  // A shell pipeline would go on to transform the copy of a bad record.
  if (!fields.selects_fields() || outcome.status == 0) RC_ASSERT(outcome.output == expected.output);
  RC_ASSERT(outcome == run(options, input));
  return outcome;
}

std::string any_lines() {
  const auto lines = [] {
    return whole_corpus({"rot13"}, {.records = below(8), .seed = below(1000)}).plain;
  };
  return lines() + one_of(std::array{"", "\n", "Ça va, 100%?\n"}) + lines();
}

RC_GTEST_PROP(Recipes, EqualTheirStepsOnLines, ()) {
  const std::vector<StepOptions> steps = any_recipe();
  const Outcome encoded = compare(steps, Direction::encode, {}, any_lines());
  // After a lossy step, a byte code could decode to line endings, which a pipeline would normalize.

  if (encoded.status == 0 && std::none_of(steps.begin(), steps.end() - 1, is_lossy))
    compare(steps, Direction::decode, {}, encoded.output);
}

RC_GTEST_PROP(Recipes, EqualTheirStepsOnFields, ()) {
  const std::vector<StepOptions> steps = any_recipe();
  const std::string lines = any_lines();
  std::string records;
  for (const std::string_view line : split_lines(lines))
    records += fmt::format(R"({{"m":"{}"}})"
                           "\n",
                           line);
  compare(steps, Direction::encode, {.json_field = "m"}, records);
}

std::string any_bytes() {
  constexpr std::array kPieces{"\n",   "\r\n", "\r",           "\n\n", "\xEF\xBB\xBF", "é",
                               "\xFF", " ",    "\x1F\x8B\x08", "word", "Two words"};
  std::string bytes;
  for (std::size_t left = below(60); left > 0; --left) bytes += one_of(kPieces);
  return bytes;
}

RC_GTEST_PROP(Recipes, StreamAWholeFileAndGetItBack, ()) {
  std::vector<StepOptions> steps = any_recipe();
  std::erase_if(steps, is_lossy);
  steps.insert(steps.begin(), {one_of(std::array{"base64", "hex"}), {{parameter::unit, "file"}}});
  CipherOptions options{.cipher = steps[0].cipher,
                        .key = steps[0].key,
                        .direction = Direction::encode,
                        .then = {steps.begin() + 1, steps.end()}};
  const std::string bytes = any_bytes();
  const auto recipe = std::make_shared<const Recipe>(make_recipe(options));
  RC_LOG() << with_flags(recipe->describe()) << " on " << testing::PrintToString(bytes);
  const Outcome encoded = run(options, bytes, any_strategy());

  Buffer padded;
  Buffer in_one_piece;
  padded.append(bytes);
  Message message{padded.view()};
  RecipeRunner(recipe).apply({{{&message, 1}, false, &plain_kernels}}, in_one_piece);
  RC_ASSERT(encoded == Outcome{bytes.empty() ? "" : std::string(in_one_piece.view())});
  options.direction = Direction::decode;
  RC_ASSERT(run(options, encoded.output, any_strategy()) == Outcome{bytes});
}

}  // namespace
}  // namespace untwist::test

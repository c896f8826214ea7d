// A random recipe gives what its steps give when they are run one after another.

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "core/ciphers/transforms/periodic.hpp"
#include "pipeline/corpus/corpus.hpp"
#include "tests/pipeline/chance.hpp"
#include "tests/support.hpp"

namespace untwist::test {
namespace {

StepOptions any_step() {
  const Cipher& cipher = *one_of(all_ciphers());
  StepOptions step{std::string(cipher.name)};
  if (cipher.takes(parameter::advance) && below(2) == 0) step.key[parameter::advance] = "all";
  if (cipher.takes(parameter::restart) && below(3) == 0) step.key[parameter::restart] = "line";
  Random random(below(1000));
  if (cipher.takes_key())
    step.key[parameter::key] = cipher.random_key({random, step.key, 0, 1 + below(9)});
  return step;
}

std::vector<StepOptions> any_recipe() {
  std::vector<StepOptions> steps(2 + below(3));
  std::ranges::generate(steps, any_step);
  return steps;
}

/// Every line is a record, even if a byte code happens to look wrapped.
CipherOptions by_line(const std::vector<StepOptions>& steps, Direction direction,
                      const FieldOptions& fields) {
  CipherOptions options{.cipher = steps[0].cipher,
                        .key = steps[0].key,
                        .direction = direction,
                        .fields = fields,
                        .then = {steps.begin() + 1, steps.end()}};
  if (steps.size() > 1 || find_cipher(options.cipher).is_byte_code)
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
  const auto is_lossy = [](const StepOptions& step) {
    return std::ranges::count(std::array{"playfair", "hill", "polybius", "morse", "twist"},
                              step.cipher) > 0;
  };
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

}  // namespace
}  // namespace untwist::test

#include "core/crack/solutions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/analysis/survey.hpp"
#include "core/crack/stepping.hpp"
#include "core/option_ref.hpp"

namespace untwist {
namespace {

/// Returns the recipe that removes the layers of `node` and then applies `cipher`, if that is set.
/// It spells out the options that the search assumed. `identity` gives a step that changes nothing.
std::vector<Step> recipe_at(const Node& node, std::optional<Step> cipher,
                            const SearchContext& identity, bool on_fields) {
  const auto unchanged = [&] {
    return Step{identity.cipher, make_key(identity, identity.options.known)};
  };
  std::vector<Step> steps = node.layers;
  if (cipher || steps.empty()) steps.push_back(cipher ? std::move(*cipher) : unchanged());
  if (steps[0].cipher->takes_whole_input() && !steps[0].key->options[parameter::unit] && !on_fields)
    steps[0] = steps[0].with_unit(Unit::file, false);
  if (steps.size() == 1) return steps;
  // Within a field, a key restarts at each line only if `--restart` says so.
  Step& last = steps.back();
  if (on_fields && last.cipher->takes(parameter::restart) &&
      !last.key->options[parameter::restart] &&
      count_messages(node.text, Unit::line) > node.records) {
    const auto key = std::make_shared<Key>(*last.key);
    key->options.choose(parameter::restart, Restart::line);
    last.key = key;
  }
  // A later step sees one record at a time. If its messages span several, the recipe needs a first
  // step that makes the whole input one record.
  const auto spans_records = [first = steps[0].key->unit](const Step& step) {
    return step.key->unit > first;
  };
  if (node.records < 2 || std::ranges::none_of(steps, spans_records)) return steps;
  for (Step& step : steps) {
    if (step.cipher->is_byte_code() && !step.cipher->takes_whole_input())
      step = step.with_unit(step.key->unit);
  }
  if (steps[0].cipher->takes(parameter::unit)) steps.insert(steps.begin(), unchanged());
  steps[0] = steps[0].with_unit(Unit::file);
  return steps;
}

Solution solution_at(const Node& node, std::optional<Step> cipher, std::string_view plaintext,
                     const SearchContext& identity) {
  const bool is_in_flag = node.is_in_flag() && (!node.layers.empty() || plaintext != node.text);
  return {.steps = recipe_at(node, std::move(cipher), identity,
                             identity.options.on_fields || is_in_flag),
          .title_lines = static_cast<std::size_t>(std::ranges::count(node.title, '\n')),
          .plaintext = node.is_in_flag() ? node.output(plaintext) : std::string(plaintext),
          .model = identity.model,
          .is_in_flag = is_in_flag};
}

}  // namespace

Solution solution_for(const Candidate& candidate, const SearchContext& identity,
                      double confidence) {
  const Node& node = *candidate.node;
  std::optional<Step> cipher;
  if (node.layers.empty() || candidate.plaintext != node.sample())
    cipher = {candidate.context->cipher, with_best_stepping(candidate)};
  Solution solution = solution_at(node, std::move(cipher), candidate.plaintext, identity);
  solution.model = candidate.context->model;
  solution.confidence = confidence;
  solution.uncertainty = candidate.uncertainty;
  if (!node.layers.empty() || node.is_in_flag()) solution.uncertainty.refinement = {};
  return solution;
}

Solution unsolved_at(const Node& node, const SearchContext& identity, const std::string& limit) {
  const std::string advice =
      !limit.empty()
          ? limit
          : fmt::format("'untwist analyze' shows its statistics, and {} lists the best guesses",
                        option_ref("top", "5"));
  Solution solution = solution_at(node, std::nullopt, node.sample(), identity);
  const std::string kind = looks_like(node.sample(), *identity.model);
  solution.warning = {fmt::format(
      "no key gives readable text; {}; {}",
      kind == kTooLittleText ? "the input is too short to classify" : "it looks like " + kind,
      advice)};
  return solution;
}

}  // namespace untwist

#include "pipeline/api/options.hpp"

#include "core/error.hpp"
#include "core/recipe/registry.hpp"
#include "stages/read/model_source.hpp"

namespace untwist::api {
namespace {

/// The key options that also have a member of their own in `Options`.
const std::map<std::string, std::optional<std::string> Options::*> kKeyMembers{
    {"key", &Options::key},
    {"pairs", &Options::pairs},
    {"alphabet", &Options::alphabet},
    {"advance", &Options::advance},
    {"restart", &Options::restart},
    {"inverted", &Options::inverted},
    {"unit", &Options::unit},
    {"move", &Options::move},
    {"key_field", &Options::key_field},
    {"lang", &Options::lang},
    {"model", &Options::model}};

const Parameter& parameter_called(std::string_view name) {
  for (const Parameter* parameter : all_parameters()) {
    if (member_name(parameter->name) == name) return *parameter;
  }
  throw Failure("no key option is called {}", excerpt(name));
}

StepOptions inner_step(const RecipeStep& step) {
  StepOptions inner{step.cipher, {{parameter::key, step.key}}};
  for (const auto& [name, value] : step.key_options) inner.key[parameter_called(name)] = value;
  return inner;
}

/// Returns the unit that the byte encoding `code` has within `recipe`. Without an explicit unit,
/// running the step by itself would detect again whether its input is wrapped. The unit "paragraph"
/// acts like "file" here, except that the result gets a final line ending.
const char* unit_on_its_own(const Step& code, const Recipe& recipe) {
  if (recipe.unit() == Unit::file) return recipe.completes_last_line() ? "paragraph" : "file";
  return code.key->unit == Unit::line ? "line" : "paragraph";
}

Options public_options(const Step& step, const FieldOptions& fields) {
  Options options{.cipher = std::string(step.cipher->name),
                  .field = fields.field,
                  .csv_field = fields.csv_field,
                  .json_field = fields.json_field,
                  .match = fields.match,
                  .delimiter = fields.delimiter,
                  .header = fields.header,
                  .raw_cells = fields.raw_cells};
  for (const auto& [name, value] : step.cipher->in_order(step.key->options)) {
    const auto member = kKeyMembers.find(member_name(name));
    if (member == kKeyMembers.end()) {
      options.key_options[member_name(name)] = value;
    } else {
      options.*member->second = value;
    }
  }
  return options;
}

}  // namespace

CipherOptions cipher_options(const Options& options, Direction direction,
                             std::vector<std::string>* models) {
  CipherOptions inner{.cipher = options.cipher,
                      .direction = direction,
                      .strict = options.strict,
                      .concatenated = options.concatenated,
                      .fields = {.field = options.field,
                                 .csv_field = options.csv_field,
                                 .json_field = options.json_field,
                                 .match = options.match,
                                 .delimiter = options.delimiter,
                                 .header = options.header,
                                 .raw_cells = options.raw_cells,
                                 .max_record = options.max_line.value_or(kDefaultMaxLine)},
                      .random_keys = {options.random_key, options.seed, options.key_length},
                      .exact = options.exact};
  for (const auto& [name, member] : kKeyMembers) {
    if (options.*member) inner.key[parameter_called(name)] = options.*member;
  }
  for (const auto& [name, value] : options.key_options) inner.key[parameter_called(name)] = value;
  for (const RecipeStep& step : options.then) inner.then.push_back(inner_step(step));
  std::vector<std::string> paths = load_models(inner);
  if (models != nullptr) *models = std::move(paths);
  return inner;
}

std::vector<RecipeStep> public_recipe(const Recipe& recipe) {
  std::vector<RecipeStep> steps;
  for (const Step& step : recipe.steps) {
    RecipeStep& added = steps.emplace_back(
        RecipeStep{std::string(step.cipher->name), step.key->options[parameter::key]});
    for (const auto& [name, value] : step.options()) {
      if (name != parameter::key.name) added.key_options[member_name(name)] = value;
    }
  }
  return steps;
}

std::vector<Options> separate_steps(const CrackResult& result) {
  const Recipe& recipe = *result.recipe;
  // A pattern may not match what one step makes of its field, and binary data has no lines.
  const bool has_binary =
      std::ranges::any_of(recipe.steps, &Cipher::takes_whole_input, &Step::cipher);
  if (recipe.steps.size() > 1 && (result.fields.match || has_binary)) {
    Options all = public_options(recipe.steps[0], result.fields);
    all.exact = recipe.exact;
    all.unit = recipe.steps[0].key->options[parameter::unit];
    all.then = public_recipe(recipe);
    all.then.erase(all.then.begin());
    return {all};
  }
  std::vector<Options> steps;
  for (const Step& step : recipe.steps) {
    Options options = public_options(step, result.fields);
    options.exact = recipe.exact;
    // The apostrophe that guards against spreadsheet formulas must not be added to a cell that a
    // later step still has to decode.
    options.raw_cells |= options.csv_field && &step != &recipe.steps.back();
    // The first step sees the same lines on its own, so it also finds that they are not wrapped.
    const bool guesses_alike = steps.empty() && recipe.unit() == Unit::line;
    if (step.cipher->is_byte_code() && !options.unit && !recipe.on_fields && !guesses_alike)
      options.unit = unit_on_its_own(step, recipe);
    steps.push_back(std::move(options));
  }
  return steps;
}

}  // namespace untwist::api

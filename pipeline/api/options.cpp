#include "pipeline/api/options.hpp"

#include "core/error.hpp"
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
    if (member_name(*parameter) == name) return *parameter;
  }
  throw Failure("no key option is called {}", excerpt(name));
}

}  // namespace

std::string member_name(const Parameter& parameter) {
  return replaced(std::string(parameter.name), "-", "_");
}

CipherOptions cipher_options(const Options& options, Direction direction) {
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
                                 .raw_cells = options.raw_cells},
                      .random_keys = {options.random_key, options.seed, options.key_length}};
  for (const auto& [name, member] : kKeyMembers) {
    if (options.*member) inner.key[parameter_called(name)] = options.*member;
  }
  for (const auto& [name, value] : options.key_options) inner.key[parameter_called(name)] = value;
  if (options.exact) inner.key.accents = Accents::apart;
  load_model(inner.key);
  return inner;
}

Options public_options(const CipherOptions& inner) {
  Options options{.cipher = inner.cipher,
                  .field = inner.fields.field,
                  .csv_field = inner.fields.csv_field,
                  .json_field = inner.fields.json_field,
                  .match = inner.fields.match,
                  .delimiter = inner.fields.delimiter,
                  .header = inner.fields.header,
                  .raw_cells = inner.fields.raw_cells};
  for (const Parameter* parameter : inner.key.given()) {
    const std::string name = member_name(*parameter);
    const auto member = kKeyMembers.find(name);
    if (member == kKeyMembers.end()) {
      options.key_options[name] = *inner.key[*parameter];
    } else {
      options.*member->second = inner.key[*parameter];
    }
  }
  return options;
}

}  // namespace untwist::api

#include "core/recipe/cipher.hpp"

#include <algorithm>
#include <iterator>
#include <range/v3/view/concat.hpp>

#include "core/ciphers/transforms/paragraphs.hpp"
#include "core/error.hpp"

namespace untwist {

bool Cipher::takes(const Parameter& parameter) const {
  return std::ranges::count(kCommonParameters, &parameter) > 0 ||
         std::ranges::count(parameters, &parameter) > 0;
}

std::string Cipher::parameter_list() const {
  std::string list;
  for (const Parameter* parameter : parameters)
    list.append(list.empty() ? "" : ", ").append(parameter->ref());
  return list;
}

std::vector<std::pair<std::string_view, std::string>> Cipher::in_order(
    const KeyOptions& given) const {
  std::vector<std::pair<std::string_view, std::string>> options;
  for (const Parameter* parameter : ranges::views::concat(parameters, kCommonParameters)) {
    if (const auto& value = given[*parameter]) options.emplace_back(parameter->name, *value);
  }
  return options;
}

const Parameter* Cipher::unsupported_option(const KeyOptions& given) const {
  std::vector<const Parameter*> foreign = given.given();
  std::erase_if(foreign, [this](const Parameter* parameter) { return takes(*parameter); });
  return foreign.empty() ? nullptr : std::ranges::min(foreign, {}, &Parameter::name);
}

void Cipher::check_options(const KeyOptions& given) const {
  if (const Parameter* foreign = unsupported_option(given)) {
    throw Failure("{} takes no {}; it {}", name, foreign->ref(),
                  parameters.size() == 0 ? "has no key and no options of its own"
                                         : "takes only " + parameter_list());
  }
  given.language();
}

Key Cipher::key(const KeyOptions& given, Direction direction) const {
  check_options(given);
  const bool is_empty = given[parameter::key] == "";
  if (needs_key() && (is_empty || !given.has_key())) {
    throw Failure("{}{} needs {}: {}, such as {}", is_empty ? "the key is empty; " : "", name,
                  parameter::key.ref(), key_form, example_key);
  }
  Key parsed = parse_key(given, direction);
  parsed.unit = given.unit();
  if (parsed.unit == Unit::paragraph) parsed.transform = by_paragraphs(parsed.transform, direction);
  std::ranges::move(given.warnings(), std::back_inserter(parsed.warnings));
  return parsed;
}

}  // namespace untwist

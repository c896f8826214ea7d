#include "stages/select/options.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text/text.hpp"

namespace untwist {

void FieldOptions::check(const KeyOptions& key) const {
  constexpr std::string_view kSelectingOptions = "--field, --csv-field, --json-field or --match";
  if (std::ranges::count_if(std::array{&field, &csv_field, &json_field, &match},
                            [](const auto* option) { return option->has_value(); }) > 1)
    throw Failure("give only one of {}", kSelectingOptions);
  if (selects_fields()) key.refuse_long_units("each part that is picked is a message");
  if (key_field && !selects_fields())
    throw Failure("--key-field needs {}, to pick the message", kSelectingOptions);
  if (delimiter && !field && !csv_field) throw Failure("--delimiter needs --field or --csv-field");
  if (raw_cells && !csv_field) throw Failure("--raw-cells needs --csv-field");
}

std::optional<char> FieldOptions::delimiter_character() const {
  if (!delimiter) return std::nullopt;
  if (delimiter == "\\t") return '\t';
  const char c = delimiter->size() == 1 ? delimiter->front() : '\n';
  if (c == '\n' || c == '\r' || static_cast<std::uint8_t>(c) > 0x7F) {
    throw Failure("--delimiter takes one ASCII character that is no line end, or \\t, not {}",
                  excerpt(*delimiter));
  }
  return c;
}

std::string FieldOptions::typed() const {
  std::string words;
  for (const auto& option : kFieldOptions<>) {
    if (const auto& value = this->*option.member) words += shell_option(option.flag, *value);
  }
  if (header > 0) words += shell_option("--header", std::to_string(header));
  return words + (raw_cells ? " --raw-cells" : "");
}

}  // namespace untwist

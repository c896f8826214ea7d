#include "stages/select/options.hpp"

#include <algorithm>
#include <array>

#include "core/text/text.hpp"

namespace untwist {

namespace {

std::string selecting_options() {
  return fmt::format("{}, {}, {} or {}", option_ref("field"), option_ref("csv-field"),
                     option_ref("json-field"), option_ref("match"));
}

}  // namespace

void FieldOptions::check() const {
  if (std::ranges::count_if(std::array{&field, &csv_field, &json_field, &match},
                            [](const auto* option) { return option->has_value(); }) > 1)
    throw Failure("give only one of {}", selecting_options());
  if (delimiter && !field && !csv_field)
    throw Failure("{} needs {} or {}", option_ref("delimiter"), option_ref("field"),
                  option_ref("csv-field"));
  if (raw_cells && !csv_field)
    throw Failure("{} needs {}", option_ref("raw-cells"), option_ref("csv-field"));
}

void FieldOptions::check_key_field(const KeyOptions& key) const {
  if (key[parameter::key_field] && !selects_fields())
    throw Failure("{} needs {}, to select the message", parameter::key_field.ref(),
                  selecting_options());
}

std::optional<char> FieldOptions::delimiter_character() const {
  if (!delimiter) return std::nullopt;
  if (delimiter == "\\t") return '\t';
  const char c = delimiter->size() == 1 ? delimiter->front() : '\n';
  if (c == '\n' || c == '\r' || static_cast<std::uint8_t>(c) > 0x7F) {
    throw Failure("{} takes one ASCII character other than a line ending, or \\t, not {}",
                  option_ref("delimiter"), excerpt(*delimiter));
  }
  return c;
}

Failure only_keys_selected() {
  return Failure("only the {} is selected, and it is copied unchanged, so there is no message",
                 parameter::key_field.ref());
}

}  // namespace untwist

#include "stages/select/options.hpp"

#include <algorithm>
#include <vector>

#include "core/text/text.hpp"

namespace untwist {

namespace {

std::string selecting_options() {
  std::array<std::string, kSelectingOptions.size()> refs;
  std::ranges::transform(kSelectingOptions, refs.begin(),
                         [](const SelectingOption& option) { return option_ref(option.name); });
  return joined_list(std::vector<std::string_view>(refs.begin(), refs.end()), "or");
}

std::ptrdiff_t count_selecting_options(const FieldOptions& options) {
  return std::ranges::count_if(kSelectingOptions, [&](const SelectingOption& option) {
    return (options.*option.value).has_value();
  });
}

}  // namespace

bool FieldOptions::selects_fields() const { return count_selecting_options(*this) > 0; }

void FieldOptions::check() const {
  if (count_selecting_options(*this) > 1) throw Failure("give only one of {}", selecting_options());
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

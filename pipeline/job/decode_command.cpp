#include "pipeline/job/decode_command.hpp"

#include "pipeline/job/flags.hpp"

namespace untwist {

std::string decode_command(const CrackResult& result, const Input& input,
                           const TextOptions& options) {
  std::string command = "untwist decode " + with_flags(result.recipe->describe());
  const auto add_value = [&](std::string_view name, const std::optional<std::string>& value) {
    if (value) command += ' ' + as_flag(name, *value);
  };
  const auto add_number = [&](std::string_view name, std::uint64_t value, std::uint64_t usual) {
    if (value != usual) add_value(name, std::to_string(value));
  };
  const auto add_switch = [&](std::string_view name, bool is_on) {
    if (is_on) command += ' ' + as_flag(name);
  };
  const FieldOptions& fields = result.fields;
  add_value("field", fields.field);
  add_value("csv-field", fields.csv_field);
  add_value("json-field", fields.json_field);
  add_value("match", fields.match);
  add_value("delimiter", fields.delimiter);
  add_number("header", fields.header, 0);
  add_switch("raw-cells", fields.raw_cells);
  add_switch("binary", options.binary);
  add_switch("exact", options.exact);
  add_number("max-line", options.max_line, TextOptions().max_line);
  return command + as_operand(input);
}

std::string as_operand(const Input& input) {
  if (input.text) return " --text " + shell_word(*input.text);
  if (input.is_standard_input()) return "";
  if (input.outermost().is_standard_input())
    return ' ' + shell_word("/dev/stdin" + input.name.substr(kStandardInput.size()));
  return (input.name.starts_with('-') ? " -- " : " ") + shell_word(input.name);
}

}  // namespace untwist

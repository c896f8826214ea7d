#include "pipeline/job/decode_command.hpp"

#include "pipeline/job/flags.hpp"
#include "stages/manifest/row.hpp"

namespace untwist {

std::string decode_command(const CrackResult& result, const Input& input,
                           const TextOptions& options) {
  std::string command = "untwist decode " + with_flags(result.recipe->describe());
  for (const auto& [name, value] : reading_options(result.fields, options)) {
    std::optional<std::string> word;
    if (const auto* text = std::get_if<std::string>(&value)) word = *text;
    if (const auto* number = std::get_if<std::uint64_t>(&value)) word = std::to_string(*number);
    command += ' ' + as_flag(name, word);
  }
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

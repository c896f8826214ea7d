#include "pipeline/cli/escape_arguments.hpp"

#include <utility>

namespace untwist::cli {
namespace {

/// Whether `word` ends in an option that takes the next argument as its value.
bool awaits_value(const std::string& word, const TakesValue& takes_value) {
  if (word.starts_with("--")) return takes_value(word);
  for (std::size_t i = 1; word.starts_with('-') && i < word.size(); ++i) {
    if (takes_value({'-', word[i]})) return i + 1 == word.size();
  }
  return false;
}

/// CLI11 parses `[a,b]` as a list, `++` and `%%` as special tokens, and `--key=` as still needing a
/// value. A key or a file name can have any of these forms.
bool looks_like_syntax(const std::string& word) {
  return word.ends_with(']') || word == "++" || word == "%%" || word == "{}" ||
         (word.starts_with("--") && word.ends_with('='));
}

}  // namespace

// `--` is handled here because CLI11 treats it as the end of a subcommand once the subcommand has
// all its required operands.
std::vector<std::string> escape_arguments(std::span<const char* const> words,
                                          const TakesValue& takes_value) {
  std::vector<std::string> line;
  bool options_ended = false;
  bool is_value = false;
  for (std::string word : words) {
    if (word == "--" && !is_value && !std::exchange(options_ended, true)) continue;
    const bool hidden = (options_ended || is_value) && word.starts_with('-');
    is_value = !options_ended && !is_value && awaits_value(word, takes_value);
    if (looks_like_syntax(word)) word += '\0';
    line.push_back(hidden ? '\0' + word : word);
  }
  return line;
}

std::string unescape_argument(std::string text) {
  std::erase(text, '\0');
  return text;
}

}  // namespace untwist::cli

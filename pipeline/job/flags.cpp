#include "pipeline/job/flags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text/text.hpp"

namespace untwist {

std::string as_flag(std::string_view name, std::optional<std::string_view> value) {
  if (!value) return fmt::format("--{}", name);
  return fmt::format("--{}{}{}", name, value->starts_with('-') ? '=' : ' ', shell_word(*value));
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_alphanumeric(c) || std::string_view("_-.,/").find(c) != std::string_view::npos;
  };
  const std::string word(text);
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(text);
  if (escaped(word) == word) return "'" + replaced(word, "'", R"('\'')") + "'";
  return "$'" + escaped(replaced(replaced(word, "\\", R"(\\)"), "'", R"(\')")) + "'";
}

}  // namespace untwist

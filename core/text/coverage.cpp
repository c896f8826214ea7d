#include "core/text/coverage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/option_ref.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"

namespace untwist {
namespace {

/// Calls `visit` with each letter of `text` that `alphabet` lacks, and returns the number of
/// letters of `text` that are in `alphabet`.
template <typename Visit>
std::size_t visit_lacking(const Alphabet& alphabet, std::string_view text, Visit visit) {
  std::size_t known = 0;
  while (!text.empty()) {
    const Character symbol = alphabet.at(text, 0);
    const std::string_view first = first_character(text);
    if (unicode::is_letter(first)) {
      if (!symbol.is_symbol()) visit(first);
      known += symbol.is_symbol() ? 1 : 0;
    }
    text.remove_prefix(std::max(symbol.size, first.size()));
  }
  return known;
}

}  // namespace

std::optional<std::string> lacking_case(const Alphabet& alphabet, std::string_view text) {
  if (alphabet.folds_case()) return std::nullopt;
  std::string_view example;
  visit_lacking(alphabet, text, [&](std::string_view letter) {
    const char32_t code = code_point(letter);
    const char32_t other =
        unicode::lowercase(code) == code ? unicode::uppercase(code) : unicode::lowercase(code);
    if (example.empty() && alphabet.at(unicode::utf8(other), 0).is_symbol()) example = letter;
  });
  if (example.empty()) return std::nullopt;
  return fmt::format(
      "'{}' is left unchanged, since the alphabet has it only in the other case; case is ignored "
      "only if the alphabet is all letters{} and has none in both cases",
      example, alphabet.is_ascii() ? "" : ", each with its own capital,");
}

std::optional<std::string> lacking_letters(const Alphabet& alphabet, std::string_view text) {
  if (alphabet.is_latin() && is_ascii(text)) return std::nullopt;
  std::size_t lacking = 0;
  std::string_view example;
  const std::size_t known = visit_lacking(alphabet, text, [&](std::string_view letter) {
    if (lacking++ == 0) example = letter;
  });
  const auto is_a_letter = [](char32_t code) { return unicode::is_letter(code); };
  if (lacking <= known || std::ranges::none_of(code_points(alphabet.spelling()), is_a_letter))
    return std::nullopt;
  return fmt::format(
      "most letters of the first lines, such as '{}', are outside the alphabet and are left "
      "unchanged; give {} or {} if the cipher takes an alphabet",
      example, option_ref("alphabet"), option_ref("lang"));
}

}  // namespace untwist

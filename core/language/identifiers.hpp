// Distinguishes the hashes and tokens in logs and code from words, so that they are not scored as
// language.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/text/text.hpp"

namespace untwist {

enum class Identifier : std::uint8_t { none, hexadecimal, random };

/// `run` must consist of letters and digits.
constexpr Identifier identifier_kind(std::string_view run) {
  if (run.starts_with("0x")) run.remove_prefix(2);
  const auto kind = [](char c) { return is_digit(c) ? 1U : is_upper(c) ? 2U : 4U; };
  unsigned kinds = 0;
  std::size_t changes = 0;
  bool hexadecimal = true;
  for (std::size_t at = 0; at < run.size(); ++at) {
    kinds |= kind(run[at]);
    // An upper-case letter that starts a word is not a sign of randomness.
    if (at > 0 && kind(run[at]) != kind(run[at - 1]) &&
        !(is_upper(run[at - 1]) && is_lower(run[at])))
      ++changes;
    hexadecimal &= is_digit(run[at]) || (is_letter(run[at]) && to_lower(run[at]) <= 'f');
  }
  if (hexadecimal && run.size() >= 4 && (kinds == 3 || kinds == 5)) return Identifier::hexadecimal;
  return changes >= 3 && 10 * changes >= 3 * run.size() ? Identifier::random : Identifier::none;
}

}  // namespace untwist

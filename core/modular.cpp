#include "core/modular.hpp"

#include <algorithm>

#include "core/text/text.hpp"

namespace untwist {

std::optional<int> parse_residue(std::string_view text, int modulus) {
  text = trim(text);
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  int residue = 0;
  for (const char digit : text) residue = (residue * 10 + (digit - '0')) % modulus;
  return mod(negative ? -residue : residue, modulus);
}

}  // namespace untwist

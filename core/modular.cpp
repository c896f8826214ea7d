#include "core/modular.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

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

Affine parse_affine(std::string_view text, int modulus) {
  const auto comma = text.find(',');
  const auto a = parse_residue(text.substr(0, comma), modulus);
  const auto b = parse_residue(text.substr(comma + 1), modulus);
  if (comma == std::string_view::npos || !a || !b) {
    throw Failure("the key {} is not two integers parted by a comma, such as 5,8", excerpt(text));
  }
  if (!inverse(*a, modulus)) {
    throw Failure(
        "the key {} has no inverse: its first number must share no factor with {}, "
        "the size of the alphabet",
        excerpt(text), modulus);
  }
  return {*a, *b};
}

}  // namespace untwist

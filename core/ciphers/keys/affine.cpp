#include "core/ciphers/keys/affine.hpp"

#include <algorithm>
#include <range/v3/view/cartesian_product.hpp>
#include <range/v3/view/iota.hpp>
#include <utility>

#include "core/ciphers/transforms/substitution.hpp"
#include "core/error.hpp"
#include "core/text/text.hpp"

namespace untwist {

Key affine_key(KeyOptions options, const Alphabet& alphabet, Affine encryption,
               Direction direction) {
  return {.options = std::move(options),
          .transform = substitution_transform(alphabet, encryption, direction),
          .alphabet = alphabet};
}

Affine parse_affine(std::string_view text, int modulus) {
  const auto comma = text.find(',');
  const auto a = parse_residue(text.substr(0, comma), modulus);
  const auto b = parse_residue(text.substr(comma + 1), modulus);
  if (comma == std::string_view::npos || !a || !b) {
    throw Failure("the key {} is not two integers with a comma between, such as 5,8",
                  excerpt(text));
  }
  if (!inverse(*a, modulus)) {
    throw Failure(
        "the key {} has no inverse: its first number must share no factor with {}, "
        "the size of the alphabet",
        excerpt(text), modulus);
  }
  return {*a, *b};
}

std::string spell_affine(Affine key) { return fmt::format("{},{}", key.a, key.b); }

std::vector<Affine> all_affine(int modulus) {
  using ranges::views::iota;
  std::vector<Affine> keys;
  for (const auto [a, b] :
       ranges::views::cartesian_product(iota(1, modulus + 1), iota(0, modulus))) {
    if (inverse(a, modulus)) keys.push_back({a, b});
  }
  return keys;
}

Affine random_affine(int modulus, Random& random) {
  const auto factor = [&] { return 1 + static_cast<int>(random.below(std::max(modulus - 1, 1))); };
  int a = factor();
  while (!inverse(a, modulus)) a = factor();
  return {a, static_cast<int>(random.below(modulus))};
}

}  // namespace untwist

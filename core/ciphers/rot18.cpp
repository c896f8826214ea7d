// The `rot18` cipher shifts each letter by 13 and each digit by 5.

#include "core/ciphers/transforms/substitution.hpp"
#include "core/crack/solvers/exhaustive.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::rot18 {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  Substitution table(Alphabet::latin(), {1, 13}, direction);
  table.add(Alphabet::range('0', '9'), {1, 5}, direction);
  return {.options = options,
          .transform = substitution_transform({table}),
          .alphabet = Alphabet::latin()};
}

}  // namespace

constinit const Cipher cipher{
    .name = "rot18",
    .kind = CipherKind::substitution,
    .summary = "shifts each letter by 13, and each digit by 5",
    .parse_key = parse_key,
    .search = keyless_search,
    .keys_around_code = keyless_around_code,
    .prior_bits = 3,
};

}  // namespace untwist::rot18

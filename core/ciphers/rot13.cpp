// The `rot13` cipher shifts each letter by half the alphabet.

#include "core/ciphers/keys/affine.hpp"
#include "core/crack/solvers/exhaustive.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::rot13 {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  return affine_key(options, Alphabet::latin(), {1, 13}, direction);
}

}  // namespace

constinit const Cipher cipher{
    .name = "rot13",
    .kind = CipherKind::substitution,
    .summary = "shifts each letter by 13",
    .parse_key = parse_key,
    .search = keyless_search,
    .keys_around_code = keyless_around_code,
    .scan = {.keys_for_words = without_key},
};

}  // namespace untwist::rot13

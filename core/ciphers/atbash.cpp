// The `atbash` cipher swaps the alphabet's first symbol with its last, the second with the second
// to last, and so on.

#include "core/ciphers/keys/affine.hpp"
#include "core/crack/solvers/exhaustive.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::atbash {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  return affine_key(options, options.symbols(), {-1, -1}, direction);
}

}  // namespace

constinit const Cipher cipher{
    .name = "atbash",
    .kind = CipherKind::substitution,
    .summary = "reverses the alphabet: a becomes z, b becomes y, and so on",
    .parameters = {&parameter::alphabet},
    .parse_key = parse_key,
    .search = keyless_search,
    .keys_around_code = keyless_around_code,
    .scan = {.keys_for_words = without_key},
};

}  // namespace untwist::atbash

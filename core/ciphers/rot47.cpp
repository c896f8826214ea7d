// The `rot47` cipher shifts each of the 94 visible ASCII characters by 47.

#include "core/ciphers/keys/affine.hpp"
#include "core/crack/solvers/exhaustive.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::rot47 {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  return affine_key(options, Alphabet::range('!', '~'), {1, 47}, direction);
}

}  // namespace

constinit const Cipher cipher{
    .name = "rot47",
    .kind = CipherKind::substitution,
    .summary = "shifts each ASCII character from ! to ~ by 47",
    .parse_key = parse_key,
    .search = keyless_search,
    .keys_around_code = keyless_around_code,
    .scan = {.keys_for_words = without_key},
};

}  // namespace untwist::rot47

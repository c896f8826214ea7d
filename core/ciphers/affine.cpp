// The `affine` cipher multiplies each symbol by a constant and then adds another.

#include "core/ciphers/keys/affine.hpp"
#include "core/crack/solvers/exhaustive.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::affine {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  return affine_key(options, alphabet, parse_affine(options.key_text(), alphabet.size()),
                    direction);
}

std::string random_key(const RandomKeyRequest& request) {
  return spell_affine(random_affine(request.options.symbols().size(), request.random));
}

template <bool IsOuter>
std::unique_ptr<Search> search(const SearchContext& context) {
  const Alphabet alphabet = context.options.known.symbols();
  return exhaustive_search(context, alphabet, all_affine(alphabet.size()), spell_affine, IsOuter);
}

}  // namespace

constinit const Cipher cipher{
    .name = "affine",
    .kind = CipherKind::substitution,
    .summary = "multiplies each letter's number by A, then adds B",
    .key_form = "A,B",
    .example_key = "5,8",
    .parameters = {&parameter::key, &parameter::alphabet},
    .parse_key = parse_key,
    .random_key = random_key,
    .search = search<false>,
    .outer_search = search<true>,
};

}  // namespace untwist::affine

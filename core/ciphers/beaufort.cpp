// The `beaufort` cipher subtracts each symbol of the text from the next symbol of a repeating key.

#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/periodic.hpp"
#include "core/crack/search.hpp"
#include "core/crack/solvers/periodic/outer_shifts.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::beaufort {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  return parse_word_key(-1, options, direction);
}

std::unique_ptr<Rekeyer> rekeyer(const KeyOptions& options, Direction direction) {
  return word_rekeyer(-1, options, direction);
}

std::unique_ptr<Search> search(const SearchContext& context) { return word_search(-1, context); }

std::unique_ptr<Search> outer_search(const SearchContext& context) {
  return outer_word_search(context, true);
}

}  // namespace

constinit const Cipher cipher{
    .name = "beaufort",
    .kind = CipherKind::substitution,
    .summary = "subtracts each letter from the next letter of a repeating key",
    .key_form = "a word or a list of shifts",
    .example_key = "signal",
    .parameters = {&parameter::key, &parameter::alphabet, &parameter::advance, &parameter::restart},
    .parse_key = parse_key,
    .random_key = random_word,
    .key_is_word = true,
    .rekeyer = rekeyer,
    .search = search,
    .outer_search = outer_search,
};

}  // namespace untwist::beaufort

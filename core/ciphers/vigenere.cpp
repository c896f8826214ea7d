// The `vigenere` cipher adds the symbols of a repeating key to those of the text.

#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/periodic.hpp"
#include "core/crack/search.hpp"
#include "core/crack/solvers/periodic/keyed_alphabet.hpp"
#include "core/crack/solvers/periodic/outer_shifts.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::vigenere {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  return parse_word_key(1, options, direction);
}

std::unique_ptr<Rekeyer> rekeyer(const KeyOptions& options, Direction direction) {
  return word_rekeyer(1, options, direction);
}

std::unique_ptr<Search> search(const SearchContext& context) {
  if (context.options.per_line) return word_search(1, context);
  return in_sequence(word_search(1, context),
                     simple_search<search_keyed_alphabet, 65.0, 700.0>(context));
}

std::unique_ptr<Search> outer_search(const SearchContext& context) {
  return in_sequence(outer_word_search(context, false),
                     simple_search<propose_shifts_of_substitution, 800.0>(context));
}

}  // namespace

constinit const Cipher cipher{
    .name = "vigenere",
    .kind = CipherKind::substitution,
    .summary = "shifts each letter by the next letter of a repeating key",
    .key_form = "a word or a list of shifts",
    .example_key = "lemon",
    .parameters = {&parameter::key, &parameter::alphabet, &parameter::advance, &parameter::restart},
    .parse_key = parse_key,
    .random_key = random_word,
    .key_is_word = true,
    .rekeyer = rekeyer,
    .search = search,
    .outer_search = outer_search,
};

}  // namespace untwist::vigenere

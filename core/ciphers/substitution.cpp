// The `substitution` cipher replaces each symbol with the one at the same position in a cipher
// alphabet.

#include "core/ciphers/transforms/substitution.hpp"

#include "core/ciphers/keys/keyword.hpp"
#include "core/ciphers/keys/word.hpp"
#include "core/crack/solvers/substitution/solver.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::substitution {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  const Indices keyword =
      symbols_of_word(*options[parameter::key], alphabet, allowed_symbols(alphabet));
  return {.spelling = options,
          .transform =
              substitution_transform(alphabet, keyed_order(keyword, alphabet.size()), direction),
          .alphabet = alphabet};
}

std::string random_key(const RandomKeyRequest& draw) {
  const Alphabet alphabet = draw.options.symbols();
  return spelled(random_order<Indices>(alphabet.size(), draw.random), alphabet);
}

void search(const Task& task) {
  const KeyOptions& known = task.context.options.known;
  for (FoundKey& key : find_alphabets(task, task.node.wide_sample(), known.symbols()))
    offer_key(task, {.options = known, .needs_whole_lines = false}, std::move(key));
}

}  // namespace

constinit const Cipher cipher{
    .name = "substitution",
    .kind = CipherKind::substitution,
    .summary = "c = key[p]; a keyword is followed by the other symbols in order",
    .key_form = "the cipher alphabet or a keyword",
    .example_key = "zebras",
    .parameters = {&parameter::key, &parameter::alphabet},
    .parse_key = parse_key,
    .random_key = random_key,
    .search = simple_search<search, 50.0>,
    .in_auto = InAuto::for_inputs,
};

}  // namespace untwist::substitution

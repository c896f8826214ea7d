// The `substitution` cipher replaces each symbol with the one at the same position in a cipher
// alphabet.

#include "core/ciphers/transforms/substitution.hpp"

#include "core/ciphers/keys/keyword.hpp"
#include "core/ciphers/keys/word.hpp"
#include "core/crack/solvers/periodic/keyed_alphabet.hpp"
#include "core/crack/solvers/substitution/solver.hpp"
#include "core/error.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::substitution {
namespace {

Key parse_key(const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  const Indices keyword =
      symbols_of_word(*options[parameter::key], alphabet, allowed_symbols(alphabet));
  return {.options = options,
          .transform =
              substitution_transform(alphabet, keyed_order(keyword, alphabet.size()), direction),
          .alphabet = alphabet};
}

std::string random_key(const RandomKeyRequest& request) {
  const Alphabet alphabet = request.options.symbols();
  return spelled(random_order<Indices>(alphabet.size(), request.random), alphabet);
}

/// Throws `Failure` unless the known letters are part of a substitution over the alphabet.
Pins known_pins(const SearchOptions& options) {
  const Alphabet alphabet = options.known.symbols();
  const auto index_of = [&](std::string_view symbol) {
    const Character found = alphabet.at(symbol, 0);
    if (found.is_symbol() && found.size == symbol.size()) return found.index;
    throw Failure("{} has {}, which is not one symbol of the alphabet", option_ref("known"),
                  excerpt(symbol));
  };
  Pins pins(alphabet.size(), -1);
  for (const auto& [symbol, letter] : options.known_letters) {
    int& pin = pins[index_of(symbol)];
    if (pin == index_of(letter)) continue;
    if (pin >= 0 || std::ranges::count(pins, index_of(letter)) > 0)
      throw Failure("{} uses {} or {} twice, but a substitution pairs each letter with one other",
                    option_ref("known"), excerpt(symbol), excerpt(letter));
    pin = index_of(letter);
  }
  return pins;
}

void solve(const Task& task) {
  const KeyOptions& known = task.context.options.known;
  for (FoundKey& key : find_alphabets(task, task.node.wide_sample(), known.symbols(),
                                      KeyedSide::cipher_side, known_pins(task.context.options)))
    offer_key(task, {.options = known, .needs_whole_lines = false}, std::move(key));
}

std::unique_ptr<Search> search(const SearchContext& context) {
  try {
    known_pins(context.options);
  } catch (const Failure&) {
    if (!context.is_guess) throw;
    return no_search();  // The known letters are for another cipher.
  }
  return simple_search<solve, 50.0>(context);
}

}  // namespace

constinit const Cipher cipher{
    .name = "substitution",
    .kind = CipherKind::substitution,
    .summary = "replaces each letter with its counterpart in a cipher alphabet",
    .key_form = "the cipher alphabet, or a keyword to start it",
    .example_key = "zebras",
    .parameters = {&parameter::key, &parameter::alphabet},
    .parse_key = parse_key,
    .random_key = random_key,
    .search = search,
    .outer_search = simple_search<propose_cipher_alphabet, 900.0>,
    .takes_known_letters = true,
    .in_auto = InAuto::for_inputs,
};

}  // namespace untwist::substitution

#include "core/ciphers/classical.hpp"

#include <numeric>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/transforms/periodic.hpp"
#include "core/transforms/substitution.hpp"

namespace untwist::classical {
namespace {

/// c = sign * p + k, for each symbol k of the key in turn.
Key word_key(int sign, const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  const std::string word = options.key_text();
  std::vector<Affine> maps;
  for (const char c : word) {
    if (alphabet.number(c) < 0) {
      throw Failure("the key has {}, which is outside the alphabet; use only {}",
                    character_at(word, maps.size()),
                    options.alphabet.value_or("the letters a to z"));
    }
    maps.push_back({sign, alphabet.number(c)});
  }
  return {options, rotating({alphabet, maps, direction,
                             options.choice(&KeyOptions::advance, Advance::letters),
                             options.choice(&KeyOptions::restart, Restart::file)})};
}

}  // namespace

Key caesar(const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  const std::string text = options.key_text();
  const auto shift = parse_residue(text, alphabet.size());
  if (!shift) throw Failure("the key {} is not an integer, such as 3 or -1", excerpt(text));
  return {options, substituting({{alphabet, {1, *shift}, direction}})};
}

Key rot13(const KeyOptions& options, Direction direction) {
  return {options, substituting({{Alphabet::latin(), {1, 13}, direction}})};
}

Key rot47(const KeyOptions& options, Direction direction) {
  std::string symbols('~' - '!' + 1, '\0');
  std::iota(symbols.begin(), symbols.end(), '!');
  return {options, substituting({{Alphabet(symbols), {1, 47}, direction}})};
}

Key atbash(const KeyOptions& options, Direction direction) {
  return {options, substituting({{options.symbols(), {-1, -1}, direction}})};
}

Key affine(const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  const std::string text = options.key_text();
  return {options, substituting({{alphabet, parse_affine(text, alphabet.size()), direction}})};
}

Key vigenere(const KeyOptions& options, Direction direction) {
  return word_key(1, options, direction);
}

Key beaufort(const KeyOptions& options, Direction direction) {
  return word_key(-1, options, direction);
}

}  // namespace untwist::classical

#include "core/keys/word.hpp"

#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/search/periodic.hpp"

namespace untwist {
namespace {

/// The ways that the options leave open. Each departure from a default costs a bit.
std::vector<Stepping> open_steppings(const KeyOptions& known) {
  std::vector<Stepping> ways;
  for (const Restart restart : {Restart::file, Restart::line}) {
    for (const Advance advance : {Advance::letters, Advance::all}) {
      if (known.choice(&KeyOptions::advance, advance) != advance ||
          known.choice(&KeyOptions::restart, restart) != restart)
        continue;
      ways.push_back({advance, restart,
                      (advance == Advance::all ? 1.0 : 0) + (restart == Restart::line ? 1.0 : 0)});
    }
  }
  return ways;
}

}  // namespace

Key parse_word_key(int sign, const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  const std::string_view word = options.key_text();
  std::vector<std::uint8_t> shifts;
  for (const char c : word) {
    if (alphabet.number(c) < 0) {
      throw Failure("the key has {}, which is outside the alphabet; use only {}",
                    character_at(word, shifts.size()),
                    options.alphabet.value_or("the letters a to z"));
    }
    shifts.push_back(alphabet.number(c));
  }
  const auto encryption = [&](std::size_t i) { return Affine{sign, shifts[i]}; };
  return {options, rotating({alphabet, shifts.size(), encryption, direction,
                             options.choice(&KeyOptions::advance, Advance::letters),
                             options.choice(&KeyOptions::restart, Restart::file)})};
}

std::unique_ptr<Search> word_search(int sign, const SearchContext& context) {
  const KeyOptions& known = context.options.known;
  const Alphabet alphabet = known.symbols();
  const auto forms = [sign](std::size_t length) -> std::vector<KeyForm> {
    const std::size_t inverted = sign < 0 ? length : 0;
    return {{length, inverted, inverted}};
  };
  const auto spell = [known, alphabet](std::span<const Affine> maps, const Stepping& way) {
    KeyOptions options = known;
    std::string& word = options.key.emplace();
    for (const Affine map : maps) word += alphabet.spelling(map.b);
    if (way.advance == Advance::all) options.choose(&KeyOptions::advance, way.advance);
    if (way.restart == Restart::line) options.choose(&KeyOptions::restart, way.restart);
    return WordKeys::Spelling{std::move(options)};
  };
  return periodic_search(context, {alphabet, open_steppings(known), forms, spell});
}

std::string random_word(const KeyDraw& draw) {
  const Alphabet alphabet = draw.options.symbols();
  std::string word;
  for (std::size_t i = 0; i < draw.word_length; ++i)
    word += alphabet.spelling(static_cast<int>(draw.random.below(alphabet.size())));
  return word;
}

}  // namespace untwist

#include "core/keys/word.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/keys/word_rekeyer.hpp"
#include "core/search/word/periodic.hpp"

namespace untwist {
namespace {

/// Gives nothing unless all of `text` is integers parted by commas.
std::optional<std::vector<std::uint8_t>> as_numbers(std::string_view text, int modulus) {
  std::vector<std::uint8_t> shifts;
  for (const std::string_view number : split(text, ',')) {
    const auto shift = parse_residue(number, modulus);
    if (!shift) return std::nullopt;
    shifts.push_back(*shift);
  }
  return shifts;
}

}  // namespace

std::string_view without_spaces(std::string_view word, const Alphabet& alphabet,
                                std::string& room) {
  if (alphabet.number(' ') >= 0 || word.find(' ') == std::string_view::npos) return word;
  std::ranges::remove_copy(word, std::back_inserter(room), ' ');
  if (room.empty()) throw Failure("the key is only spaces, which are skipped");
  return room;
}

std::vector<std::uint8_t> symbols_of_word(std::string_view word, const Alphabet& alphabet,
                                          std::string_view allowed) {
  std::string room;
  word = without_spaces(word, alphabet, room);
  std::vector<std::uint8_t> symbols;
  for (const char c : word) {
    if (alphabet.number(c) < 0) {
      throw Failure("the key has {}, which is outside the alphabet; use only {}",
                    character_at(word, symbols.size()), allowed);
    }
    symbols.push_back(alphabet.number(c));
  }
  return symbols;
}

std::string allowed_symbols(const KeyOptions& options) {
  return options.alphabet.value_or("the letters a to z");
}

std::vector<std::uint8_t> parse_shifts(const KeyOptions& options, const Alphabet& alphabet,
                                       std::vector<KeyWarning>& warnings) {
  std::string room;
  const std::string_view word = without_spaces(options.key_text(), alphabet, room);
  const bool is_word = std::ranges::all_of(word, [&](char c) { return alphabet.number(c) >= 0; });
  auto shifts = is_word ? std::nullopt : as_numbers(options.key_text(), alphabet.size());
  if (!shifts)
    return symbols_of_word(word, alphabet, allowed_symbols(options) + ", or shifts as 3,1,4");
  if (std::ranges::all_of(word, is_digit) && word != std::to_string(shifts->front())) {
    warnings.push_back({flag_of(&KeyOptions::key),
                        fmt::format("{} is one shift, by {}; put commas between several, as 3,1,4",
                                    excerpt(word), shifts->front())});
  }
  return std::move(*shifts);
}

Key parse_word_key(int sign, const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  std::vector<KeyWarning> warnings;
  const std::vector<std::uint8_t> shifts = parse_shifts(options, alphabet, warnings);
  const auto encryption = [&](std::size_t i) { return Affine{sign, shifts[i]}; };
  return {options,
          rotating({alphabet, shifts.size(), encryption, direction,
                    options.choice(&KeyOptions::advance, Advance::letters),
                    options.choice(&KeyOptions::restart, Restart::file)}),
          std::move(warnings), alphabet};
}

std::unique_ptr<Rekeyer> word_rekeyer(int sign, const KeyOptions& options, Direction direction) {
  return std::make_unique<WordRekeyer>(
      options.symbols(), options.choice(&KeyOptions::advance, Advance::letters), direction,
      [sign](std::size_t length) { return sign < 0 ? length : 0; });
}

std::unique_ptr<Search> word_search(int sign, const SearchContext& context) {
  const Alphabet alphabet = context.options.known.symbols();
  const auto forms = [sign](std::size_t length) -> std::vector<KeyForm> {
    const std::size_t inverted = sign < 0 ? length : 0;
    return {{length, inverted, inverted}};
  };
  const auto spell = [options = context.options, alphabet](std::span<const Affine> maps,
                                                           const Stepping& way) {
    KeyOptions key = with_stepping(options.known, way, options);
    std::string& word = key.key.emplace();
    for (const Affine map : maps) word += alphabet.spelling(map.b);
    return WordKeys::Spelling{std::move(key)};
  };
  return periodic_search(context, {alphabet, open_steppings(context.options), forms, spell});
}

std::string random_word(const KeyDraw& draw) {
  const Alphabet alphabet = draw.options.symbols();
  std::string word;
  for (std::size_t i = 0; i < draw.word_length; ++i)
    word += alphabet.spelling(static_cast<int>(draw.random.below(alphabet.size())));
  return word;
}

}  // namespace untwist

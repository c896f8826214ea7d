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
std::optional<std::vector<int>> as_numbers(std::string_view text, int modulus) {
  std::vector<int> shifts;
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

Key parse_word_key(int sign, const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  std::string room;
  const std::string_view word = without_spaces(options.key_text(), alphabet, room);
  std::vector<int> shifts;
  for (const char c : word) shifts.push_back(alphabet.number(c));

  std::vector<KeyWarning> warnings;
  if (const auto foreign = std::ranges::find(shifts, -1); foreign != shifts.end()) {
    const auto numbers = as_numbers(options.key_text(), alphabet.size());
    if (!numbers) {
      throw Failure(
          "the key has {}, which is outside the alphabet; use only {}, or shifts as 3,1,4",
          character_at(word, foreign - shifts.begin()),
          options.alphabet.value_or("the letters a to z"));
    }
    shifts = *numbers;
    if (std::ranges::all_of(word, is_digit) && word != std::to_string(shifts[0])) {
      warnings.push_back(
          {flag_of(&KeyOptions::key),
           fmt::format("{} is one shift, by {}; put commas between several, as 3,1,4",
                       excerpt(word), shifts[0])});
    }
  }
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

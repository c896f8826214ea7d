#include "core/ciphers/keys/word.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "core/ciphers/keys/word_rekeyer.hpp"
#include "core/crack/solvers/periodic/search.hpp"
#include "core/error.hpp"

namespace untwist {
namespace {

/// Returns nullopt unless all of `text` is a comma-separated list of integers.
std::optional<Indices> as_numbers(std::string_view text, int modulus) {
  Indices shifts;
  for (const std::string_view number : split(text, ',')) {
    const auto shift = parse_residue(number, modulus);
    if (!shift) return std::nullopt;
    shifts.push_back(*shift);
  }
  return shifts;
}

/// Returns the offset of the first character that is neither in the alphabet nor a space, or the
/// size of `word` if there is none.
std::size_t first_invalid_character(std::string_view word, const Alphabet& alphabet) {
  std::size_t at = 0;
  while (at < word.size()) {
    const Character character = alphabet.at(word, at);
    if (!character.is_symbol() && word[at] != ' ') break;
    at += character.size;
  }
  return at;
}

/// `word` must contain a character that `first_invalid_character` finds.
Failure invalid_character_error(std::string_view word, const Alphabet& alphabet,
                                std::string_view allowed) {
  return Failure("the key has {}, which is outside the alphabet; use only {}",
                 character_at(word, first_invalid_character(word, alphabet)), allowed);
}

}  // namespace

std::string_view without_spaces(std::string_view word, const Alphabet& alphabet,
                                std::string& storage) {
  if (alphabet.has(' ') || word.find(' ') == std::string_view::npos) return word;
  std::ranges::remove_copy(word, std::back_inserter(storage), ' ');
  if (storage.empty()) throw Failure("the key has only spaces, which are ignored, so it is empty");
  return storage;
}

Indices symbols_of_word(std::string_view word, const Alphabet& alphabet, std::string_view allowed) {
  std::string storage;
  word = without_spaces(word, alphabet, storage);
  if (!is_word_of(word, alphabet)) throw invalid_character_error(word, alphabet, allowed);
  return alphabet.indices_in(word);
}

bool is_word_of(std::string_view word, const Alphabet& alphabet) {
  return first_invalid_character(word, alphabet) == word.size();
}

std::string allowed_symbols(const Alphabet& alphabet) {
  constexpr int kMaxShown = 100;
  if (alphabet.is_latin()) return "the letters a to z";
  return alphabet.size() <= kMaxShown ? alphabet.spelling() : "its symbols";
}

Indices parse_shifts(const KeyOptions& options, const Alphabet& alphabet,
                     std::vector<KeyWarning>& warnings) {
  std::string storage;
  const std::string_view word = without_spaces(options.key_text(), alphabet, storage);
  if (is_word_of(word, alphabet)) return alphabet.indices_in(word);
  auto shifts = as_numbers(options.key_text(), alphabet.size());
  if (!shifts)
    throw invalid_character_error(
        word, alphabet, allowed_symbols(alphabet) + ", or a list of shifts such as 3,1,4");
  if (std::ranges::all_of(word, is_digit) && word != std::to_string(shifts->front())) {
    warnings.push_back(
        {&parameter::key,
         fmt::format(
             "{} is read as a single shift of {}; separate several shifts with commas, as in 3,1,4",
             excerpt(word), shifts->front())});
  }
  return std::move(*shifts);
}

Key parse_word_key(int sign, const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  std::vector<KeyWarning> warnings;
  const Indices shifts = parse_shifts(options, alphabet, warnings);
  const auto encryption = [&](std::size_t i) { return Affine{sign, static_cast<int>(shifts[i])}; };
  return {options,
          periodic_transform(alphabet, shifts.size(), encryption, direction,
                             options.choice(parameter::advance, Advance::letters),
                             options.choice(parameter::restart, Restart::file)),
          std::move(warnings), alphabet};
}

std::unique_ptr<Rekeyer> word_rekeyer(int sign, const KeyOptions& options, Direction direction) {
  const Alphabet alphabet = options.symbols();
  if (!alphabet.is_ascii()) return nullptr;
  return std::make_unique<WordRekeyer>(
      alphabet, options.choice(parameter::advance, Advance::letters), direction,
      [sign](std::size_t length) { return sign < 0 ? length : 0; });
}

std::unique_ptr<Search> word_search(int sign, const SearchContext& context) {
  return std::make_unique<PeriodicSearch>(context, possible_steppings(context), sign < 0);
}

std::string random_word(const RandomKeyRequest& request) {
  const Alphabet alphabet = request.options.symbols();
  std::string word;
  for (std::size_t i = 0; i < request.word_length; ++i)
    word += alphabet.spelling(static_cast<int>(request.random.below(alphabet.size())));
  return word;
}

}  // namespace untwist

#include "core/language/model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "core/language/costs.hpp"

namespace untwist {

void LanguageModel::check_letters(const Alphabet& letters) {
  if (letters.size() < 2 || letters.size() > kMaxLetters) {
    throw Failure("the alphabet has {}, and a model takes 2 to {}",
                  counted(letters.size(), "symbol"), kMaxLetters);
  }
}

LanguageModel::LanguageModel(Alphabet letters, std::string_view tables, LanguageName name)
    : name_(std::move(name)),
      letters_(std::move(letters)),
      noise_cost_(units(std::log2(letters_.size()) - kNoiseDiscountBits)),
      spaced_(letters_.size(), tables.data()),
      unspaced_(letters_.size(), tables.data() + std::min(spaced_.size(), tables.size())) {
  check_letters(letters_);
  if (tables.size() < 2 * spaced_.size() || tables.size() % 2 != 0)
    throw Failure("its tables do not fit its alphabet");
  long_grams_ = tables.substr(2 * spaced_.size());
  // Irregular words also favour the common letters, but less strongly.
  constexpr double kAnyLetter = 0.4;
  for (int letter = 0; letter < letters_.size(); ++letter) {
    const double usual = std::exp2(-letter_bits(letter));
    odd_costs_.push_back(
        units(-std::log2((1 - kAnyLetter) * usual + kAnyLetter / letters_.size())));
  }
}

std::vector<std::uint8_t> LanguageModel::letters_in(std::string_view text) const {
  std::vector<std::uint8_t> symbols;
  symbols.reserve(text.size());
  for_each_letter(letters_, text, [&](const Letter& letter) {
    symbols.push_back(letter.index);
    return true;
  });
  return symbols;
}

double LanguageModel::quick_cost(std::string_view text) const {
  return goes_by_bytes(text) ? quick_cost<true>(text) : quick_cost<false>(text);
}

template <bool Ascii>
double LanguageModel::quick_cost(std::string_view text) const {
  Context words(spaced_);
  Context bare(unspaced_);
  Groups groups;
  std::int64_t as_words = 0;
  std::int64_t as_bare = 0;
  std::int64_t shared = 0;
  std::size_t run = 0;
  bool upper = false;
  char previous = '\n';

  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    const Letter letter = Ascii ? Letter{letters_.ascii(c)} : letter_at(text, at);
    at += letter.size;
    if (letter.is_symbol()) {
      as_words += words.add(letter.index);
      as_bare += bare.add(letter.index);
      if (letter.capital != upper) shared += case_cost(upper = !upper, run);
      if (letter.accented) shared += kAccentCost;
      ++run;
    } else if (run > 0) {
      as_words += words.add(spaced_.gap());
      as_bare += groups.add(std::exchange(run, 0));
      shared += gap_cost(c);
    } else {
      shared += gap_cost(c) + (c == previous ? units(5) : kLongerGapCost);
    }
    previous = c;
  }
  return in_bits(std::min(as_words, as_bare) + shared);
}

double LanguageModel::letter_bits(std::size_t letter) const {
  return static_cast<double>(unspaced_.cost_alone(letter)) / Quadgrams::kUnitsPerBit;
}

double LanguageModel::character_bits(std::string_view character) const {
  const Letter letter = letter_at(character, 0);
  if (!letter.is_symbol()) return in_bits(units(3) + gap_cost(character[0]));
  return letter_bits(letter.index) + (letter.accented ? in_bits(kAccentCost) : 0);
}

}  // namespace untwist

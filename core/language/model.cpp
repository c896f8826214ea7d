#include "core/language/model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "core/language/costs.hpp"

namespace untwist {

void LanguageModel::check_letters(const Alphabet& letters) {
  if (letters.size() < 2 || letters.size() > kMaxLetters) {
    throw Failure("the alphabet has {}, but a model needs from 2 to {}",
                  counted(letters.size(), "symbol"), kMaxLetters);
  }
}

LanguageModel::LanguageModel(Alphabet letters, std::string_view tables, const WordTables& words,
                             LanguageName name)
    : name_(std::move(name)),
      letters_(std::move(letters)),
      noise_cost_(units(std::log2(letters_.size()))),
      spaced_(letters_.size(), tables.data()),
      unspaced_(letters_.size(), tables.data() + std::min(spaced_.size(), tables.size())),
      words_(words.lexicon),
      word_classes_(words.classes) {
  check_letters(letters_);
  if (tables.size() < 2 * spaced_.size() || tables.size() % 2 != 0 ||
      (!words.names.empty() && words.names.size() != spaced_.size()))
    throw Failure("its tables do not fit its alphabet");
  if (!words.names.empty()) names_.emplace(letters_.size(), words.names.data());
  long_grams_ = tables.substr(2 * spaced_.size());
  for (int letter = 0; letter < letters_.size(); ++letter) {
    const double chance = std::lerp(std::exp2(-letter_bits(letter)), 1.0 / letters_.size(),
                                    tuning::kUniformLetterShare);
    irregular_costs_.push_back(units(-std::log2(chance)));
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

double LanguageModel::letter_bits(std::size_t letter) const {
  return static_cast<double>(unspaced_.cost_alone(letter)) / Quadgrams::kUnitsPerBit;
}

}  // namespace untwist

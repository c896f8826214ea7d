#include "core/language/plain_prose.hpp"

#include <algorithm>

#include "core/language/costs.hpp"

namespace untwist {

std::optional<Score> score_if_plain_prose(const LanguageModel& model, std::string_view text) {
  // Prose costs 2.5 bits per character. Noise costs over 4, even if it keeps its spaces.
  constexpr int kMaxCharacterCost = units(3);
  constexpr int kMaxPunctuationCost = units(4);
  // A first word that saves less than this may be an unencrypted label, which would score better as
  // it was in the input.
  constexpr int kMinSavingForLabel = units(3);
  if (text.size() < 30 || text.size() > kShortLine || !model.letters().is_ascii())
    return std::nullopt;
  const bool has_spaces = text.find(' ') != std::string_view::npos;
  Context context(model.spaced());
  int spaced = 0;
  int odd = 0;
  int shared = 0;
  int letters = 0;
  int words = 0;
  bool capital = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    int length = 0;
    int word = 0;
    for (; at < text.size(); ++at, ++length) {
      const Character letter = model.letters().ascii(text[at]);
      if (!letter.is_symbol()) break;
      word += context.add(letter.index);
      odd += model.odd_cost(letter.index);
      if (letter.capital == capital) continue;
      if (letter.capital && length > 0) return std::nullopt;
      shared += case_cost(capital = letter.capital, length);
    }
    if (at < text.size()) {
      const int mark = length > 0 ? closing_cost(text.substr(at)) : gap_cost(text[at]);
      if (mark > kMaxPunctuationCost || (text[at] == '_' && has_spaces)) return std::nullopt;
      shared += mark + (length > 0 ? 0 : kLongerGapCost);
      if (length > 0) {
        word += context.add(model.spaced().gap());
        ++words;
      }
    }
    const int saved = length * model.noise_cost() + units(kGroupBits) - word;
    const bool may_be_label = letters == 0 && length >= kShortestSureWord;
    if (saved < (may_be_label ? kMinSavingForLabel : units(kPoorWordBits))) return std::nullopt;
    spaced += word;
    letters += length;
  }
  if (spaced + shared > kMaxCharacterCost * std::ssize(text)) return std::nullopt;
  const int noise = words * units(kGroupBits) + cost_as_noise(letters * model.noise_cost(), odd);
  return Score{.bits = in_bits(shared + spaced),
               .noise_bits = in_bits(shared + noise),
               .letters = static_cast<std::size_t>(letters),
               .is_plain_prose = true};
}

}  // namespace untwist

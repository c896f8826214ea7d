#include "core/language/plain_prose.hpp"

#include <algorithm>

#include "core/language/costs.hpp"

namespace untwist {
namespace {

bool is_prose_mark(char c) { return c == ' ' || c == '_' || gap_cost(c) == gap_cost(','); }

}  // namespace

std::optional<Reading> read_if_plain_prose(const LanguageModel& model, std::string_view text) {
  // Prose takes 2.5 bits for each character, and noise, even with its spaces, over 4.
  constexpr int kMostForACharacter = units(3);
  if (text.size() < 30 || text.size() > kShortLine) return std::nullopt;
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
      if (!is_prose_mark(text[at])) return std::nullopt;
      shared += gap_cost(text[at]) + (length > 0 ? 0 : units(2));
      if (length > 0) {
        word += context.add(model.spaced().gap());
        ++words;
      }
    }
    if (word > length * model.noise_cost() + units(kGroupBits - kPoorWordBits)) return std::nullopt;
    spaced += word;
    letters += length;
  }
  if (spaced + shared > kMostForACharacter * std::ssize(text)) return std::nullopt;
  const int noise =
      words * units(kGroupBits) + std::min(letters * model.noise_cost(), odd + units(4));
  return Reading{.bits = in_bits(shared + spaced),
                 .noise_bits = in_bits(shared + noise),
                 .letters = static_cast<std::size_t>(letters),
                 .is_plain_prose = true};
}

}  // namespace untwist

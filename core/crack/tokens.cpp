#include "core/crack/tokens.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <range/v3/view/transform.hpp>
#include <utility>

#include "core/language/repeats.hpp"
#include "core/language/score.hpp"

namespace untwist {

bool has_words(std::string_view text, const Alphabet& alphabet, const Alphabet& letters) {
  if (alphabet.has(' ')) return true;
  // A histogram of word lengths. The last bin also counts all longer words.
  std::array<std::size_t, 16> runs{};
  std::size_t run = 0;
  std::size_t total = 0;
  for (std::size_t at = 0, size = 1; at <= text.size(); at += size) {
    Character character{-1, 1, false};
    if (at < text.size()) character = letter_at(letters, text, at);
    if (at < text.size() && !character.is_symbol()) character = alphabet.at(text, at);
    size = character.size;
    if (character.is_symbol()) {
      ++run;
    } else if (run > 0) {
      ++runs[std::min(std::exchange(run, 0), runs.size() - 1)];
      ++total;
    }
  }
  return 2 * runs.back() < total && 10 * std::ranges::max(runs) < 6 * total;
}

Tokens::Tokens(std::string_view sample, const LanguageModel& model, const Alphabet& symbols,
               bool may_have_gaps)
    : text(sample), alphabet(&symbols) {
  const bool with_gaps = may_have_gaps && has_words(text, symbols, model.letters());
  table = with_gaps ? &model.spaced() : &model.unspaced();
  const std::size_t gap = symbols.size() + table->gap();
  list.reserve(text.size());
  for (std::uint32_t at = 0; at < text.size(); ++at) {
    const Character symbol = symbols.at(text, at);
    const Letter letter = model.letter_at(text, at);
    const std::size_t number =
        symbol.is_symbol() ? symbol.index : symbols.size() + table->symbol(letter);
    if (number == gap && (!with_gaps || list.empty() || list.back().number == gap)) continue;
    list.push_back({static_cast<std::uint8_t>(number), true, at});
    at += std::max(symbol.size, letter.size) - 1;
  }

  // Repeats do not count. Nor do identifiers, which survive if the cipher preserves digits and
  // case.
  constexpr int kShortestRepeat = 4;
  const auto is_new =
      first_occurrences(list | ranges::views::transform(&Token::number), kShortestRepeat);
  const bool keeps_words = with_gaps && symbols.folds_case();
  const std::vector<Score::Word> words =
      keeps_words ? score_words(model, text).words : std::vector<Score::Word>();
  auto word = words.begin();
  for (std::size_t i = 0; i < list.size(); ++i) {
    Token& token = list[i];
    while (word != words.end() && word->end <= token.offset) ++word;
    const bool is_in_new_word =
        word != words.end() && word->begin <= token.offset && !word->is_repeated;
    token.counts = token.number == gap ? list[i - 1].counts
                                       : is_new[i] != 0 && (!keeps_words || is_in_new_word);
  }
}

bool Tokens::has_high_coincidence() const {
  std::vector<double> counts(alphabet->size());
  double total = 0;
  double pairs = 0;
  for (const Token& token : list) {
    if (!is_keyed(token)) continue;
    pairs += counts[token.number]++;
    ++total;
  }
  // The index of coincidence of prose is at least 1.5 times that of random text.
  const double coincidence = 2 * pairs / (total * (total - 1)) * alphabet->size();
  return coincidence + 2.6 / std::sqrt(total) > 1.38;
}

std::vector<std::uint32_t> Tokens::moves(Advance advance, Restart restart) const {
  std::vector<std::uint32_t> moves;
  moves.reserve(list.size());
  std::uint32_t count = 0;
  for (std::size_t at = 0; const Token& token : list) {
    while (at < token.offset) {
      const char c = text[at];
      const Character character = alphabet->at(text, at);
      if (advance == Advance::all ? !is_continuation(c) : character.is_symbol()) ++count;
      if (restart == Restart::line && c == '\n') count = 0;
      at += character.size;
    }
    moves.push_back(is_keyed(token) ? count : moves.empty() ? 0 : moves.back());
  }
  return moves;
}

}  // namespace untwist

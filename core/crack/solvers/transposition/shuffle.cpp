#include "core/crack/solvers/transposition/shuffle.hpp"

#include <cmath>
#include <functional>
#include <utility>

#include "core/crack/tokens.hpp"

namespace untwist {
namespace {

bool has_usual_letters(const Puzzle& puzzle) {
  const LanguageModel& model = *puzzle.model;
  double bits = 0;
  double letters = 0;
  for (const std::uint8_t letter : model.letters_in(puzzle.sample)) {
    bits += model.letter_bits(letter);
    ++letters;
  }
  // Random letters cost more than this threshold, and prose costs about half a bit per letter less.
  return bits < letters * (std::log2(model.letters().size()) - 0.15) + 2 * std::sqrt(letters);
}

/// Returns the movable symbols of the longest messages, taking messages until there are enough.
std::vector<Shuffle::Symbols> moved_symbols(std::string_view text, Unit unit,
                                            const MovableCharacters& movable,
                                            const LanguageModel& model) {
  constexpr std::size_t kEnough = 1000;
  std::vector<std::string_view> texts = messages_in(text, unit);
  std::ranges::stable_sort(texts, std::greater(), &std::string_view::size);
  std::vector<Shuffle::Symbols> messages;
  std::vector<MovableCharacters::Wide> pieces;
  for (std::size_t total = 0; const std::string_view message : texts) {
    movable.take(message, pieces);
    if (pieces.size() < 2) continue;
    Shuffle::Symbols& symbols = messages.emplace_back();
    for (const MovableCharacters::Wide& piece : pieces)
      symbols.push_back(model.spaced().symbol(model.letter_at({piece.data(), piece.size()}, 0)));
    total += pieces.size();
    if (total >= kEnough) break;
  }
  std::ranges::stable_sort(messages, std::greater(), &Shuffle::Symbols::size);
  return messages;
}

}  // namespace

std::vector<Shuffle> shuffles_of(const SearchContext& context, const Puzzle& puzzle, Move usual) {
  const LanguageModel& model = *context.model;
  if (context.is_guess && !has_usual_letters(puzzle)) return {};
  std::vector<Shuffle> shuffles;
  for (Framing& framing : open_framings(context, puzzle)) {
    const MovableCharacters movable(framing.options, usual);
    auto messages = moved_symbols(puzzle.text, framing.unit, movable, model);
    if (messages.empty() || std::ranges::count(shuffles, messages, &Shuffle::messages) > 0)
      continue;
    const bool spaced =
        12 * std::ranges::count(messages[0], model.spaced().gap()) > std::ssize(messages[0]);
    // If the spaces had been transposed, they would not separate groups of equal length.
    if (spaced && !context.options.known[parameter::move] && puzzle.sample.size() > 100 &&
        !has_words(puzzle.sample, model.letters(), model.letters()))
      continue;
    shuffles.push_back(
        {std::move(framing), spaced ? &model.spaced() : &model.unspaced(), std::move(messages)});
  }
  return shuffles;
}

std::size_t keys_in_budget(const SearchContext& context, const Shuffle& shuffle) {
  constexpr std::size_t kSteps = 50'000'000;
  return kSteps * context.options.effort / shuffle.messages[0].size();
}

}  // namespace untwist

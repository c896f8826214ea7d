#include "core/crack/solvers/transposition/moved_text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <utility>

#include "core/crack/candidate_set.hpp"
#include "core/crack/tokens.hpp"

namespace untwist {
namespace {

/// Returns the movable symbols of the longest messages, taking messages until there are enough.
std::vector<MovedText::Symbols> moved_symbols(std::string_view text, Unit unit,
                                              const MovableCharacters& movable,
                                              const LanguageModel& model) {
  constexpr std::size_t kEnough = 1000;
  std::vector<std::string_view> texts = messages_in(text, unit);
  std::ranges::stable_sort(texts, std::greater(), &std::string_view::size);
  std::vector<MovedText::Symbols> messages;
  std::vector<MovableCharacters::Wide> pieces;
  for (std::size_t total = 0; const std::string_view message : texts) {
    movable.take(message, pieces);
    if (pieces.size() < 2) continue;
    MovedText::Symbols& symbols = messages.emplace_back();
    for (const MovableCharacters::Wide& piece : pieces)
      symbols.push_back(model.spaced().symbol(model.letter_at({piece.data(), piece.size()}, 0)));
    total += pieces.size();
    if (total >= kEnough) break;
  }
  std::ranges::stable_sort(messages, std::greater(), &MovedText::Symbols::size);
  return messages;
}

}  // namespace

bool has_usual_letters(std::string_view sample, const LanguageModel& model, double saved_bits) {
  double bits = 0;
  double letters = 0;
  for (const std::uint8_t letter : model.letters_in(sample)) {
    bits += model.letter_bits(letter);
    ++letters;
  }
  return bits < letters * (std::log2(model.letters().size()) - saved_bits) + 2 * std::sqrt(letters);
}

std::vector<MovedText> moved_texts(const Task& task, Move usual, bool is_plaintext) {
  const SearchContext& context = task.context;
  const LanguageModel& model = *context.model;
  const std::string_view sample = task.node.sample();
  const std::string_view text = task.node.wide_sample();
  if (is_plaintext && context.is_guess &&
      !has_usual_letters(sample, model, tuning::kUsualLetterBits))
    return {};
  std::vector<MovedText> texts;
  for (Framing& framing : possible_framings(context, task.node)) {
    if ((task.node.is_truncated || text.size() < task.node.text.size()) &&
        messages_in(text, framing.unit).size() == 1) {
      task.candidates.limit = fmt::format(
          "the search for a transposition is limited to messages of {} KiB, and this one is longer",
          kWideSample >> 10);
      continue;
    }
    const MovableCharacters movable(framing.options, usual);
    auto messages = moved_symbols(text, framing.unit, movable, model);
    if (messages.empty() || std::ranges::count(texts, messages, &MovedText::messages) > 0) continue;
    const bool spaced =
        12 * std::ranges::count(messages[0], model.spaced().gap()) > std::ssize(messages[0]);
    // If the spaces had been transposed, they would not separate groups of equal length.
    if (spaced && !context.options.known[parameter::move] && sample.size() > 100 &&
        !has_words(sample, model.letters(), model.letters()))
      continue;
    texts.push_back(
        {std::move(framing), spaced ? &model.spaced() : &model.unspaced(), std::move(messages)});
  }
  return texts;
}

std::size_t keys_in_budget(const SearchContext& context, const MovedText& moved) {
  constexpr std::size_t kSteps = 50'000'000;
  return kSteps * context.options.effort / moved.messages[0].size();
}

}  // namespace untwist

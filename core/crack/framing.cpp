#include "core/crack/framing.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/ciphers/transforms/transposition.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

std::vector<Unit> open_units(const SearchContext& context, const Puzzle& puzzle) {
  const SearchOptions& options = context.options;
  if (options.known[parameter::unit]) return {options.known.unit()};
  std::vector<Unit> units{Unit::line};
  if (options.only_lines || !context.cipher->takes(parameter::unit)) return units;
  if (puzzle.reordered_by) return {*puzzle.reordered_by};
  const auto count = [&](Unit unit) {
    return std::ranges::count_if(messages_in(puzzle.text, unit), std::not_fn(separates_paragraphs));
  };
  const auto lines = count(Unit::line);
  const auto paragraphs = count(Unit::paragraph);
  if (lines > 1) units.push_back(Unit::file);
  if (paragraphs > 1 && paragraphs < lines) units.push_back(Unit::paragraph);
  return units;
}

}  // namespace

std::vector<Framing> open_framings(const SearchContext& context, const Puzzle& puzzle) {
  const KeyOptions& known = context.options.known;
  std::vector<Framing> framings;
  for (const Unit unit : open_units(context, puzzle)) {
    Framing framing{known, unit, context.bits};
    if (unit != Unit::line && !known[parameter::unit]) {
      framing.options.choose(parameter::unit, unit);
      ++framing.bits;
    }
    framings.push_back(framing);
    if (known[parameter::move] || !context.cipher->takes(parameter::move)) continue;
    ++framing.bits;
    for (const Move move : {Move::letters, Move::all}) {
      framing.options.choose(parameter::move, move);
      framings.push_back(framing);
    }
  }
  return framings;
}

std::optional<Framing> framing_in_groups(const SearchContext& context, const Puzzle& puzzle,
                                         std::size_t size) {
  const auto is_whole = [size](std::string_view message) {
    return std::ranges::count_if(message, is_letter) % size == 0;
  };
  for (Framing& framing : open_framings(context, puzzle)) {
    if (std::ranges::all_of(messages_in(puzzle.text, framing.unit), is_whole))
      return std::move(framing);
  }
  return std::nullopt;
}

std::vector<std::uint8_t> letters_in_groups(std::string_view text, std::size_t size,
                                            std::size_t max_groups) {
  std::vector<std::uint8_t> letters;
  for (std::size_t at = 0; at < text.size() && letters.size() < size * max_groups; ++at) {
    if (is_letter(text[at])) letters.push_back(to_lower(text[at]) - 'a');
  }
  letters.resize(letters.size() / size * size);
  return letters;
}

double offer_key(const SearchContext& context, const Framing& framing, FoundKey key,
                 const Puzzle& puzzle, Ranking& ranking) {
  KeyOptions options = framing.options;
  if (!key.text.empty()) options[parameter::key] = std::move(key.text);
  const auto parsed = std::make_shared<const Key>(context.cipher->key(options, Direction::decode));
  const std::string_view text =
      framing.unit == Unit::line ? searched_part(puzzle.text) : puzzle.text;
  return ranking.offer({.cipher = context.cipher,
                        .key = parsed,
                        .key_bits = framing.bits + key.bits,
                        .hidden_rivals = key.hidden_rivals,
                        .unsettled = std::move(key.unsettled)},
                       TextMapper(text, *context.kernels, framing.unit).map(*parsed->transform));
}

}  // namespace untwist

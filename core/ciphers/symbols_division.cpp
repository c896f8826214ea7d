// Finds how a text divides into symbols: as characters, as separated tokens, or as groups of one
// width.

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "core/ciphers/symbols.hpp"
#include "core/crack/layers/child_node.hpp"

namespace untwist::symbols {
namespace {

using Pieces = std::vector<std::string>;

constexpr std::size_t kMaxSymbols = 120;
constexpr std::size_t kWidestSymbol = 12;
/// The punctuation of the plaintext, which a cipher often copies.
constexpr std::string_view kMarks = ".,;:!?\"')";

Pieces visible_characters(std::string_view text) {
  Pieces characters;
  for (; !text.empty(); text.remove_prefix(first_character(text).size())) {
    if (!is_white_space(text[0])) characters.emplace_back(first_character(text));
  }
  return characters;
}

/// Returns `nullopt` if there are too few or too many distinct `pieces` for them to be an alphabet.
std::optional<Division> division_of(const Task& task, const Framing& framing,
                                    const Pieces& pieces) {
  const auto is_before = [](std::string_view one, std::string_view other) {
    return std::pair(one.size(), one) < std::pair(other.size(), other);
  };
  std::map<std::string_view, std::uint8_t, decltype(is_before)> indices;
  for (const std::string& piece : pieces) {
    indices[piece];
    if (indices.size() > kMaxSymbols || !is_text(piece)) return std::nullopt;
  }
  const bool is_unlikely = indices.size() < 12 || pieces.size() < 2 * indices.size();
  if (indices.empty() || (task.context.is_unaided_guess() && is_unlikely)) return std::nullopt;
  Division division{framing};
  for (auto& [symbol, index] : indices) {
    index = division.symbols.size();
    division.symbols.emplace_back(symbol);
  }
  division.counts.resize(indices.size());
  for (const std::string& piece : pieces)
    ++division.counts[division.text.emplace_back(indices[piece])];
  return division;
}

/// Tokens are runs of letters and digits if those make up most of the text, and otherwise any runs
/// between white space. A slash that stands alone is a token too, since it may be a word gap.
std::optional<Division> as_tokens(const Task& task, const Framing& framing, std::string_view text) {
  const auto visible = std::ranges::count_if(text, std::not_fn(is_white_space));
  const bool are_numbers = 2 * std::ranges::count_if(text, is_alphanumeric) >= visible;
  Pieces tokens;
  std::map<char, std::size_t> followers;
  std::size_t longest = 0;
  while (!text.empty()) {
    std::string_view token = take_while(
        text, [&](char c) { return are_numbers ? is_alphanumeric(c) : !is_white_space(c); });
    if (token.empty()) {
      token = text.substr(0, text[0] == '/' || text[0] == '|' ? 1 : 0);
      text.remove_prefix(1);
    } else if (!text.empty() && !is_white_space(text[0])) {
      ++followers[text[0]];
    }
    if (!token.empty()) tokens.emplace_back(token);
    longest = std::max(longest, count_characters(token));
  }
  if (longest < 2 || longest > kWidestSymbol) return std::nullopt;
  std::optional<Division> division = division_of(task, framing, tokens);
  // Tokens that hardly recur are groups of several symbols.
  if (!division || (tokens.size() > 20 && 4 * division->symbols.size() > 3 * tokens.size()))
    return std::nullopt;
  for (const auto& [mark, count] : followers) {
    if (2 * count > tokens.size() && is_printable(mark)) division->separator = mark;
  }
  return division;
}

/// Returns the cost of the text if its symbols are independent, and each is spelled out once.
double independent_bits(const Division& division, double bits_each) {
  const auto total = static_cast<double>(division.text.size());
  double bits = 0;
  for (const double count : division.counts) bits += bits_each + count * std::log2(total / count);
  return bits;
}

/// Returns the groups of the width that describes the text best.
std::optional<Division> as_groups(const Task& task, const std::vector<Framing>& framings,
                                  std::string_view text) {
  constexpr std::size_t kWidestGroup = 8;
  if (task.context.is_guess && !has_few_characters(task.node.sample())) return std::nullopt;
  const Pieces characters = visible_characters(text);
  std::optional<Division> best;
  double fewest_bits = HUGE_VAL;
  for (std::size_t width = 2; width <= kWidestGroup; ++width) {
    const auto framing = std::ranges::find_if(framings, [&](const Framing& each) {
      return std::ranges::all_of(messages_in(text, each.unit), [&](std::string_view message) {
        const auto is_counted = [](char c) { return !is_white_space(c) && !is_continuation(c); };
        return std::ranges::count_if(message, is_counted) % width == 0;
      });
    });
    if (framing == framings.end()) continue;
    Pieces groups(characters.size() / width);
    for (std::size_t i = 0; i < characters.size(); ++i) groups[i / width] += characters[i];
    std::optional<Division> division = division_of(task, *framing, groups);
    // Groups that hardly recur could be made to spell anything.
    if (division && 2 * division->symbols.size() > groups.size() &&
        task.context.options.known_letters.empty())
      continue;
    const double bits =
        division ? independent_bits(*division, 3 * static_cast<double>(width)) : HUGE_VAL;
    if (bits >= fewest_bits) continue;
    fewest_bits = bits;
    best = std::move(division);
  }
  return best;
}

/// Whether `mark` is the plaintext's own punctuation, in a text that has kept its word gaps.
bool is_punctuation(char mark, std::string_view text) {
  if (is_letter(mark)) return false;
  if (4 * count_characters(text) < 3 * text.size()) return true;  // The symbols are not ASCII.
  std::size_t count = 0;
  std::size_t at_ends = 0;
  for (std::size_t at = text.find(mark); at < text.size(); at = text.find(mark, at + 1), ++count) {
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    at_ends += is_white_space(next) || next == '"' ||
                       (mark == '"' && (at == 0 || is_white_space(text[at - 1])))
                   ? 1
                   : 0;
  }
  return kMarks.find(mark) != std::string_view::npos && at_ends == count;
}

std::optional<Division> as_characters(const Task& task, const Framing& framing,
                                      std::string_view text) {
  Pieces characters = visible_characters(text);
  if (12 * std::ranges::count(text, ' ') > std::ssize(characters)) {
    for (char mark = '!'; is_printable(mark); ++mark) {
      if (is_punctuation(mark, text)) std::erase(characters, std::string(1, mark));
    }
  }
  const auto count_of = [&](bool (*is_kind)(char)) {
    return std::ranges::count_if(characters,
                                 [&](const std::string& each) { return is_kind(each[0]); });
  };
  // Letters in one case, with a little punctuation, are for the ciphers on an alphabet.
  if (task.context.is_guess &&
      4 * std::max(count_of(is_lower), count_of(is_upper)) > 3 * std::ssize(characters))
    return std::nullopt;
  return division_of(task, framing, characters);
}

}  // namespace

std::string Division::key(std::span<const std::string_view> characters) const {
  std::string entries;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    entries += key_entry(symbols[i], characters[i]);
    if (separator != 0) entries += key_entry(symbols[i] + separator, characters[i]);
  }
  return entries.substr(1);
}

std::vector<Division> divisions(const Task& task) {
  const std::string_view text = task.node.wide_sample();
  const std::vector<Framing> framings = possible_framings(task.context, task.node);
  if (auto tokens = as_tokens(task, framings[0], text)) return {std::move(*tokens)};
  std::vector<Division> found;
  if (auto groups = as_groups(task, framings, text)) found.push_back(std::move(*groups));
  if (auto characters = as_characters(task, framings[0], text))
    found.push_back(std::move(*characters));
  return found;
}

}  // namespace untwist::symbols

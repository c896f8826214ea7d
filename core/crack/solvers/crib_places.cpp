#include "core/crack/solvers/crib_places.hpp"

#include <optional>
#include <utility>

namespace untwist {
namespace {

/// Returns the constraints for a crib that starts at byte offset `at`, or `nullopt` if it cannot
/// start there. `token` is the first token at or after `at`.
std::optional<std::vector<Constraint>> constraints_at(std::string_view crib, const Tokens& tokens,
                                                      std::size_t at, std::size_t token) {
  const Alphabet& alphabet = *tokens.alphabet;
  const auto skip_spaces = [&](std::string_view text, std::size_t& place) {
    while (place < text.size() && Crib::is_space(text[place]) &&
           !alphabet.at(text, place).is_symbol())
      ++place;
    return place < text.size();
  };
  std::vector<Constraint> constraints;
  for (std::size_t in_crib = 0; skip_spaces(crib, in_crib);) {
    if (!skip_spaces(tokens.text, at)) return std::nullopt;
    const Character from = alphabet.at(tokens.text, at);
    const Letter to = letter_at(alphabet, crib, in_crib);
    if (from.is_symbol() && to.is_symbol()) {
      while (token < tokens.list.size() && tokens.list[token].offset < at) ++token;
      if (token == tokens.list.size() || !tokens.is_keyed(tokens.list[token])) return std::nullopt;
      constraints.push_back({token, to.index});
      at += from.size;
      Crib::skip_accents(tokens.text, at);
      in_crib += to.size;
    } else if (from.is_symbol() || Crib::take(tokens.text, at) != Crib::take(crib, in_crib)) {
      return std::nullopt;
    }
  }
  return constraints;
}

}  // namespace

std::vector<std::vector<Constraint>> crib_places(const Crib& crib, const Tokens& tokens) {
  std::vector<std::vector<Constraint>> places;
  for (std::size_t at = 0, token = 0; at < tokens.text.size(); ++at) {
    while (token < tokens.list.size() && tokens.list[token].offset < at) ++token;
    auto constraints = constraints_at(crib.text(), tokens, at, token);
    if (!constraints || constraints->empty()) continue;
    if (places.empty() || places.back()[0].token != constraints->front().token)
      places.push_back(std::move(*constraints));
  }
  return places;
}

}  // namespace untwist

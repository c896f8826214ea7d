// The `playfair` cipher replaces each pair of letters with another, based on their positions in a
// 5x5 square.

#include "core/ciphers/playfair.hpp"

#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/letter_groups.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::playfair {
namespace {

using Moves = std::array<std::array<Pair, kCells>, kCells>;

/// The result of `moved` for every pair of cells. It does not depend on the key, and computing it
/// at run time would dominate the cost of setting up a key.
template <int Step>
constexpr Moves kMoves = [] {
  Moves moves{};
  for (int first = 0; first < kCells; ++first) {
    for (int second = 0; second < kCells; ++second)
      moves[first][second] = moved(first, second, Step);
  }
  return moves;
}();

class Pairs {
 public:
  static constexpr std::size_t kSize = 2;

  static bool fits(char last, char next) {
    return square_letter(last - 'a') != square_letter(next - 'a');
  }
  static char filler(char letter) { return letter == 'x' ? 'q' : 'x'; }

  Pairs(const Arrangement& square, Direction direction) {
    const Moves& moves = direction == Direction::encode ? kMoves<1> : kMoves<kSide - 1>;
    std::array<std::uint8_t, kCells> letters{};
    for (int cell = 0; cell < kCells; ++cell) letters[cell] = latin_letter(square[cell]);
    for (int first = 0; first < kCells; ++first) {
      auto& row = results_[letters[first]];
      for (int second = 0; second < kCells; ++second) {
        const Pair to = moves[first][second];
        row[letters[second]] = {letters[to[0]], letters[to[1]]};
      }
      row[kJ] = row[kJ - 1];
    }
    results_[kJ] = results_[kJ - 1];
  }

  Pair operator()(Pair pair) const { return results_[pair[0]][pair[1]]; }

 private:
  static constexpr int kLetters = 26;
  static constexpr int kJ = 'j' - 'a';  ///< J is treated as I.

  std::array<std::array<Pair, kLetters>, kLetters> results_{};
};

Key parse_key(const KeyOptions& options, Direction direction) {
  const Pairs pairs(parse_square(*options[parameter::key]), direction);
  return {.spelling = options,
          .transform = std::make_shared<LetterGroups<Pairs>>(pairs, direction),
          .alphabet = Alphabet::latin()};
}

void compose(const Draft& draft) {
  merge_j(draft.text);
  draft.text[0] = to_upper(draft.text[0]);
  Buffer filled;
  append_filled<Pairs>(draft.text, filled);
  draft.text = filled.view();
}

}  // namespace

constinit const Cipher cipher{
    .name = "playfair",
    .summary = "replaces pairs using a square; J counts as I, and X pads",
    .key_form = "a keyword",
    .example_key = "monarchy",
    .parameters = {&parameter::key, &parameter::unit},
    .parse_key = parse_key,
    .random_key = random_latin_word,
    .draws_words = true,
    .search = simple_search<search, Search::Cost::long_climb>,
    .in_auto = InAuto::for_inputs,
    .compose = compose,
};

}  // namespace untwist::playfair

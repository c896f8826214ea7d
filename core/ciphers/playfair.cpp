// The `playfair` cipher replaces each pair of letters with another, based on their positions in a
// square.

#include "core/ciphers/playfair.hpp"

#include <algorithm>

#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/letter_groups.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::playfair {
namespace {

constexpr int kMaxCells = 36;
using Moves = std::array<std::array<Pair, kMaxCells>, kMaxCells>;

/// The result of `moved` for every pair of cells. It does not depend on the key, and computing it
/// at run time would dominate the cost of setting up a key.
template <int Side, int Step>
constexpr Moves kMoves = [] {
  Moves moves{};
  for (int first = 0; first < Side * Side; ++first) {
    for (int second = 0; second < Side * Side; ++second)
      moves[first][second] = moved(first, second, Step, Side);
  }
  return moves;
}();

class Pairs {
 public:
  static constexpr std::size_t kSize = 2;
  using Group = std::array<char, kSize>;

  Pairs(Square square, Direction direction) : square_(std::move(square)) {
    if (direction == Direction::encode) {
      moves_ = takes_digits() ? &kMoves<6, 1> : &kMoves<5, 1>;
    } else {
      moves_ = takes_digits() ? &kMoves<6, 5> : &kMoves<5, 4>;
    }
  }

  bool takes_digits() const { return square_.side() == 6; }
  char lacking_letter() const { return square_.lacking_letter(); }
  bool fits(char last, char next) const { return square_.cell_of(last) != square_.cell_of(next); }
  char filler(char last) const {
    return *std::ranges::find_if(std::string_view("xqz"),
                                 [&](char c) { return c != lacking_letter() && fits(last, c); });
  }

  Group operator()(Group pair) const {
    // A letter without a cell makes its message bad, but is mapped before that is noticed.
    const auto cell = [this](char c) { return std::max(square_.cell_of(c), 0); };
    const Pair to = (*moves_)[cell(pair[0])][cell(pair[1])];
    return {square_.symbol(to[0]), square_.symbol(to[1])};
  }

 private:
  Square square_;
  const Moves* moves_;
};

Key parse_key(const KeyOptions& options, Direction direction) {
  const Pairs pairs(Square(options.key_text()), direction);
  return {.options = options,
          .transform = std::make_shared<LetterGroups<Pairs>>(pairs, direction),
          .alphabet = Alphabet::latin()};
}

void make_plaintext(const PlaintextDraft& draft) {
  const Square square(draft.options.key_text());
  fit_to_square(draft.text, square);
  // A digit has no case, so a capital might not survive a square that has digits.
  if (square.side() == kSide) draft.text[0] = to_upper(draft.text[0]);
  Buffer filled;
  append_filled(Pairs(square, Direction::encode), draft.text, filled);
  draft.text = filled.view();
}

}  // namespace

constinit const Cipher cipher{
    .name = "playfair",
    .kind = CipherKind::substitution,
    .summary = "replaces letter pairs using a key square; J is I; pads with X",
    .key_form = "a keyword, or the whole square",
    .example_key = "monarchy",
    .parameters = {&parameter::key, &parameter::unit},
    .parse_key = parse_key,
    .random_key = random_latin_word,
    .key_is_word = true,
    .search = simple_search<search, 55.0, 300.0, 4900.0>,
    .in_auto = InAuto::for_inputs,
    .filler = 'x',
    .make_plaintext = make_plaintext,
};

}  // namespace untwist::playfair

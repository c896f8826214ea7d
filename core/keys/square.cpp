#include "core/keys/square.hpp"

#include <algorithm>

#include "core/keys/word.hpp"

namespace untwist {

const Alphabet& square_letters() {
  static const Alphabet letters("abcdefghiklmnopqrstuvwxyz");
  return letters;
}

Arrangement parse_square(std::string_view keyword) {
  auto letters = symbols_of_word(keyword, Alphabet::latin(), allowed_symbols({}));
  std::ranges::transform(letters, letters.begin(), square_letter);
  return keyed_order(letters, kCells);
}

void merge_j(std::string& text) {
  std::ranges::replace(text, 'j', 'i');
  std::ranges::replace(text, 'J', 'I');
}

}  // namespace untwist

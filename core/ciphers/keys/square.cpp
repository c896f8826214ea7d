#include "core/ciphers/keys/square.hpp"

#include <algorithm>

#include "core/ciphers/keys/word.hpp"

namespace untwist {

const Alphabet& square_letters() {
  static const Alphabet letters("abcdefghiklmnopqrstuvwxyz");
  return letters;
}

Arrangement parse_square(std::string_view keyword) {
  Indices letters = symbols_of_word(keyword, Alphabet::latin(), allowed_symbols(Alphabet::latin()));
  std::ranges::transform(letters, letters.begin(), square_letter);
  const Indices order = keyed_order(letters, kCells);
  return {order.begin(), order.end()};
}

void merge_j(std::string& text) {
  std::ranges::replace(text, 'j', 'i');
  std::ranges::replace(text, 'J', 'I');
}

}  // namespace untwist

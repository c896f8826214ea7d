#include "core/ciphers/keys/square.hpp"

#include <algorithm>

#include "core/ciphers/keys/word.hpp"

namespace untwist {
namespace {

bool is_whole_square(std::string symbols) {
  const auto is_symbol = [&](char c) {
    return is_upper(c) || (is_digit(c) && symbols.size() == 36);
  };
  if ((symbols.size() != 25 && symbols.size() != 36) || !std::ranges::all_of(symbols, is_symbol))
    return false;
  std::ranges::sort(symbols);
  return std::ranges::adjacent_find(symbols) == symbols.end();
}

std::string symbols_of_square(std::string_view key) {
  std::string symbols(key);
  std::erase(symbols, ' ');
  std::ranges::transform(symbols, symbols.begin(), to_upper);
  if (is_whole_square(symbols)) return symbols;
  Indices letters = symbols_of_word(key, Alphabet::latin(),
                                    "the letters a to z, or all 36 letters and digits once each");
  std::ranges::transform(letters, letters.begin(),
                         [](int letter) { return square_letter(letter); });
  symbols = spelled(keyed_order(letters, kCells), square_letters());
  std::ranges::transform(symbols, symbols.begin(), to_upper);
  return symbols;
}

}  // namespace

Square::Square(std::string_view key)
    : symbols_(symbols_of_square(key)), side_(symbols_.size() == kCells ? kSide : 6) {
  const auto place = [this](char c, int cell) {
    cells_[c] = cells_[to_lower(c)] = static_cast<std::int8_t>(cell);
  };
  cells_.fill(-1);
  for (int cell = 0; const char c : symbols_) place(c, cell++);
  if (cell_of('J') < 0) place('J', cell_of('I'));
  if (cell_of('K') < 0) place('K', cell_of('C'));
  for (char c = 'a'; c <= 'z'; ++c) {
    if (cell_of(c) < 0) lacking_letter_ = c;
  }
}

const Alphabet& square_letters() {
  static const Alphabet letters("abcdefghiklmnopqrstuvwxyz");
  return letters;
}

void fit_to_square(std::string& text, const Square& square) {
  std::erase_if(text, [&](char c) { return is_letter(c) && square.cell_of(c) < 0; });
  for (char& c : text) {
    if (!is_letter(c)) continue;
    const char symbol = square.symbol(square.cell_of(c));
    c = is_upper(c) ? symbol : to_lower(symbol);
  }
}

}  // namespace untwist

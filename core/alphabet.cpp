#include "core/alphabet.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace untwist {
namespace {

constexpr std::string_view kLatin = "abcdefghijklmnopqrstuvwxyz";

bool is_one_case_letters(std::string_view symbols) {
  return std::ranges::all_of(symbols, [&](char c) {
    const char other_case = is_lower(c) ? to_upper(c) : to_lower(c);
    return is_letter(c) && symbols.find(other_case) == std::string_view::npos;
  });
}

}  // namespace

Alphabet::Alphabet(std::string_view symbols)
    : size_(static_cast<int>(symbols.size())),
      folds_case_(is_one_case_letters(symbols)),
      is_latin_(std::ranges::equal(symbols, kLatin, {}, to_lower)) {
  constexpr std::string_view kRule = "--alphabet takes distinct printable ASCII characters";
  if (symbols.empty()) throw Failure("the alphabet is empty; {}", kRule);
  for (int i = 0; i < size_; ++i) {
    const char c = folds_case_ ? to_lower(symbols[i]) : symbols[i];
    if (!is_printable(c)) throw Failure("the alphabet has {}; {}", character_at(symbols, i), kRule);
    if (number(c) >= 0) throw Failure("the alphabet repeats '{}'; {}", symbols[i], kRule);
    symbols_.bytes[i] = static_cast<std::uint8_t>(c);
    ordinals_.set(c, i + 1);
    if (folds_case_) ordinals_.set(to_upper(c), i + 1);
  }
}

const Alphabet& Alphabet::latin() {
  static const Alphabet letters(kLatin);
  return letters;
}

char Alphabet::replace(char original, int number) const {
  return folds_case_ && is_upper(original) ? to_upper(symbol(number)) : symbol(number);
}

}  // namespace untwist

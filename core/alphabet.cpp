#include "core/alphabet.hpp"

#include <algorithm>
#include <numeric>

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
    : folds_case_(is_one_case_letters(symbols)),
      is_latin_(std::ranges::equal(symbols, kLatin, {}, to_lower)) {
  constexpr std::string_view kRule = "it takes distinct printable characters";
  if (symbols.empty()) throw Failure("the alphabet is empty; {}", kRule);
  const bool ascii = std::ranges::all_of(symbols, is_printable);
  for (std::size_t offset = 0; offset < symbols.size(); ++size_) {
    const std::string_view symbol = symbols.substr(offset, utf8_length(symbols.substr(offset)));
    if (symbol.empty() || escaped(symbol) != symbol)
      throw Failure("the alphabet has {}; {}", character_at(symbols, offset), kRule);
    if (at(symbol, 0).is_symbol()) throw Failure("the alphabet repeats '{}'; {}", symbol, kRule);
    offset += symbol.size();
    if (!ascii) {
      wide_.emplace_back(symbol);
      continue;
    }
    const char c = folds_case_ ? to_lower(symbol[0]) : symbol[0];
    symbols_.bytes[size_] = static_cast<std::uint8_t>(c);
    ordinals_.set(c, size_ + 1);
    if (folds_case_) ordinals_.set(to_upper(c), size_ + 1);
  }
}

const Alphabet& Alphabet::latin() {
  static const Alphabet letters(kLatin);
  return letters;
}

Alphabet Alphabet::range(char first, char last) {
  std::string symbols(last - first + 1, '\0');
  std::iota(symbols.begin(), symbols.end(), first);
  return Alphabet(symbols);
}

std::string_view Alphabet::spelling(int index) const {
  if (!is_ascii()) return wide_[index];
  return {reinterpret_cast<const char*>(&symbols_.bytes[index]), 1};
}

Character Alphabet::wide_at(std::string_view text) const {
  const auto found =
      std::ranges::find_if(wide_, [&](const auto& s) { return text.starts_with(s); });
  if (found == wide_.end()) return {-1, 1, false};
  return {static_cast<int>(found - wide_.begin()), found->size(), false};
}

char Alphabet::replace(char original, int number) const {
  return folds_case_ && is_upper(original) ? to_upper(symbol(number)) : symbol(number);
}

}  // namespace untwist

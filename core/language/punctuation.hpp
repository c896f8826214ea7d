// Prices the characters between words. The trained tables see any run of them as one gap, so these
// rough costs are what makes punctuation evidence for a key.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/language/costs.hpp"

namespace untwist {

/// The cost of a particular byte in a gap, given that there is a gap.
inline int gap_cost(char byte) {
  static constexpr auto kCosts = [] {
    std::array<std::uint8_t, 256> costs{};
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const auto c = static_cast<char>(i);
      costs[i] = units(is_continuation(c)         ? 1
                       : i >= 0xC0 || is_digit(c) ? 5
                       : is_printable(c)          ? 9
                                                  : 14);
    }
    for (const char c : std::string_view("/=()[]\t\r")) costs[c] = units(6);
    for (const char c : std::string_view(".,'\"-;:!?")) costs[c] = units(4);
    for (const char c : std::string_view(" \n")) costs[c] = 0;
    costs['_'] = units(1);
    return costs;
  }();
  return kCosts[static_cast<std::uint8_t>(byte)];
}

/// A character that costs more than this is unusual in prose.
inline constexpr int kProsePunctuationCost = units(4);

/// Like `gap_cost`, for the first byte of `rest`, which follows a letter. Few punctuation
/// characters are common before a space, and a full stop is common only if an upper-case letter
/// comes next.
inline int closing_cost(std::string_view rest) {
  const char byte = rest[0];
  if (byte == ' ') return 0;
  if (rest.size() > 1 && !is_white_space(rest[1])) {
    const bool lacks_space =
        is_letter(rest[1]) && std::string_view(".,;:!?\"").find(byte) != std::string_view::npos;
    return gap_cost(byte) + (lacks_space ? units(1) : 0);
  }
  if (byte == '.' && rest.size() > 2 && is_lower(rest[2])) return units(7);
  if (byte == ',' || byte == '.') return units(2);
  const bool is_odd =
      std::string_view("#$%&(*+-/<=@[\\^_`{|~").find(byte) != std::string_view::npos;
  return is_odd               ? units(12)
         : is_printable(byte) ? std::min(gap_cost(byte), units(6))
                              : gap_cost(byte);
}

/// Returns what `character` costs beyond its symbol in the trained tables: its case and accents if
/// it is a letter, and its identity if it is part of a gap.
inline int surcharge_of(const LanguageModel& model, std::string_view character) {
  const Letter letter = model.letter_at(character, 0);
  if (!letter.is_symbol()) return gap_cost(character[0]);
  return (letter.capital ? units(tuning::kCapitalBits) : 0) +
         (letter.accented ? units(tuning::kAccentBits) : 0);
}

/// Returns the cost in bits of one character without context, ignoring case.
inline double character_bits(const LanguageModel& model, std::string_view character) {
  const Letter letter = model.letter_at(character, 0);
  if (!letter.is_symbol())
    return in_bits(model.spaced().cost_alone(model.spaced().gap()) + gap_cost(character[0]));
  return model.letter_bits(letter.index) + (letter.accented ? tuning::kAccentBits : 0);
}

/// The cost of the positions of gaps that do not separate words. Groups of equal length cost
/// little.
class GroupLengthScorer {
 public:
  int add(std::size_t length) {
    const bool is_regular = length == last_ && length == before_;
    before_ = std::exchange(last_, length);
    return is_regular ? 0 : units(tuning::kLengthBits);
  }

 private:
  std::size_t last_ = 0;
  std::size_t before_ = 0;
};

}  // namespace untwist

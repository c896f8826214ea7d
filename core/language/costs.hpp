// The terms that add up to the cost of a text. The costs of letters come from the trained tables.
// The costs of everything else matter only for distinguishing ciphers, so rough constants are
// enough.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/language/model.hpp"

namespace untwist {

constexpr int units(double bits) { return static_cast<int>(bits * Quadgrams::kUnitsPerBit); }
constexpr float in_bits(std::int64_t cost) {
  return static_cast<float>(cost) / Quadgrams::kUnitsPerBit;
}

/// The cost of a particular byte in a gap (a run of non-letters), given that there is a gap.
inline int gap_cost(char byte) {
  static constexpr auto kCosts = [] {
    std::array<std::uint8_t, 256> costs{};
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const auto c = static_cast<char>(i);
      costs[i] = units(is_continuation(c) ? 1 : 9);
      if (is_digit(c) || i >= 0xC0) costs[i] = units(5);
    }
    for (const char c : std::string_view("/=()[]")) costs[c] = units(6);
    for (const char c : std::string_view(".,'\"-;:!?")) costs[c] = units(4);
    for (const char c : std::string_view(" \n")) costs[c] = 0;
    costs['_'] = units(1);
    return costs;
  }();
  return kCosts[static_cast<std::uint8_t>(byte)];
}

/// Like `gap_cost`, for the first byte of `rest`, which follows a letter. Few punctuation
/// characters are common before a space, and a full stop is common only if an upper-case letter
/// comes next.
inline int closing_cost(std::string_view rest) {
  const char byte = rest[0];
  if (byte == ' ' || (rest.size() > 1 && !is_blank(rest[1]) && !is_line_end(rest[1])))
    return gap_cost(byte);
  if (byte == '.' && rest.size() > 2 && is_lower(rest[2])) return units(7);
  if (byte == ',' || byte == '.') return units(2);
  const bool is_odd =
      std::string_view("#$%&(*+-/<=@[\\^_`{|~").find(byte) != std::string_view::npos;
  return is_odd ? units(12) : std::min(gap_cost(byte), units(6));
}

/// Added for each byte of a gap that does not follow a letter.
inline constexpr int kLongerGapCost = units(2);

/// The cost of letters as random text. `flat` is their cost if all letters are equally likely.
/// `odd` is their cost under the letter frequencies of irregular words, and choosing that model
/// costs a few more bits.
constexpr int cost_as_noise(int flat, int odd) { return std::min(flat, odd + units(4)); }

/// The cost of a letter's accents. Without this cost, a key over an alphabet with ñ could
/// substitute ñ for n at no penalty.
inline constexpr int kAccentCost = units(3);

/// The cost of a change of case. Case seldom changes, except around the first letter of a word.
constexpr int case_cost(bool to_upper, std::size_t place_in_word) {
  if (place_in_word == 0) return units(3);
  return !to_upper && place_in_word == 1 ? units(0.3) : units(8);
}

/// Computes each symbol's cost from the quadgram table, with the previous three symbols as context.
class Context {
 public:
  explicit Context(const Quadgrams& table) : table_(table) { start_with(table.unknown()); }
  Context(const LanguageModel& /*model*/, const Quadgrams& table) : Context(table) {}

  int add(std::size_t symbol) {
    const std::size_t gram = three_ * table_.symbols() + symbol;
    three_ = two_ * table_.symbols() + symbol;
    two_ = std::exchange(one_, symbol) * table_.symbols() + symbol;
    return table_.cost(gram);
  }

  /// Resets the context to the start of a word.
  void restart() { start_with(table_.gap()); }

 private:
  void start_with(std::size_t symbol) {
    one_ = symbol;
    two_ = table_.index(0, 0, table_.unknown(), symbol);
    three_ = table_.index(0, table_.unknown(), table_.unknown(), symbol);
  }

  Quadgrams table_;
  // The table indices of the last one, two and three symbols.
  std::size_t one_;
  std::size_t two_;
  std::size_t three_;
};

/// Like `Context`, with the previous five symbols as context. It takes several times as long, and
/// saves a third of a bit per letter.
class LongContext {
 public:
  LongContext(const LanguageModel& model, const Quadgrams& table)
      : short_(table),
        grams_(model.long_grams(table)),
        gap_(table.gap()),
        unknown_(table.unknown()) {}

  // An n-gram that training did not see is rarer than the shorter n-gram predicts, so backing off
  // has a penalty.
  int add(std::size_t symbol) {
    constexpr int kMissing = units(0.7);
    const int four = short_.add(symbol);
    history_ = history_ << LongGrams::kSymbolBits | symbol;
    length_ = symbol == unknown_ || grams_.empty() ? 0 : length_ + 1;
    if (length_ < 5) return four;
    const int five = grams_.cost(history_, 5);
    const int shorter = five >= 0 ? five : four + kMissing;
    if (length_ == 5) return shorter;
    const int six = grams_.cost(history_, 6);
    return six >= 0 ? six : shorter + kMissing;
  }

  void restart() {
    short_.restart();
    history_ = gap_;
    length_ = 1;
  }

 private:
  Context short_;
  LongGrams grams_;
  std::size_t gap_;
  std::size_t unknown_;
  LongGrams::History history_ = 0;
  int length_ = 0;  ///< The number of known symbols in `history_`.
};

/// The cost of encoding the length of a group of letters that is not a word.
inline constexpr double kGroupBits = 3.5;

/// The cost of the positions of gaps that do not separate words. Groups of equal length cost
/// little.
class Groups {
 public:
  int add(std::size_t length) {
    const bool regular = length == last_ && length == before_;
    before_ = std::exchange(last_, length);
    return regular ? units(0.2) : units(kGroupBits);
  }

 private:
  std::size_t last_ = 0;
  std::size_t before_ = 0;
};

}  // namespace untwist

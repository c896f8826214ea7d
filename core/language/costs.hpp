// The pieces from which a text's cost is summed. Letters are costed by the trained tables. What
// lies around them matters only in telling ciphers apart, for which round figures are enough.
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

/// Which byte a gap has, given that there is one.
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

/// The same for the first byte of `rest`, which follows a letter. Before a space few marks are
/// usual, and a full stop only if a capital comes next.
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

/// Of letters that mean nothing: `flat` if all are equally likely, or `odd` if each is as common as
/// in odd words, which takes a few bits to say.
constexpr int cost_as_noise(int flat, int odd) { return std::min(flat, odd + units(4)); }

/// For a letter's accents. Without it, a key over an alphabet with ñ could put that for n.
inline constexpr int kAccentCost = units(3);

/// Case seldom changes, except around the first letter of a word.
constexpr int case_cost(bool to_upper, std::size_t place_in_word) {
  if (place_in_word == 0) return units(3);
  return !to_upper && place_in_word == 1 ? units(0.3) : units(8);
}

/// The last three symbols.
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

  /// Forgets all but that a word starts.
  void restart() { start_with(table_.gap()); }

 private:
  void start_with(std::size_t symbol) {
    one_ = symbol;
    two_ = table_.index(0, 0, table_.unknown(), symbol);
    three_ = table_.index(0, table_.unknown(), table_.unknown(), symbol);
  }

  Quadgrams table_;
  // The indices of the last so many.
  std::size_t one_;
  std::size_t two_;
  std::size_t three_;
};

/// The last five symbols. It takes several times as long, and saves a third of a bit on a letter.
class LongContext {
 public:
  LongContext(const LanguageModel& model, const Quadgrams& table)
      : short_(table),
        grams_(model.long_grams(table)),
        gap_(table.gap()),
        unknown_(table.unknown()) {}

  // A run that training did not meet is rarer than the shorter one says.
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
  int length_ = 0;  ///< Of the history that is known.
};

/// For the length of a run of letters that is no word.
inline constexpr double kGroupBits = 3.5;

/// Where gaps fall if they do not separate words. Groups of one length come cheap.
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

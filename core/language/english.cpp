#include "core/language/english.hpp"

#include <algorithm>
#include <array>

#include "core/embedded.hpp"

namespace untwist {
namespace {

// Letters are costed by the trained tables. What lies around them matters only in telling ciphers
// apart, for which these round figures are enough.

constexpr int units(double bits) { return static_cast<int>(bits * Quadgrams::kUnitsPerBit); }

/// Below the 4.7 bits of random letters, so that text which is only a little like English fails.
constexpr int kMeaninglessLetter = units(4.4);

/// Which character a gap has, given that there is one.
constexpr auto kGapCharacters = [] {
  std::array<std::uint8_t, 256> costs{};
  for (std::size_t byte = 0; byte < costs.size(); ++byte) {
    const auto c = static_cast<char>(byte);
    costs[byte] = units(is_continuation(c) ? 1 : 9);
    if (is_digit(c) || byte >= 0xC0) costs[byte] = units(5);
  }
  for (const char c : std::string_view(".,'\"-;:!?")) costs[c] = units(4);
  for (const char c : std::string_view(" _\n")) costs[c] = 0;
  return costs;
}();

class Context {
 public:
  int add(const Quadgrams& table, std::uint8_t symbol) {
    const int cost = table.cost(a_, b_, c_, symbol);
    a_ = b_;
    b_ = c_;
    c_ = symbol;
    return cost;
  }

 private:
  std::size_t a_ = Quadgrams::kUnknown;
  std::size_t b_ = Quadgrams::kUnknown;
  std::size_t c_ = Quadgrams::kUnknown;
};

/// Case seldom changes, except around the first letter of a word.
int case_change(bool to_upper, std::size_t place_in_word) {
  if (place_in_word == 0) return units(3);
  return !to_upper && place_in_word == 1 ? units(0.3) : units(8);
}

}  // namespace

English English::built_in() { return English(embedded::english_model()); }

Reading English::read(std::string_view text) const {
  Context words;
  Context letters_only;
  std::int64_t as_words = 0;
  std::int64_t as_letters = 0;
  std::int64_t gaps = 0;    // Where they fall, if they do not part words.
  std::int64_t others = 0;  // What all readings share.
  std::int64_t letters = 0;
  std::array<std::size_t, 3> runs{};  // The present run of letters, and the two before.
  bool upper = false;
  char previous = '\n';

  for (const char c : text) {
    if (is_letter(c)) {
      as_words += words.add(spaced_, Quadgrams::symbol(c));
      as_letters += letters_only.add(unspaced_, Quadgrams::symbol(c));
      if (is_upper(c) != upper) others += case_change(upper = !upper, runs[0]);
      ++runs[0];
      ++letters;
    } else if (runs[0] > 0) {
      as_words += words.add(spaced_, Quadgrams::kGap);
      gaps += runs[0] == runs[1] && runs[1] == runs[2] ? units(0.2) : units(3.5);
      others += kGapCharacters[static_cast<std::uint8_t>(c)];
      runs = {0, runs[0], runs[1]};
    } else {
      others += kGapCharacters[static_cast<std::uint8_t>(c)] + units(c == previous ? 5 : 2);
    }
    previous = c;
  }

  const std::int64_t best = std::min(as_words, as_letters + gaps);
  const auto bits = [](std::int64_t cost) {
    return static_cast<double>(cost) / Quadgrams::kUnitsPerBit;
  };
  return {bits(best + others), bits(letters * kMeaninglessLetter + gaps - best),
          static_cast<std::size_t>(letters)};
}

double English::character_bits(char c) const {
  constexpr auto kNone = Quadgrams::kUnknown;
  const int cost = is_letter(c) ? unspaced_.cost(kNone, kNone, kNone, Quadgrams::symbol(c))
                                : units(3) + kGapCharacters[static_cast<std::uint8_t>(c)];
  return static_cast<double>(cost) / Quadgrams::kUnitsPerBit;
}

}  // namespace untwist

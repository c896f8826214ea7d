#include "core/language/model.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/embedded.hpp"
#include "core/error.hpp"

namespace untwist {
namespace {

// Letters are costed by the trained tables. What lies around them matters only in telling ciphers
// apart, for which these round figures are enough.

constexpr int units(double bits) { return static_cast<int>(bits * Quadgrams::kUnitsPerBit); }

/// A meaningless letter costs this much less than a random one, so that text which is only a little
/// like the language fails.
constexpr double kDiscountBits = 0.3;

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
  explicit Context(const Quadgrams& table) : table_(table), a_(table.unknown()), b_(a_), c_(a_) {}

  int add(std::size_t symbol) {
    const int cost = table_.cost(a_, b_, c_, symbol);
    a_ = b_;
    b_ = c_;
    c_ = symbol;
    return cost;
  }

 private:
  Quadgrams table_;
  std::size_t a_;
  std::size_t b_;
  std::size_t c_;
};

/// Case seldom changes, except around the first letter of a word.
int case_change(bool to_upper, std::size_t place_in_word) {
  if (place_in_word == 0) return units(3);
  return !to_upper && place_in_word == 1 ? units(0.3) : units(8);
}

}  // namespace

LanguageModel::LanguageModel(Alphabet letters, std::string_view tables)
    : letters_(std::move(letters)),
      meaningless_letter_(units(std::log2(letters_.size()) - kDiscountBits)),
      spaced_(letters_.size(), tables.data()),
      unspaced_(letters_.size(), tables.data() + tables.size() / 2) {
  if (tables.size() != 2 * spaced_.size()) throw Failure("the model does not fit its letters");
}

Reading LanguageModel::read(std::string_view text) const {
  return letters_.is_ascii() ? read<true>(text) : read<false>(text);
}

template <bool Ascii>
Reading LanguageModel::read(std::string_view text) const {
  Context words(spaced_);
  Context letters_only(unspaced_);
  std::int64_t as_words = 0;
  std::int64_t as_letters = 0;
  std::int64_t gaps = 0;    // Where they fall, if they do not part words.
  std::int64_t others = 0;  // What all readings share.
  std::int64_t letters = 0;
  std::array<std::size_t, 3> runs{};  // The present run of letters, and the two before.
  bool upper = false;
  char previous = '\n';

  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    const Character letter = Ascii ? letters_.ascii(c) : letters_.at(text, at);
    at += letter.size;
    if (letter.is_symbol()) {
      as_words += words.add(letter.index);
      as_letters += letters_only.add(letter.index);
      if (letter.capital != upper) others += case_change(upper = !upper, runs[0]);
      ++runs[0];
      ++letters;
    } else if (runs[0] > 0) {
      as_words += words.add(spaced_.gap());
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
  return {bits(best + others), bits(letters * meaningless_letter_ + gaps - best),
          static_cast<std::size_t>(letters)};
}

double LanguageModel::character_bits(std::string_view character) const {
  const std::size_t none = unspaced_.unknown();
  const Character letter = letters_.at(character, 0);
  const int cost = letter.is_symbol()
                       ? unspaced_.cost(none, none, none, letter.index)
                       : units(3) + kGapCharacters[static_cast<std::uint8_t>(character[0])];
  return static_cast<double>(cost) / Quadgrams::kUnitsPerBit;
}

const LanguageModel& english() {
  static const LanguageModel model(Alphabet::latin(), embedded::english_model());
  return model;
}

}  // namespace untwist

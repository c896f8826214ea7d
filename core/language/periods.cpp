#include "core/language/periods.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/language/frequencies.hpp"

namespace untwist {
namespace {

constexpr std::size_t kFewestLettersPerPlace = 4;

/// Each departure from the usual motion must earn this many bits. In groups of five, a period of
/// five letters is also one of six characters.
constexpr double kMotionBits = 3;
/// The same for a key that does more than shift.
constexpr double kUnusualKeyBits = 2;

std::vector<std::uint32_t> key_places(std::span<const PlacedLetter> letters, KeyMotion motion) {
  std::vector<std::uint32_t> places(letters.size());
  for (std::uint32_t i = 0; i < letters.size(); ++i) {
    const PlacedLetter& letter = letters[i];
    places[i] = motion.every_character ? letter.characters_before : i;
    if (motion.each_line)
      places[i] -=
          motion.every_character ? letter.characters_before_line : letter.letters_before_line;
  }
  return places;
}

class PeriodScales {
 public:
  PeriodScales(std::span<const PlacedLetter> letters, std::span<const double> shares)
      : letters_(letters),
        size_(shares.size()),
        shifted_(shares),
        uneven_(size_, expected_coincidence(shares), letters.size()) {}

  Period weigh(std::span<const std::uint32_t> places, std::uint32_t length) {
    counts_.assign(length * size_, 0);
    for (std::size_t i = 0; i < letters_.size(); ++i)
      ++counts_[places[i] % length * size_ + letters_[i].index];

    ShiftedAlphabets::Evidence shifts{};
    double any_order = 0;
    std::uint64_t same = 0;
    std::uint64_t pairs = 0;
    for (std::size_t place = 0; place < length; ++place) {
      const LetterCounts column = std::span(counts_).subspan(place * size_, size_);
      const auto [forwards, backwards, either] = shifted_.weigh(column);
      shifts = {shifts.forwards + forwards, shifts.backwards + backwards, shifts.either + either};
      any_order += uneven_.weigh(column);
      std::uint64_t total = 0;
      for (const std::uint64_t count : column) {
        same += count * count - count;
        total += count;
      }
      pairs += total * total - total;
    }
    const double unusual = std::max({shifts.backwards, shifts.either, any_order});
    return {length, pairs == 0 ? 0 : static_cast<double>(same) / static_cast<double>(pairs),
            std::max(shifts.forwards, unusual - kUnusualKeyBits) - std::log2(length)};
  }

 private:
  std::span<const PlacedLetter> letters_;
  std::size_t size_;
  ShiftedAlphabets shifted_;
  UnevenAlphabets uneven_;
  std::vector<std::uint32_t> counts_;  ///< Of each letter at each place of the key.
};

}  // namespace

std::vector<PlacedLetter> place_letters(std::string_view text, const Alphabet& alphabet) {
  std::vector<PlacedLetter> letters;
  letters.reserve(text.size());
  PlacedLetter next{};
  for (std::size_t at = 0; at < text.size();) {
    const Character character = alphabet.at(text, at);
    if (character.is_symbol()) {
      next.index = character.index;
      letters.push_back(next);
    }
    if (!is_continuation(text[at]) && !text.substr(at).starts_with("\r\n"))
      ++next.characters_before;
    if (is_line_end(text[at])) {
      next.letters_before_line = letters.size();
      next.characters_before_line = next.characters_before;
    }
    at += character.size;
  }
  return letters;
}

std::vector<Period> Periods::likeliest(std::size_t most) const {
  std::vector<Period> ranked = by_length;
  std::ranges::stable_sort(ranked, std::greater(), &Period::evidence);
  ranked.resize(std::min(most, ranked.size()));
  return ranked;
}

Periods find_periods(std::span<const PlacedLetter> letters, std::span<const double> shares,
                     std::size_t longest) {
  longest = std::min(longest, letters.size() / kFewestLettersPerPlace);
  if (longest == 0) return {};
  const bool has_gaps = letters.back().characters_before >= letters.size();
  const bool has_lines = letters.back().letters_before_line > 0;

  PeriodScales scales(letters, shares);
  Periods best;
  double best_evidence = std::numeric_limits<double>::lowest();
  for (const KeyMotion motion :
       {KeyMotion{false, false}, {true, false}, {false, true}, {true, true}}) {
    if ((motion.every_character && !has_gaps) || (motion.each_line && !has_lines)) continue;
    const std::vector<std::uint32_t> places = key_places(letters, motion);
    Periods periods{motion, {}};
    for (std::uint32_t length = 1; length <= longest; ++length) {
      Period& period = periods.by_length.emplace_back(scales.weigh(places, length));
      if (length > 1)
        period.evidence -= kMotionBits * (int{motion.every_character} + int{motion.each_line});
    }
    const double evidence = std::ranges::max(periods.by_length, {}, &Period::evidence).evidence;
    if (evidence > best_evidence) {
      best_evidence = evidence;
      best = std::move(periods);
    }
    if (longest == 1) break;
  }
  return best;
}

}  // namespace untwist

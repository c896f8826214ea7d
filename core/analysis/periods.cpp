#include "core/analysis/periods.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>

#include "core/analysis/frequencies.hpp"

namespace untwist {
namespace {

constexpr std::size_t kMinLettersPerColumn = 4;

/// The penalty in bits for each departure from the default `KeyAdvance`. It is needed because, in
/// text written in groups of five, a period of five letters is also a period of six characters.
constexpr double kAdvanceBits = 3;
/// The penalty in bits for a key that does more than shift the alphabet.
constexpr double kUnusualKeyBits = 2;
/// The correct shifts give over half a bit of evidence per letter of English.
constexpr double kShiftBitsPerLetter = 0.35;

std::vector<std::uint32_t> key_places(std::span<const PlacedLetter> letters, KeyAdvance advance) {
  std::vector<std::uint32_t> places(letters.size());
  for (std::uint32_t i = 0; i < letters.size(); ++i) {
    const PlacedLetter& letter = letters[i];
    places[i] = advance.every_character ? letter.characters_before : letter.letters_before;
    if (advance.each_line)
      places[i] -=
          advance.every_character ? letter.characters_before_line : letter.letters_before_line;
  }
  return places;
}

/// Drops each letter that ends a sequence of about 30 letters that has occurred before.
void drop_repeats(std::vector<PlacedLetter>& letters) {
  constexpr std::size_t kTooFewToMatter = 100;
  if (letters.size() < kTooFewToMatter) return;
  std::unordered_set<std::uint64_t> seen(letters.size());
  std::uint64_t run = 0;  // A rolling hash, from which old letters are shifted out.
  std::size_t kept = 0;
  for (const PlacedLetter letter : letters) {
    run = (run << 2) + (letter.index + 1) * 0x9E3779B97F4A7C15;
    if (seen.insert(run).second) letters[kept++] = letter;
  }
  letters.resize(kept);
}

/// A period with its evidence for a key that shifts alphabets, plus the evidence for a key of any
/// kind.
struct ScoredPeriod {
  Period period;
  double any_key;
};

class PeriodScorer {
 public:
  PeriodScorer(std::span<const PlacedLetter> letters, std::span<const double> shares)
      : letters_(letters),
        size_(shares.size()),
        shifted_(shares),
        uneven_(size_, expected_coincidence(shares), letters.size()) {}

  std::vector<Period> score_all(std::span<const std::uint32_t> places, std::uint32_t longest) {
    std::vector<Period> periods;
    std::vector<double> any_key;
    for (std::uint32_t length = 1; length <= longest; ++length) {
      const ScoredPeriod scored = score(places, length);
      periods.push_back(scored.period);
      any_key.push_back(scored.any_key);
    }
    // A long key of any kind can also fit patterns in the plaintext itself, so its evidence counts
    // only when shifts fit poorly.
    const double by_shifts = std::ranges::max(periods, {}, &Period::evidence).evidence;
    const bool shifts_fit = by_shifts > kShiftBitsPerLetter * static_cast<double>(letters_.size());
    for (Period& period : std::span(periods).first(shifts_fit ? 1 : longest))
      period.evidence = std::max(period.evidence, any_key[period.length - 1]);
    return periods;
  }

 private:
  ScoredPeriod score(std::span<const std::uint32_t> places, std::uint32_t length) {
    counts_.assign(length * size_, 0);
    for (std::size_t i = 0; i < letters_.size(); ++i)
      ++counts_[places[i] % length * size_ + letters_[i].index];

    ShiftedAlphabets::Evidence shifts{};
    double any_order = 0;
    std::uint64_t same = 0;
    std::uint64_t pairs = 0;
    for (std::size_t place = 0; place < length; ++place) {
      const LetterCounts column = std::span(counts_).subspan(place * size_, size_);
      const auto [forwards, backwards, either] = shifted_.score(column);
      shifts = {shifts.forwards + forwards, shifts.backwards + backwards, shifts.either + either};
      any_order += uneven_.score(column);
      std::uint64_t total = 0;
      for (const std::uint64_t count : column) {
        same += count * count - count;
        total += count;
      }
      pairs += total * total - total;
    }
    const double chance = pairs == 0 ? 0 : static_cast<double>(same) / static_cast<double>(pairs);
    const double by_shifts =
        std::max(shifts.forwards, std::max(shifts.backwards, shifts.either) - kUnusualKeyBits);
    const double length_bits = std::log2(length);
    return {{length, chance, by_shifts - length_bits}, any_order - kUnusualKeyBits - length_bits};
  }

  std::span<const PlacedLetter> letters_;
  std::size_t size_;
  ShiftedAlphabets shifted_;
  SkewedAlphabets uneven_;
  std::vector<std::uint32_t> counts_;  ///< The count of each letter at each key position.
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
      ++next.letters_before;
    }
    if (!is_continuation(text[at]) && !text.substr(at).starts_with("\r\n"))
      ++next.characters_before;
    if (is_line_end(text[at])) {
      next.letters_before_line = next.letters_before;
      next.characters_before_line = next.characters_before;
    }
    at += character.size;
  }
  drop_repeats(letters);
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
  longest = std::min(longest, letters.size() / kMinLettersPerColumn);
  if (longest == 0) return {};
  const bool has_gaps = letters.back().characters_before > letters.back().letters_before;
  const bool has_lines = letters.back().letters_before_line > 0;

  PeriodScorer scorer(letters, shares);
  Periods best;
  double best_evidence = std::numeric_limits<double>::lowest();
  for (const KeyAdvance advance :
       {KeyAdvance{false, false}, {true, false}, {false, true}, {true, true}}) {
    if ((advance.every_character && !has_gaps) || (advance.each_line && !has_lines)) continue;
    Periods periods{advance, scorer.score_all(key_places(letters, advance), longest)};
    for (Period& period : std::span(periods.by_length).subspan(1))
      period.evidence -= kAdvanceBits * (int{advance.every_character} + int{advance.each_line});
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

#include "core/analysis/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <range/v3/view/reverse.hpp>
#include <utility>

#include "core/analysis/frequencies.hpp"
#include "core/language/costs.hpp"

namespace untwist {
namespace {

using Kinds = std::vector<std::string>;

constexpr const char* kSingleLetters = "a substitution of single letters";
constexpr const char* kMovedLetters = "a transposition";
constexpr const char* kLetterPairs = "a cipher of letter pairs";

/// Fewer letters than this can be recognized as plain text, but cannot identify a cipher.
constexpr std::size_t kMinToJudge = 25;
/// With fewer letters than this, chance often mimics a period or a cipher of letter pairs.
constexpr std::size_t kMinForPatterns = 64;
/// With fewer letters than this, the absence of a pattern means nothing.
constexpr std::size_t kMinForRandom = 100;
/// A kind is reported if its evidence is within this many bits of the best.
constexpr double kCloseBits = 4;
/// A repeating key or a cipher of letter pairs must beat the simpler kinds by this many bits.
constexpr double kPatternBits = 2;

double ratio_of(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// Returns the encoding, such as Morse or Base64, if the character counts alone identify one.
std::optional<std::string> notation_of(const Histogram& histogram) {
  const std::uint64_t visible = histogram.letters() + histogram.others();
  if (visible < 4) return std::nullopt;
  const auto is_all = [&](std::uint64_t count) { return ratio_of(count, visible) >= 0.98; };
  const std::uint64_t dots = histogram.count_of(".");
  const std::uint64_t dashes = histogram.count_of("-_");
  if (dots > 0 && dashes > 0 && is_all(dots + dashes + histogram.count_of("/|"))) return "Morse";

  const std::uint64_t digits = histogram.count_of("0123456789");
  const std::uint64_t separators = histogram.count_of(",.:;/-");
  const std::uint64_t hex_letters = histogram.count_of("abcdefABCDEF");
  if (digits > separators / 2 && is_all(digits + separators + hex_letters)) {
    if (ratio_of(hex_letters, visible) < 0.01) return "digits";
    return "hexadecimal";
  }

  const std::uint64_t small = histogram.count_of("abcdefghijklmnopqrstuvwxyz");
  const std::uint64_t capitals = histogram.count_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  const std::uint64_t marks = digits + histogram.count_of("+/=");
  if (visible >= 12 && histogram.count_of(" \t") <= visible / 40 &&
      ratio_of(marks, visible) > 0.01 && ratio_of(std::min(small, capitals), visible) > 0.2 &&
      is_all(small + capitals + marks + dashes))
    return "Base64";
  return std::nullopt;
}

Kinds kinds_of_symbols(const Histogram& histogram) {
  if (histogram.letters() + histogram.others() < 8) return {kTooLittleText};
  const std::vector<SymbolCount> symbols = histogram.other_symbols();
  std::vector<std::uint64_t> counts(histogram.by_letter().begin(), histogram.by_letter().end());
  std::uint64_t unreadable = 0;
  for (const auto& [symbol, count] : symbols) {
    counts.push_back(count);
    if (symbol.size() == 1 && !is_printable(symbol[0])) unreadable += count;
  }
  if (ratio_of(unreadable, histogram.others()) > 0.3)
    return {"binary data, or text that is not UTF-8"};
  if (ratio_of(histogram.wide_others(), histogram.others()) > 0.5)
    return {"text in another alphabet"};

  // The index of coincidence of alphabetic languages lies in the range tested below.
  const double chance = coincidence(counts);
  const double digits =
      ratio_of(histogram.count_of("0123456789"), histogram.letters() + histogram.others());
  if (chance > 0.045 && chance < 0.09 && digits < 0.5 && histogram.others() >= kMinToJudge)
    return {"a substitution into other symbols"};
  return {"symbols other than letters"};
}

/// The bits per letter that the language model saves on this sequence, compared with random
/// letters.
template <typename Letters>
double fluency(const Letters& letters, const LanguageModel& model) {
  QuadgramScorer scorer(model.unspaced());
  std::uint64_t cost = 0;
  for (const PlacedLetter& letter : letters) cost += scorer.add(letter.index);
  return std::log2(model.letters().size()) -
         ratio_of(cost, letters.size()) / Quadgrams::kUnitsPerBit;
}

/// Prose saves well over one bit per letter, and the same letters shuffled lose as much.
template <typename Letters>
bool is_fluent(const Letters& letters, const LanguageModel& model) {
  const auto size = static_cast<double>(letters.size());
  return size * (fluency(letters, model) - 0.2) > 4;
}

/// Statistics of the digrams that start at even positions, or of those that start at odd positions.
struct Digrams {
  Digrams(std::span<const PlacedLetter> letters, std::size_t size, std::size_t first) {
    std::vector<std::uint32_t> seen(size * size);
    for (std::size_t i = 0; i + 1 < letters.size(); ++i) {
      const std::uint32_t place = letters[i].letters_before;
      if (place % 2 != first || letters[i + 1].letters_before != place + 1) continue;
      repeats += seen[letters[i].index * size + letters[i + 1].index]++;
      has_double |= letters[i].index == letters[i + 1].index;
    }
  }

  double repeats = 0;  ///< The number of pairs of identical digrams.
  bool has_double = false;
};

/// Compares the evidence for the cipher families that map letters to letters.
class FamilyComparison {
 public:
  FamilyComparison(const Histogram& histogram, std::span<const PlacedLetter> letters,
                   const LanguageModel& model, std::span<const double> shares)
      : histogram_(&histogram),
        letters_(letters),
        model_(&model),
        shares_(shares),
        size_(static_cast<double>(letters.size())),
        counts_(shares.size()),
        even_(letters, shares.size(), 0),
        odd_(letters, shares.size(), 1) {
    for (const PlacedLetter& letter : letters) ++counts_[letter.index];
  }

  void judge(Survey& survey) const {
    const Period& single = survey.periods.by_length[0];
    const Period best = survey.periods.likeliest(1)[0];
    const double unchanged = ShiftedAlphabets(shares_).unshifted(counts_);
    const double one_alphabet = std::max(single.evidence, unchanged);
    // Long keys and running keys leave the letter frequencies slightly uneven.
    const double flat = std::max(0.0, uneven(0.1));

    std::vector<std::pair<double, Kinds>> scored;
    const std::string repeating_key = fmt::format("a repeating key of {} letters", best.length);
    if (letters_.size() >= kMinForPatterns) {
      if (best.length > 1 && is_like_language(best))
        scored.push_back({best.evidence - kPatternBits, {repeating_key}});
      // A block transposition also makes even and odd positions differ.
      const auto pairs = pair_evidence(std::max({flat, one_alphabet, best.evidence}));
      if (pairs && unchanged < one_alphabet / 2 + kCloseBits)
        scored.push_back({*pairs - kPatternBits, {kLetterPairs}});
    }
    if (is_like_language(single))
      scored.emplace_back(one_alphabet, of_one_alphabet(unchanged, single));
    const bool is_short = letters_.size() < kMinForRandom;
    scored.push_back({flat, {is_short ? kTooLittleText : "letters at random, or a long key"}});

    std::ranges::stable_sort(scored, std::greater(), [](const auto& one) { return one.first; });
    for (const auto& [evidence, kinds] : scored) {
      if (evidence < scored[0].first - kCloseBits) break;
      if (kinds[0] == kTooLittleText && !survey.kinds.empty()) continue;
      survey.kinds.insert(survey.kinds.end(), kinds.begin(), kinds.end());
      survey.has_period |= kinds[0] == repeating_key;
    }
  }

 private:
  /// Interpolates the index of coincidence between random letters (`part` = 0) and the language
  /// (`part` = 1).
  double coincidence_at(double part) const {
    return std::lerp(1 / static_cast<double>(shares_.size()), expected_coincidence(shares_), part);
  }
  double uneven(double part) const {
    return SkewedAlphabets(shares_.size(), coincidence_at(part), letters_.size()).score(counts_);
  }
  bool is_like_language(const Period& period) const {
    return period.coincidence > coincidence_at(0.7 - 4 / std::sqrt(size_));
  }

  Kinds of_one_alphabet(double unchanged, const Period& single) const {
    if (single.coincidence > coincidence_at(4) && histogram_->letters() >= kMinForRandom)
      return {"a code of a few letters"};
    // In shuffled letters, digrams repeat only by chance.
    const double by_chance = size_ * size_ / 4 * single.coincidence * single.coincidence;
    const bool keeps_neighbours =
        even_.repeats + odd_.repeats > 1.35 * by_chance + 2 * std::sqrt(by_chance);
    if (is_fluent(letters_ | ranges::views::reverse, *model_)) return {kMovedLetters};
    if (keeps_neighbours) {
      if (unchanged < 0.5 * single.evidence) return {kSingleLetters};
      return {"text in another language", kSingleLetters};
    }
    return {unchanged > single.evidence - 0.08 * size_ ? kMovedLetters : kSingleLetters};
  }

  /// `rival` is the best evidence for any other kind.
  std::optional<double> pair_evidence(double rival) const {
    // A cipher of letter pairs flattens the frequencies of single letters.
    if (histogram_->letters() % 2 != 0 ||
        coincidence(histogram_->by_letter()) > coincidence_at(0.85))
      return std::nullopt;
    // Aligned digrams repeat as often as the language's do. Digrams that straddle two pairs repeat
    // less often.
    const double excess = even_.repeats - 1.25 * odd_.repeats;
    const double deviations = excess / std::sqrt(even_.repeats + odd_.repeats + 1);
    std::optional<double> evidence;
    if (deviations > 2.5) evidence = rival + deviations * deviations;

    // A Playfair square omits one letter, and cannot encrypt a pair of identical letters.
    if (!even_.has_double && std::ranges::count(histogram_->by_letter(), 0U) > 0) {
      const double no_double = -size_ / 2 * std::log2(1 - coincidence_at(0));
      const double square = uneven(0.45) + no_double + std::max(deviations, 0.0);
      evidence = std::max(evidence.value_or(square), square);
    }
    return evidence;
  }

  const Histogram* histogram_;
  std::span<const PlacedLetter> letters_;
  const LanguageModel* model_;
  std::span<const double> shares_;
  double size_;
  std::vector<std::uint32_t> counts_;
  Digrams even_;
  Digrams odd_;
};

/// Returns the kinds if they can be determined without the periods, and otherwise an empty list.
Kinds evident_kinds(const Histogram& histogram, std::span<const PlacedLetter> letters,
                    const LanguageModel& model) {
  if (auto notation = notation_of(histogram)) return {std::move(*notation)};
  if (histogram.letters() > histogram.others() / 2 && is_fluent(letters, model))
    return {kPlainText};
  if (is_mostly_other_symbols(histogram)) return kinds_of_symbols(histogram);
  if (letters.size() < kMinToJudge) return {kTooLittleText};
  return {};
}

}  // namespace

bool is_mostly_other_symbols(const Histogram& histogram) {
  return ratio_of(histogram.others(), histogram.letters() + histogram.others()) > 0.4;
}

Survey survey(const Histogram& histogram, std::string_view start, const LanguageModel& model) {
  const auto letters = place_letters(start.substr(0, kSurveySample), model.letters());
  const std::vector<double> shares = letter_frequencies(model);
  Survey found{.periods = find_periods(letters, shares),
               .kinds = evident_kinds(histogram, letters, model)};
  if (found.kinds.empty()) FamilyComparison(histogram, letters, model, shares).judge(found);
  return found;
}

std::string looks_like(std::string_view text, const LanguageModel& model) {
  text = text.substr(0, kSurveySample);
  Histogram histogram(model.letters());
  histogram.add(text);
  const auto letters = place_letters(text, model.letters());
  Survey found{.periods = {}, .kinds = evident_kinds(histogram, letters, model)};
  if (found.kinds.empty()) {
    const std::vector<double> shares = letter_frequencies(model);
    found.periods =
        find_periods(letters, shares, letters.size() < kMinForPatterns ? 1 : kLongestPeriod);
    FamilyComparison(histogram, letters, model, shares).judge(found);
  }
  return found.kinds[0];
}

}  // namespace untwist

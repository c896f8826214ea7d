#include "core/crack/rivals/wrong_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <range/v3/view/reverse.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/crack/candidate_set.hpp"
#include "core/crack/layers/wrapping.hpp"
#include "core/crack/tokens.hpp"
#include "core/language/costs.hpp"
#include "core/option_ref.hpp"

namespace untwist {
namespace {

/// If pieces of the text are out of order, the letters that start them cost more than the others.
void add_shuffled_pieces(const Candidate& candidate, Rivals& rivals) {
  constexpr std::size_t kLongestPiece = 100;
  constexpr std::size_t kMinPieces = 3;
  const LanguageModel& model = *candidate.context->model;
  const std::vector<std::uint8_t> letters = model.letters_in(candidate.plaintext);
  // A repeated phrase has a period of its own.
  if (2 * candidate.score.letters < letters.size()) return;
  // `gains[i]` is what a break before letter i saves, over the letters whose context it changes.
  std::vector<double> gains(letters.size());
  LongGramScorer scorer(model, model.unspaced());
  std::vector<int> costs(letters.size());
  std::ranges::transform(letters, costs.begin(), [&](auto letter) { return scorer.add(letter); });
  for (std::size_t i = 1; i < letters.size(); ++i) {
    LongGramScorer fresh(model, model.unspaced());
    for (std::size_t k = i; k < std::min(i + 5, letters.size()); ++k)
      gains[i] += in_bits(costs[k] - fresh.add(letters[k]));
    // A filler is a discontinuity too.
    const auto before = std::span(letters).first(i).last(std::min<std::size_t>(i, 3));
    if (std::ranges::count(before, candidate.context->cipher->filler - 'a') > 0)
      gains[i] = -tuning::kBreakBits;
  }
  // In text that suits the model poorly, a break saves more wherever it is.
  const double mean = std::reduce(gains.begin(), gains.end()) / static_cast<double>(gains.size());
  const double bias = std::max(mean + tuning::kBreakBits, 0.0);
  for (double& gain : gains)
    gain = tuning::kBreakWeight * std::min(gain - bias, tuning::kWorstWordBits);
  // An input without word gaps is seldom plaintext as it stands.
  const bool is_input = candidate.node->layers.empty() && !candidate.context->options.per_line &&
                        candidate.plaintext == candidate.node->sample();
  // If its gaps look like word gaps but do not fit its words, its letters have surely moved.
  const bool has_moved =
      is_input && has_words(candidate.plaintext, model.letters(), model.letters());
  const double prior_bits = has_moved  ? -tuning::kNegligibleBits
                            : is_input ? 0
                                       : tuning::kShuffleBits;
  std::pair<double, std::size_t> best(-HUGE_VAL, 0);
  for (std::size_t size = 5; size <= std::min(kLongestPiece, letters.size() / kMinPieces); ++size) {
    // `sums[i]` is the gain from breaks at i, i + size, and so on.
    std::vector<double> sums = gains;
    for (std::size_t i = sums.size() - size; i-- > 0;) sums[i] += sums[i + size];
    const double size_bits = std::log2(size);
    double gain = *std::max_element(sums.begin(), sums.begin() + size) - size_bits;
    // The last piece is shorter, and the pieces after it are aligned with the end of the text.
    for (std::size_t at = 0, rest = letters.size() % size; at + size <= letters.size(); at += size)
      gain = std::max(gain, sums[0] - sums[at] + (rest > 0 ? gains[at] : 0) + sums[at + rest] -
                                std::log2(letters.size() / size));
    best = std::max(best, {std::max(gain, sums[0]) - prior_bits - size_bits, size});
  }
  if (!is_significant(best.first)) return;
  rivals.push_back({best.first,
                    {fmt::format("the text is discontinuous after every {} letters, so some of "
                                 "them are still out of order",
                                 best.second)}});
}

/// Adds a rival that further searching would not find, if it is significant.
void add_unsearchable(double gain, std::string warning, Rivals& rivals) {
  if (is_significant(gain)) rivals.push_back({gain, {std::move(warning)}, false});
}

/// Returns the bits that `pieces` save in the opposite order.
double gain_in_opposite_order(const Candidate& candidate,
                              const std::vector<std::string_view>& pieces) {
  if (pieces.size() < 2) return -HUGE_VAL;
  const auto bits = [&](const auto& order) {
    const auto joined_by = [&](std::string_view gap) {
      return score_text(*candidate.context->model, fmt::to_string(fmt::join(order, gap)),
                        Depth::exact)
          .bits;
    };
    return std::min(joined_by(" "), joined_by(""));
  };
  return bits(pieces) - bits(pieces | ranges::views::reverse);
}

/// Reversing a message also puts its words in the opposite order. That is wrong if each word was
/// reversed in place.
void add_opposite_words(const Candidate& candidate, Rivals& rivals) {
  std::vector<std::string_view> words;
  words.reserve(candidate.score.words.size());
  for (const Score::Word& word : candidate.score.words)
    words.push_back(word.in(candidate.plaintext));
  add_unsearchable(gain_in_opposite_order(candidate, words) - tuning::kOppositeOrderBits,
                   "the words score as well in the opposite order, so each word may have been "
                   "reversed separately; if so, give " +
                       option_ref("match", "\\w+"),
                   rivals);
}

/// Reversing each line is wrong if the text was reversed as a whole.
void add_opposite_lines(const Candidate& candidate, Rivals& rivals) {
  const std::vector<std::string_view> lines = split_lines(candidate.plaintext);
  // Wrapped text has every line but the last one full, which seldom holds in the wrong order.
  const bool fits_opposite =
      is_wrapped(fmt::to_string(fmt::join(lines | ranges::views::reverse, "\n")));
  double prior_bits = tuning::kOppositeOrderBits;
  if (fits_opposite) prior_bits = is_wrapped(candidate.plaintext) ? 0 : -2 * prior_bits;
  add_unsearchable(
      gain_in_opposite_order(candidate, lines) - prior_bits,
      "the lines score as well in the opposite order; pipe the output through tac, or give " +
          parameter::unit.ref("file") + " if the text was wrapped after it was reversed",
      rivals);
}

/// Reversing several lines as one message leaves their line endings in place.
void add_misplaced_line_endings(const Candidate& candidate, Rivals& rivals) {
  std::string joined = candidate.plaintext;
  std::erase(joined, '\n');
  add_unsearchable(candidate.score.bits - tuning::kOppositeOrderBits - bits_of(candidate, joined),
                   "the line endings split words, so they were probably reversed too, or were "
                   "added later; if so, reverse each line and pipe the output through tac",
                   rivals);
}

bool has_combining_accent(std::string_view text) {
  while (!text.empty() && !starts_with_accent(text)) text.remove_prefix(1);
  return !text.empty();
}

}  // namespace

void add_order_rivals(const Candidate& candidate, Rivals& rivals) {
  if (!candidate.score.is_spaced) return add_shuffled_pieces(candidate, rivals);
  const std::optional<Unit> unit = candidate.node->reordered_by();
  if (!unit) return;
  add_opposite_words(candidate, rivals);
  if (!candidate.context->options.known[parameter::unit])
    (unit == Unit::line ? add_opposite_lines : add_misplaced_line_endings)(candidate, rivals);
  if (candidate.plaintext.starts_with('\n') && split_lines(candidate.plaintext).size() > 2) {
    add_unsearchable(0,
                     "the text starts with a line ending, so it may have been reversed as a whole; "
                     "if so, pipe the output through 'tac' to restore the order of its lines",
                     rivals);
  }
  if (has_combining_accent(candidate.plaintext)) {
    add_unsearchable(
        0, "the text was reordered, so a combining accent may now be on the wrong letter", rivals);
  }
}

}  // namespace untwist

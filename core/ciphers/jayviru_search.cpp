// The search for a `jayviru` key and its number of inverted positions.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/ciphers/jayviru.hpp"
#include "core/ciphers/keys/keyword.hpp"
#include "core/ciphers/keys/word.hpp"
#include "core/crack/candidate_set.hpp"
#include "core/crack/shortlist.hpp"
#include "core/crack/solvers/periodic/search.hpp"
#include "core/language/punctuation.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist::jayviru {
namespace {

/// Returns the simplest `--inverted` value that gives `count`, or nullopt if the default gives it.
std::optional<std::string> inverted_option(std::size_t count, std::size_t length) {
  if (count == length - 1) return std::nullopt;
  return count == length / 2 ? "half" : std::to_string(count);
}

/// The prior of `count`, in bits. The two interpretations of the problem statement are the most
/// likely.
double inversion_bits(std::size_t count, std::size_t length) {
  if (count == length - 1) return 1;
  return count == length / 2 ? 2 : 2 + std::log2(length + 1);
}

class KeywordSearch final : public PeriodicSearch {
 public:
  explicit KeywordSearch(const SearchContext& context)
      : PeriodicSearch(context, {{Advance::all, Restart::line, 2}}),
        inverted_(context.options.known[kInverted]) {}

 private:
  std::vector<KeyConstraints> forms(std::size_t length) const override {
    const auto exactly = [&](std::size_t count) { return KeyConstraints{length, count, count}; };
    if (!inverted_)
      return {exactly(length - 1), exactly(length / 2), KeyConstraints{length, 0, length}};
    if (parse_unsigned(*inverted_) > length) return {};
    return {exactly(inverted_count(inverted_, length))};
  }

  double offer(const Task& task, const Stepping& stepping,
               std::span<const Shift> key) const override {
    key = shortest_period(key);
    const std::size_t count =
        std::ranges::count_if(key, [&](Shift shift) { return shifts_.is_inverted(shift); });
    Arrangement letters(key.begin(), key.end());
    for (std::size_t i = 0; i < count; ++i) letters[i] -= kInversionOffset;
    Framing framing{.options = task.context.options.known, .needs_whole_lines = false};
    if (!inverted_) {
      framing.options[kInverted] = inverted_option(count, key.size());
      framing.bits = inversion_bits(count, key.size());
    }
    return offer_key(task, framing, keyword(stepping, letters));
  }

  std::optional<std::string> inverted_;
};

/// Returns the numbers of inverted positions that are worth scoring in full: the two from the
/// problem statement, and those that give `sample` the most probable letter frequencies. A prefix
/// sum scores all counts at once, however long the key is.
std::set<std::size_t> likely_counts(const Task& task, std::string_view word, TextMapper& sample) {
  std::vector<double> bits(std::min(word.size(), task.node.sample().size()) + 1);
  for (const auto& [count, sign] : {std::pair{word.size(), 1}, {0, -1}}) {
    std::size_t position = 0;
    for (const char c : sample.map(*transform_for(word, count, Direction::decode))) {
      if (is_letter(c)) bits[position + 1] += sign * character_bits(*task.context.model, {&c, 1});
      if (!is_continuation(c)) position = c == '\n' ? 0 : (position + 1) % word.size();
    }
  }
  std::partial_sum(bits.begin(), bits.end(), bits.begin());

  constexpr std::size_t kMin = 33;
  const std::size_t wanted = task.crib() != nullptr ? bits.size() : std::max(task.wanted, kMin);
  std::set counts{word.size() - 1, word.size() / 2};
  for (const std::size_t count : shortlist(bits, 0, wanted, wanted)) counts.insert(count);
  return counts;
}

void try_counts(const Task& task) {
  const SearchContext& context = task.context;
  TextMapper sample(task.node.sample(), *context.kernels);
  std::string storage;
  const std::string word(
      without_spaces(context.options.known.key_text(), Alphabet::latin(), storage));
  for (const std::size_t count : likely_counts(task, word, sample)) {
    const auto key = std::make_shared<const Key>(
        Key{{{parameter::key, word}, {kInverted, inverted_option(count, word.size())}},
            transform_for(word, count, Direction::decode)});
    task.offer({key, inversion_bits(count, word.size())}, sample.map(*key->transform));
  }
}

}  // namespace

std::unique_ptr<Search> search(const SearchContext& context) {
  const KeyOptions& known = context.options.known;
  // Called for validation: it throws if the count exceeds the longest key that will be tried.
  inverted_count(known[kInverted], std::min(context.options.max_key_length, kCrackSample));
  return std::make_unique<KeywordSearch>(context);
}

std::unique_ptr<Search> search_inversion(const SearchContext& context) {
  if (context.options.known[kInverted]) return nullptr;
  cipher.key(context.options.known, Direction::decode);  // Throws if the key is invalid.
  return simple_search<try_counts, 0.1>(context);
}

std::optional<std::string> review_inversion(const Key& key, std::string_view sample,
                                            const LanguageModel& model, const Kernels& kernels) {
  constexpr double kProseBits = 3;  // The most that clear prose costs per character.
  // Truncating the key is safe. Even if half of the key is inverted, the positions that this
  // changes lie beyond the end of any sample.
  const std::string word(key.options.key_text().substr(0, 4 * kCrackSample));
  const SearchContext context{&cipher, {.known = {{parameter::key, word}}}, &model, &kernels};
  TextMapper mapper(sample, kernels);
  const std::string_view plaintext = mapper.map(*key.transform);
  if (estimated_bits(model, plaintext) < kProseBits * static_cast<double>(plaintext.size()))
    return std::nullopt;
  const Score usual = score_text(model, plaintext, Depth::exact);
  if (usual.is_fluent()) return std::nullopt;

  const Node node{sample};
  CandidateSet candidates;
  try_counts({context, node, candidates, {}});
  const Candidate& best = *candidates.best();
  if (best.bits() > std::min(usual.bits - tuning::kShortlistBits,
                             best.score.noise_bits - tuning::kNegligibleBits) ||
      !best.key->options[kInverted])
    return std::nullopt;
  return fmt::format("the input decodes to English with {}, but not with the default, all-but-last",
                     kInverted.ref(best.key->options[kInverted]));
}

}  // namespace untwist::jayviru

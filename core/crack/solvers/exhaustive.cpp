#include "core/crack/solvers/exhaustive.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <numeric>
#include <vector>

#include "core/ciphers/keys/affine.hpp"
#include "core/crack/candidate_set.hpp"
#include "core/crack/framing.hpp"
#include "core/crack/shortlist.hpp"
#include "core/crack/solvers/transposition/moved_text.hpp"
#include "core/crack/tokens.hpp"
#include "core/language/punctuation.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

/// The typical time to try `keys` keys on one line.
double milliseconds_for(std::size_t keys) { return 0.0005 * std::sqrt(keys); }

/// Scores all keys at once by letter frequencies, which rules out most of them, and decodes the
/// text only under the rest.
class ExhaustiveSearch final : public Search {
 public:
  using Spell = std::string (*)(Affine);

  ExhaustiveSearch(const SearchContext& context, Alphabet alphabet, std::span<const Affine> maps,
                   Spell spell, bool is_outer)
      : Search({is_outer ? 55 + milliseconds_for(maps.size()) : milliseconds_for(maps.size())}),
        is_outer_(is_outer),
        known_(context.options.known),
        alphabet_(std::move(alphabet)),
        spell_(spell),
        maps_(maps.begin(), maps.end()),
        keys_(maps.size()),
        costs_(alphabet_.size(),
               std::vector<std::uint16_t>((maps.size() + kLanes - 1) / kLanes * kLanes)) {
    for (int plain = 0; plain < alphabet_.size(); ++plain) {
      const auto cost = static_cast<std::uint16_t>(
          kUnitsPerBit * character_bits(*context.model, alphabet_.spelling(plain)));
      for (std::size_t i = 0; const Affine map : maps)
        costs_[(map.a * plain + map.b) % alphabet_.size()][i++] = cost;
    }
  }

  void run(const Task& task) const override {
    if (is_outer_) return propose_outer_key(task);
    TextMapper lines(task.node.sample(), *task.context.kernels);
    const auto plaintext = [&](std::size_t i) { return lines.map(*key(i)->transform); };
    std::vector<std::size_t> chosen = likely_keys(task, lines);
    const Crib* crib = task.crib();
    for (std::size_t i = 0; crib != nullptr && i < keys_.size(); ++i) {
      if (crib->find(plaintext(i)) && std::ranges::count(chosen, i) == 0) chosen.push_back(i);
    }
    for (const std::size_t i : chosen) task.offer({key(i), key_bits_}, plaintext(i));
  }

 private:
  static constexpr int kUnitsPerBit = 8;
  /// Rows are padded to a multiple of this, so that the vectorized loops have no remainder.
  static constexpr std::size_t kLanes = 32;

  struct LazyKey {
    std::once_flag made;
    std::shared_ptr<const Key> key;
  };

  /// Constructs keys on first use. A search needs few of them, and constructing thousands would
  /// take longer than the search itself.
  const std::shared_ptr<const Key>& key(std::size_t i) const {
    std::call_once(keys_[i].made, [&] {
      KeyOptions spelling = known_;
      spelling[parameter::key] = spell_(maps_[i]);
      keys_[i].key = std::make_shared<const Key>(
          affine_key(std::move(spelling), alphabet_, maps_[i], Direction::decode));
    });
    return keys_[i].key;
  }

  /// A transposition inside keeps the letter frequencies, so they give the key.
  void propose_outer_key(const Task& task) const {
    const std::size_t i = shortlist(frequency_costs(task), 0, 1, 1)[0];
    const auto& known = task.context.options.known;
    const bool is_usual = has_usual_letters(TextMapper(task.node.sample()).map(*key(i)->transform),
                                            *task.context.model, tuning::kOuterKeyLetterBits);
    const auto spell = [found = FoundKey{spell_(maps_[i]), key_bits_}](const Arrangement&) {
      return found;
    };
    if (is_usual)
      task.candidates.outer_keys.push_back({{known}, {}, spell, CipherKind::transposition});
  }

  /// Filters the keys by letter frequencies, and then by the start of their plaintext.
  std::vector<std::size_t> likely_keys(const Task& task, TextMapper& lines) const {
    constexpr std::size_t kMaxKeys = 400;
    constexpr std::size_t kStartBytes = 400;
    const bool per_line = task.context.options.per_line;
    const std::size_t fewest = 4 * task.wanted - 3;
    std::vector<std::size_t> common =
        shortlist(frequency_costs(task), tuning::kShortlistBits * kUnitsPerBit,
                  std::max(fewest, per_line ? 1 : tuning::kMinKeys), kMaxKeys);
    if (common.size() <= fewest) return common;
    std::vector<double> bits;
    bits.reserve(common.size());
    for (const std::size_t i : common) {
      const std::string_view start = lines.map(*key(i)->transform).substr(0, kStartBytes);
      bits.push_back(per_line ? estimated_bits(*task.context.model, start)
                              : score_text(*task.context.model, start).bits);
    }
    const double margin = per_line ? tuning::kShortlistBits : tuning::kFinalistBits;
    std::vector<std::size_t> chosen = shortlist(bits, margin, fewest, kMaxKeys);
    for (std::size_t& place : chosen) place = common[place];
    return chosen;
  }

  /// Returns the unigram cost under each key. The counts of a long text are scaled down, so that
  /// the sums fit in 16-bit vector lanes.
  [[gnu::flatten]] std::vector<std::uint16_t> frequency_costs(const Task& task) const {
    constexpr std::size_t kMaxTotalCount = 256;
    const std::string_view sample = task.node.sample();
    // The first element counts the characters that are no symbols, which saves a branch on each.
    std::array<std::uint16_t, 1 + kMaxSearchedSymbols> all_counts{};
    const std::span counts(&all_counts[1], alphabet_.size());
    const auto count = [&](int symbol) { ++all_counts[1 + symbol]; };
    // A short text has little room to repeat itself, so all of its symbols count.
    if (sample.size() <= kMaxTotalCount && alphabet_.is_ascii()) {
      for (const char c : sample) count(alphabet_.number(c));
    } else if (sample.size() <= kMaxTotalCount) {
      alphabet_.for_each_in(sample, count);
    } else {
      const Tokens tokens(sample, *task.context.model, alphabet_);
      for (const Token& token : tokens.list) {
        if (tokens.is_evidence(token)) count(token.number);
      }
    }
    const std::size_t scale =
        sample.size() <= kMaxTotalCount
            ? 1
            : std::reduce(counts.begin(), counts.end(), std::size_t{0}) / kMaxTotalCount + 1;
    // These loops have no branches that depend on the text.
    struct Row {
      std::uint16_t times;
      const std::uint16_t* costs;
    };
    std::array<Row, kMaxSearchedSymbols> rows;
    std::size_t present = 0;
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
      if (scale > 1) counts[symbol] = (counts[symbol] + scale - 1) / scale;
      rows[present] = {counts[symbol], costs_[symbol].data()};
      present += counts[symbol] > 0 ? 1 : 0;
    }
    std::vector<std::uint16_t> sums(costs_[0].size());
    for (std::size_t key = 0; key < sums.size(); key += kLanes) {
      std::array<std::uint16_t, kLanes> sum{};
      for (const auto& [times, costs] : std::span(rows).first(present)) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) sum[lane] += times * costs[key + lane];
      }
      std::ranges::copy(sum, &sums[key]);
    }
    sums.resize(keys_.size());
    return sums;
  }

  bool is_outer_;
  KeyOptions known_;
  Alphabet alphabet_;
  Spell spell_;
  std::vector<Affine> maps_;
  double key_bits_ = std::log2(maps_.size());
  mutable std::vector<LazyKey> keys_;
  /// The cost of each cipher symbol under each key.
  std::vector<std::vector<std::uint16_t>> costs_;
};

/// With `--per-line`, a first pass offers the key only if its result looks like prose. Most lines
/// are then solved before the key's garbage has to be scored.
class KeylessSearch final : public Search {
 public:
  explicit KeylessSearch(const SearchContext& context)
      : Search(context.options.per_line ? std::vector{milliseconds_for(16), milliseconds_for(3000)}
                                        : std::vector{milliseconds_for(16)}),
        key_(make_key(context, context.options.known)) {}

  void run(const Task& task) const override {
    TextMapper mapper(task.node.sample(), *task.context.kernels);
    const std::string_view plaintext = mapper.map(*key_->transform);
    if (!task.context.options.per_line || looks_like_prose(task, plaintext) == (task.pass == 0))
      task.offer({key_, 0}, plaintext);
  }

 private:
  static bool looks_like_prose(const Task& task, std::string_view text) {
    const std::string_view start = text.substr(0, 20);
    return estimated_bits(*task.context.model, start) <
           tuning::kProseBitsPerByte * static_cast<double>(start.size());
  }

  std::shared_ptr<const Key> key_;
};

}  // namespace

std::unique_ptr<Search> keyless_search(const SearchContext& context) {
  return std::make_unique<KeylessSearch>(context);
}

std::unique_ptr<Search> exhaustive_search(const SearchContext& context, const Alphabet& alphabet,
                                          std::span<const Affine> keys,
                                          std::string (*spell)(Affine), bool is_outer) {
  return std::make_unique<ExhaustiveSearch>(context, alphabet, keys, spell, is_outer);
}

}  // namespace untwist

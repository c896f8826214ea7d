#include "core/crack/solvers/exhaustive.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <vector>

#include "core/ciphers/keys/affine.hpp"
#include "core/crack/shortlist.hpp"
#include "core/language/plain_prose.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

Keeps kept_by(const Alphabet& alphabet) {
  if (!alphabet.is_even()) return Keeps::nothing;
  if (alphabet.folds_case()) return Keeps::words;
  const auto is_symbol = [&](char c) { return alphabet.has(c); };
  return std::ranges::any_of(std::string_view("0123456789"), is_symbol) ? Keeps::nothing
                                                                        : Keeps::repeats;
}

/// Scores all keys at once by letter frequencies, which rules out most of them, and decodes the
/// text only under the rest.
class ExhaustiveSearch final : public Search {
 public:
  using Spell = std::string (*)(Affine);

  ExhaustiveSearch(SearchContext context, Alphabet alphabet, std::span<const Affine> maps,
                   Spell spell)
      : context_(std::move(context)),
        alphabet_(std::move(alphabet)),
        spell_(spell),
        maps_(maps.begin(), maps.end()),
        keys_(maps.size()),
        costs_(alphabet_.size(),
               std::vector<std::uint16_t>((maps.size() + kLanes - 1) / kLanes * kLanes)) {
    for (int plain = 0; plain < alphabet_.size(); ++plain) {
      const auto cost = static_cast<std::uint16_t>(
          kUnitsPerBit * context_.model->character_bits(alphabet_.spelling(plain)));
      for (std::size_t i = 0; const Affine map : maps)
        costs_[(map.a * plain + map.b) % alphabet_.size()][i++] = cost;
    }
  }

  Cost cost() const override {
    if (keys_.size() > 1000) return Cost::high;
    return keys_.size() > 50 ? Cost::moderate : Cost::slight;
  }

  void run(const Task& task, Ranking& ranking) const override {
    const Puzzle& puzzle = task.puzzle;
    TextMapper lines(puzzle.sample, *context_.kernels);
    const auto plaintext = [&](std::size_t i) { return lines.map(*key(i)->transform); };
    std::vector<std::size_t> chosen = sifted(puzzle, lines);
    for (std::size_t i = 0; puzzle.crib != nullptr && i < keys_.size(); ++i) {
      if (puzzle.crib->find(plaintext(i)) && std::ranges::count(chosen, i) == 0)
        chosen.push_back(i);
    }
    const double key_bits = context_.bits + std::log2(keys_.size());
    for (const std::size_t i : chosen) {
      ranking.offer(
          {.cipher = context_.cipher, .key = key(i), .key_bits = key_bits, .keeps = keeps_},
          plaintext(i));
    }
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
      KeyOptions spelling = context_.options.known;
      spelling[parameter::key] = spell_(maps_[i]);
      keys_[i].key = std::make_shared<const Key>(
          affine_key(std::move(spelling), alphabet_, maps_[i], Direction::decode));
    });
    return keys_[i].key;
  }

  /// Filters the keys by letter frequencies, and then by `quick_cost`. A log can mislead both
  /// filters, so outside fast mode some extra keys pass regardless of their scores.
  std::vector<std::size_t> sifted(const Puzzle& puzzle, TextMapper& lines) const {
    constexpr double kMarginBits = 24;
    constexpr std::size_t kMaxGlancedAt = 400;
    const std::size_t fewest = std::max<std::size_t>(4 * puzzle.wanted - 3, puzzle.hasty ? 1 : 26);
    std::vector<std::size_t> common =
        shortlist(frequency_costs(puzzle), kMarginBits * kUnitsPerBit, fewest, kMaxGlancedAt);
    if (common.size() <= fewest) return common;
    std::vector<double> bits;
    bits.reserve(common.size());
    for (const std::size_t i : common)
      bits.push_back(context_.model->quick_cost(lines.map(*key(i)->transform)));
    std::vector<std::size_t> chosen = shortlist(bits, kMarginBits, fewest, kMaxGlancedAt);
    for (std::size_t& place : chosen) place = common[place];
    return chosen;
  }

  /// Returns the unigram cost under each key. The counts of a long text are scaled down, so that
  /// the sums fit in 16-bit vector lanes.
  [[gnu::flatten]] std::vector<std::uint16_t> frequency_costs(const Puzzle& puzzle) const {
    constexpr std::size_t kWeighed = 256;
    std::vector<std::uint8_t> telling;  // If this stays empty, every byte counts.
    if (!puzzle.hasty) {
      telling = puzzle.telling(alphabet_);
    } else if (puzzle.sample.size() > kShortLine) {
      telling = puzzle.repeats().is_new;
    }
    std::vector<std::uint16_t> counts(alphabet_.size());
    std::size_t total = 0;
    for (std::size_t at = 0; at < puzzle.sample.size();) {
      const Character character = alphabet_.at(puzzle.sample, at);
      if (character.is_symbol() && (telling.empty() || telling[at] != 0)) {
        ++counts[character.index];
        ++total;
      }
      at += character.size;
    }
    const std::size_t scale = total / kWeighed + 1;
    for (std::size_t symbol = 0; scale > 1 && symbol < counts.size(); ++symbol)
      counts[symbol] = (counts[symbol] + scale - 1) / scale;
    std::vector<std::uint16_t> sums(costs_[0].size());
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
      const std::uint16_t count = counts[symbol];
      const std::uint16_t* __restrict costs = costs_[symbol].data();
      std::uint16_t* __restrict sum = sums.data();
      for (std::size_t key = 0; count > 0 && key < sums.size(); key += kLanes) {
        for (std::size_t lane = key; lane < key + kLanes; ++lane) sum[lane] += count * costs[lane];
      }
    }
    sums.resize(keys_.size());
    return sums;
  }

  SearchContext context_;
  Alphabet alphabet_;
  Keeps keeps_ = kept_by(alphabet_);
  Spell spell_;
  std::vector<Affine> maps_;
  mutable std::vector<LazyKey> keys_;
  /// The cost of each cipher symbol under each key.
  std::vector<std::vector<std::uint16_t>> costs_;
};

class OnlyKey final : public Search {
 public:
  explicit OnlyKey(const SearchContext& context)
      : kernels_(context.kernels),
        proposal_{context.cipher,
                  std::make_shared<const Key>(
                      context.cipher->key(context.options.known, Direction::decode)),
                  0} {
    if (const auto& alphabet = proposal_.key->alphabet) proposal_.keeps = kept_by(*alphabet);
  }

  Cost cost() const override { return Cost::slight; }

  void run(const Task& task, Ranking& ranking) const override {
    ranking.offer(proposal_,
                  TextMapper(task.puzzle.sample, *kernels_).map(*proposal_.key->transform));
  }

 private:
  const Kernels* kernels_;
  Proposal proposal_;
};

}  // namespace

std::unique_ptr<Search> only_key(const SearchContext& context) {
  return std::make_unique<OnlyKey>(context);
}

std::unique_ptr<Search> exhaustive_search(const SearchContext& context, const Alphabet& alphabet,
                                          std::span<const Affine> keys,
                                          std::string (*spell)(Affine)) {
  return std::make_unique<ExhaustiveSearch>(context, alphabet, keys, spell);
}

}  // namespace untwist

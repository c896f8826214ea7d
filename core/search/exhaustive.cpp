#include "core/search/exhaustive.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/keys/affine.hpp"
#include "core/line_mapper.hpp"
#include "core/search/shortlist.hpp"

namespace untwist {
namespace {

Keeps kept_by(const Alphabet& alphabet) {
  if (alphabet.folds_case()) return Keeps::words;
  const auto is_symbol = [&](char c) { return alphabet.number(c) >= 0; };
  return std::ranges::any_of(std::string_view("0123456789"), is_symbol) ? Keeps::nothing
                                                                        : Keeps::repeats;
}

/// Letter frequencies rule most keys out, for all keys at once, and only the rest are decoded.
class ExhaustiveSearch final : public Search {
 public:
  ExhaustiveSearch(SearchContext context, Alphabet alphabet)
      : context_(std::move(context)), alphabet_(std::move(alphabet)), costs_(alphabet_.size()) {
    for (int symbol = 0; symbol < alphabet_.size(); ++symbol) {
      const double bits = context_.model->character_bits(alphabet_.spelling(symbol));
      plain_costs_.push_back(static_cast<std::uint16_t>(kUnitsPerBit * bits));
    }
  }

  /// `images` has the index of the cipher symbol that each plain one becomes.
  void add(Key key, std::span<const int> images = {}) {
    if (keys_.empty() && key.alphabet) keeps_ = kept_by(*key.alphabet);
    keys_.push_back(std::make_shared<const Key>(std::move(key)));
    for (int plain = 0; const int image : images) {
      costs_[image].resize((keys_.size() + kLanes - 1) / kLanes * kLanes);
      costs_[image][keys_.size() - 1] = plain_costs_[plain++];
    }
  }

  Cost cost() const override { return keys_.size() <= 1000 ? Cost::slight : Cost::moderate; }

  void run(const Task& task, Ranking& ranking) const override {
    const Puzzle& puzzle = task.puzzle;
    LineMapper lines(puzzle.sample, *context_.kernels);
    const auto plaintext = [&](std::size_t i) { return lines.map(*keys_[i]->transform); };
    std::vector<std::size_t> chosen = sifted(puzzle, lines);
    for (std::size_t i = 0; puzzle.crib != nullptr && i < keys_.size(); ++i) {
      if (puzzle.crib->find(plaintext(i)) && std::ranges::count(chosen, i) == 0)
        chosen.push_back(i);
    }
    const double key_bits = context_.bits + std::log2(keys_.size());
    for (const std::size_t i : chosen) {
      ranking.offer(
          {.cipher = context_.cipher, .key = keys_[i], .key_bits = key_bits, .keeps = keeps_},
          plaintext(i));
    }
  }

 private:
  static constexpr int kUnitsPerBit = 8;
  static constexpr std::size_t kLanes =
      32;  ///< Rows are padded to this, so that no loop has a tail.

  /// By letter frequencies, and then by a glance. Both can be misled by a log, so where there is
  /// time some more keys pass whatever those say.
  std::vector<std::size_t> sifted(const Puzzle& puzzle, LineMapper& lines) const {
    constexpr double kMarginBits = 24;
    constexpr std::size_t kMostGlancedAt = 400;
    if (keys_.size() == 1) return {0};
    const std::size_t fewest = std::max<std::size_t>(4 * puzzle.wanted - 3, puzzle.hasty ? 1 : 26);
    std::vector<std::size_t> common =
        shortlist(frequency_costs(puzzle), kMarginBits * kUnitsPerBit, fewest, kMostGlancedAt);
    if (common.size() <= fewest) return common;
    std::vector<double> bits;
    bits.reserve(common.size());
    for (const std::size_t i : common)
      bits.push_back(context_.model->glance(lines.map(*keys_[i]->transform)));
    std::vector<std::size_t> chosen = shortlist(bits, kMarginBits, fewest, kMostGlancedAt);
    for (std::size_t& place : chosen) place = common[place];
    return chosen;
  }

  /// A long text's counts are scaled down, so that the sums fit the short lanes of a vector.
  [[gnu::flatten]] std::vector<std::uint16_t> frequency_costs(const Puzzle& puzzle) const {
    constexpr std::size_t kWeighed = 256;
    const std::vector<std::uint8_t> narrow =
        puzzle.hasty ? std::vector<std::uint8_t>() : puzzle.telling(alphabet_);
    const std::uint8_t* telling = (puzzle.hasty ? puzzle.repeats.is_new : narrow).data();
    std::vector<std::uint16_t> counts(alphabet_.size());
    std::size_t total = 0;
    for (std::size_t at = 0; at < puzzle.sample.size();) {
      const Character character = alphabet_.at(puzzle.sample, at);
      if (character.is_symbol() && telling[at] != 0) {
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
  Keeps keeps_ = Keeps::nothing;
  std::vector<std::shared_ptr<const Key>> keys_;
  std::vector<std::uint16_t> plain_costs_;
  std::vector<std::vector<std::uint16_t>> costs_;  ///< Of each cipher symbol, under each key.
};

}  // namespace

std::unique_ptr<Search> only_key(const SearchContext& context) {
  auto search = std::make_unique<ExhaustiveSearch>(context, Alphabet::latin());
  search->add(context.cipher->key(context.options.known, Direction::decode));
  return search;
}

std::unique_ptr<Search> exhaustive_search(const SearchContext& context, const Alphabet& alphabet,
                                          std::span<const Affine> keys,
                                          std::string (*spell)(Affine)) {
  auto search = std::make_unique<ExhaustiveSearch>(context, alphabet);
  KeyOptions spelling = context.options.known;
  std::vector<int> images(alphabet.size());
  for (const Affine key : keys) {
    for (int plain = 0; int& image : images) image = (key.a * plain++ + key.b) % alphabet.size();
    spelling.key = spell(key);
    search->add(affine_key(spelling, alphabet, key, Direction::decode), images);
  }
  return search;
}

}  // namespace untwist

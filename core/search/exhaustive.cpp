#include "core/search/exhaustive.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/keys/affine.hpp"
#include "core/line_mapper.hpp"
#include "core/search/shortlist.hpp"

namespace untwist {
namespace {

/// Letter frequencies rule most keys out, for all keys at once, and only the rest are decoded.
class ExhaustiveSearch final : public Search {
 public:
  ExhaustiveSearch(SearchContext context, Alphabet alphabet)
      : context_(std::move(context)), alphabet_(std::move(alphabet)), costs_(alphabet_.size()) {}

  /// `images` has the index of the cipher symbol that each plain one becomes.
  void add(Key key, std::span<const int> images = {}) {
    keys_.push_back(std::make_shared<const Key>(std::move(key)));
    for (int plain = 0; const int image : images) {
      const double bits = context_.model->character_bits(alphabet_.spelling(plain++));
      costs_[image].push_back(static_cast<std::uint16_t>(kUnitsPerBit * bits));
    }
  }

  void run(const Task& task, Ranking& ranking) const override {
    constexpr double kMarginBits = 24;
    constexpr std::size_t kMostRead = 400;
    const std::string_view text = task.text.substr(0, kCrackSample);
    const std::size_t fewest =
        context_.options.crib ? keys_.size() : 4 * context_.options.wanted - 3;
    LineMapper lines(text, *context_.kernels);
    for (const std::size_t i :
         shortlist(frequency_costs(text), kMarginBits * kUnitsPerBit, fewest, kMostRead))
      ranking.offer(*context_.cipher, keys_[i], std::log2(keys_.size()),
                    lines.map(*keys_[i]->transform));
  }

 private:
  static constexpr int kUnitsPerBit = 8;

  /// A long text's counts are scaled down, so that the sums fit the short lanes of a vector.
  std::vector<std::uint16_t> frequency_costs(std::string_view text) const {
    constexpr std::size_t kWeighed = 256;
    std::vector<std::array<std::uint16_t, 2>> counts(alphabet_.size());  // Small, and capital.
    for (std::size_t at = 0; at < text.size();) {
      const Character character = alphabet_.at(text, at);
      if (character.is_symbol()) ++counts[character.index][character.capital ? 1 : 0];
      at += character.size;
    }
    const auto scaled = [scale = text.size() / kWeighed + 1](std::size_t count) {
      return (count + scale - 1) / scale;
    };
    std::vector<std::uint16_t> sums(keys_.size());
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
      const auto [small, capital] = counts[symbol];
      if (small + capital == 0) continue;
      const auto count = static_cast<std::uint16_t>(scaled(small) + scaled(capital));
      std::ranges::transform(sums, costs_[symbol], sums.begin(),
                             [count](std::uint16_t sum, std::uint16_t cost) {
                               return static_cast<std::uint16_t>(sum + count * cost);
                             });
    }
    return sums;
  }

  SearchContext context_;
  Alphabet alphabet_;
  std::vector<std::shared_ptr<const Key>> keys_;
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

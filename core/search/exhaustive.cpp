// Small key spaces are searched whole. Letter frequencies rule most keys out, for all keys at once,
// and only the rest are decoded and read.

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <numeric>
#include <range/v3/view/cartesian_product.hpp>
#include <range/v3/view/iota.hpp>

#include "core/ciphers/affine53.hpp"
#include "core/line_mapper.hpp"
#include "core/search/search.hpp"
#include "core/search/shortlist.hpp"

namespace untwist {
namespace {

/// Every key of the cipher, which its example shows to be nothing, a number or a pair.
std::vector<KeyOptions> all_keys(const Cipher& cipher, KeyOptions options) {
  if (!cipher.needs_key()) return {options};
  const int size = cipher.name == "affine53" ? affine53::kModulus : options.symbols().size();
  const bool is_pair = cipher.example_key.find(',') != std::string_view::npos;
  const auto factors = ranges::views::closed_iota(1, is_pair ? size : 1);
  std::vector<KeyOptions> keys;
  for (const auto [a, b] :
       ranges::views::cartesian_product(factors, ranges::views::iota(0, size))) {
    if (!inverse(a, size)) continue;
    options.key = is_pair ? fmt::format("{},{}", a, b) : std::to_string(b);
    keys.push_back(options);
  }
  return keys;
}

class SubstitutionSearch final : public Search {
 public:
  explicit SubstitutionSearch(SearchContext context)
      : context_(std::move(context)), keys_(all_keys(*context_.cipher, context_.options.known)) {
    std::string characters(costs_.size(), ' ');
    std::iota(characters.begin(), characters.end(), ' ');
    LineMapper mapper(characters, *context_.kernels);
    for (const KeyOptions& key : keys_) {
      decryptions_.push_back(context_.cipher->key(key, Direction::decode).transform);
      const std::string_view decrypted = mapper.map(*decryptions_.back());
      for (std::size_t row = 0; row < costs_.size(); ++row) {
        const char plain = decrypted[row];
        costs_[row].push_back(
            static_cast<std::uint16_t>(kUnitsPerBit * context_.model->character_bits({&plain, 1})));
      }
    }
  }

  void run(const Task& task, Ranking& ranking) const override {
    constexpr double kMarginBits = 24;
    constexpr std::size_t kMostRead = 400;
    const std::string_view text = task.text.substr(0, kCrackSample);
    const std::size_t fewest =
        context_.options.crib ? keys_.size() : 4 * context_.options.wanted - 3;
    LineMapper mapper(text, *context_.kernels);
    for (const std::size_t i :
         shortlist(frequency_costs(text), kMarginBits * kUnitsPerBit, fewest, kMostRead)) {
      ranking.offer(*context_.cipher, keys_[i], std::log2(keys_.size()),
                    mapper.map(*decryptions_[i]));
    }
  }

 private:
  static constexpr int kUnitsPerBit = 8;

  /// A long text's counts are scaled down, so that the sums fit the short lanes of a vector.
  std::vector<std::uint16_t> frequency_costs(std::string_view text) const {
    constexpr std::size_t kWeighed = 256;
    std::array<std::uint16_t, 256> counts{};
    for (const char c : text) ++counts[static_cast<std::uint8_t>(c)];
    const std::size_t scale = text.size() / kWeighed + 1;
    std::vector<std::uint16_t> sums(keys_.size());
    for (std::size_t row = 0; row < costs_.size(); ++row) {
      if (counts[ByteTable::kFirst + row] == 0) continue;
      const auto count =
          static_cast<std::uint16_t>((counts[ByteTable::kFirst + row] + scale - 1) / scale);
      std::ranges::transform(sums, costs_[row], sums.begin(),
                             [count](std::uint16_t sum, std::uint16_t cost) {
                               return static_cast<std::uint16_t>(sum + count * cost);
                             });
    }
    return sums;
  }

  SearchContext context_;
  std::vector<KeyOptions> keys_;
  std::vector<std::shared_ptr<const Transform>> decryptions_;
  /// For each character of ciphertext, what it costs under each key.
  std::array<std::vector<std::uint16_t>, ByteTable::kSize> costs_;
};

}  // namespace

std::unique_ptr<Search> substitution_search(const SearchContext& context) {
  return std::make_unique<SubstitutionSearch>(context);
}

}  // namespace untwist

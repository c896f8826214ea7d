#include "core/crack/solvers/periodic/frequencies.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace untwist {
namespace {

/// Returns the mean of probabilities that are given as costs in bits. The result is also a cost,
/// and is accurate to a tenth of a bit.
float mean_probability(std::span<const float> bits) {
  // A float's bit pattern approximates its logarithm, so integer arithmetic is enough and the loops
  // vectorize.
  constexpr int kOne = 1 << 23;
  constexpr int kBitsOfOne = 127 * kOne;
  const float least = std::ranges::min(bits);
  int sum = 0;
  for (const float each : bits) {
    const int above = std::min(static_cast<int>((each - least) * 256), 20 * 256) << 15;
    sum += static_cast<int>(std::bit_cast<float>(kBitsOfOne - above) * (1 << 20));
  }
  const float mean = static_cast<float>(sum) / (1 << 20) / static_cast<float>(bits.size());
  return least - static_cast<float>(std::bit_cast<int>(mean) - kBitsOfOne) / kOne;
}

/// Adds two probabilities that are given as costs in bits, and returns the sum as a cost.
double sum_of_probabilities(double x, double y) {
  return std::min(x, y) - std::log2(1 + std::exp2(-std::abs(x - y)));
}

}  // namespace

Frequencies::Frequencies(const Tokens& tokens, std::span<const Cell> cells,
                         std::span<const KeyConstraints> forms, const ShiftTable& shifts)
    : stride_(shifts.end()), bits_(forms[0].length * stride_), marginals_(2 * forms[0].length) {
  const std::size_t length = forms[0].length;
  const auto inverts_all = [](const KeyConstraints& form) {
    return form.fewest_inverted == form.length;
  };
  const auto inverts_none = [](const KeyConstraints& form) { return form.most_inverted == 0; };
  const std::size_t first = std::ranges::all_of(forms, inverts_all) ? shifts.size() : 0;
  const std::size_t end = std::ranges::all_of(forms, inverts_none) ? shifts.size() : stride_;
  for (std::size_t i = 0; const Token& token : tokens.list) {
    const Cell cell = cells[i++];
    if (!tokens.is_evidence(token)) continue;
    float* column = &bits_[cell.column * stride_];
    const float* row = shifts.bits(cell.number);
    for (std::size_t shift = first; shift < end; ++shift) column[shift] += row[shift];
  }
  for (std::size_t column = 0; column < length; ++column) {
    for (std::size_t from = first; from < end; from += shifts.size())
      marginals_[2 * column + (from > 0 ? 1 : 0)] =
          mean_probability({&bits_[column * stride_ + from], shifts.size()});
  }
}

double Frequencies::estimate(const KeyConstraints& form) const {
  double bits = 0;
  for (std::size_t i = 0; i < form.length; ++i) bits += marginal_bits(i, i < form.fewest_inverted);
  double any = bits;
  for (std::size_t i = form.fewest_inverted; i < form.most_inverted; ++i) {
    bits += marginal_bits(i, true) - marginal_bits(i, false);
    any = sum_of_probabilities(any, bits);
  }
  return any + std::log2(1 + form.most_inverted - form.fewest_inverted);
}

}  // namespace untwist

#include "core/analysis/frequencies.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace untwist {
namespace {

/// The fraction of a text that is assumed to be names and codes, in which no letter is rare.
constexpr double kStrayShare = 0.02;

/// Returns the base-2 logarithm of the mean of 2^x over all x in `bits`.
double mean_evidence(std::span<const float> bits) {
  constexpr float kNegligible = 6;
  const float best = std::ranges::max(bits);
  float sum = 0;
  for (const float one : bits) {
    if (one > best - kNegligible) sum += std::exp2(one - best);
  }
  return best + std::log2(sum / static_cast<float>(bits.size()));
}

}  // namespace

std::vector<double> letter_frequencies(const LanguageModel& model) {
  std::vector<double> shares(model.letters().size());
  for (int i = 0; i < model.letters().size(); ++i) shares[i] = std::exp2(-model.letter_bits(i));
  const double total = std::reduce(shares.begin(), shares.end());
  for (double& share : shares) share /= total;
  return shares;
}

double expected_coincidence(std::span<const double> shares) {
  return std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0);
}

ShiftedAlphabets::ShiftedAlphabets(std::span<const double> shares)
    : size_(shares.size()), rows_(2 * size_ * size_), sums_(2 * size_) {
  for (std::size_t plain = 0; plain < size_; ++plain) {
    const double odds = shares[plain] * static_cast<double>(size_);
    const auto bits = static_cast<float>(std::log2(std::lerp(odds, 1.0, kStrayShare)));
    for (std::size_t letter = 0; letter < size_; ++letter) {
      const auto wrapped = [&](std::size_t shift) { return shift < size_ ? shift : shift - size_; };
      float* row = &rows_[2 * size_ * letter];
      row[wrapped(letter + size_ - plain)] = bits;
      row[size_ + wrapped(letter + plain)] = bits;
    }
  }
}

double ShiftedAlphabets::unshifted(LetterCounts counts) const {
  double bits = 0;
  for (std::size_t letter = 0; letter < size_; ++letter)
    bits += counts[letter] * static_cast<double>(rows_[2 * size_ * letter]);
  return bits;
}

ShiftedAlphabets::Evidence ShiftedAlphabets::score(LetterCounts counts) {
  std::ranges::fill(sums_, 0.0F);
  for (std::size_t letter = 0; letter < size_; ++letter) {
    if (counts[letter] == 0) continue;
    const auto count = static_cast<float>(counts[letter]);
    const float* row = &rows_[2 * size_ * letter];
    for (std::size_t shift = 0; shift < sums_.size(); ++shift) sums_[shift] += count * row[shift];
  }
  const double forwards = mean_evidence(std::span(sums_).first(size_));
  const double backwards = mean_evidence(std::span(sums_).last(size_));
  const double lead = std::abs(forwards - backwards);
  return {forwards, backwards, std::max(forwards, backwards) + std::log2(1 + std::exp2(-lead)) - 1};
}

SkewedAlphabets::SkewedAlphabets(std::size_t size, double coincidence, std::size_t most)
    : of_letter_(most + 1), of_total_(most + 1) {
  const auto letters = static_cast<double>(size);
  // The prior's mean coincidence is (weight + 1) / (letters * weight + 1).
  const double weight = std::max(1 - coincidence, 1e-3) / std::max(letters * coincidence - 1, 1e-3);
  for (std::size_t i = 0; i < most; ++i) {
    const auto seen = static_cast<double>(i);
    of_letter_[i + 1] = of_letter_[i] + std::log2(weight + seen);
    of_total_[i + 1] = of_total_[i] + std::log2(weight + seen / letters);
  }
}

double SkewedAlphabets::score(LetterCounts counts) const {
  double bits = 0;
  std::size_t total = 0;
  for (const std::uint32_t count : counts) {
    bits += of_letter_[count];
    total += count;
  }
  return bits - of_total_[total];
}

}  // namespace untwist

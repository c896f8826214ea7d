// How well counts of letters fit a language, as they are or under some key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/language/model.hpp"

namespace untwist {

/// Each letter's share of the language's letters, by its index.
std::vector<double> letter_shares(const LanguageModel& model);

/// The index of coincidence of a long text with these shares.
double expected_coincidence(std::span<const double> shares);

/// Evidence is in bits: the logarithm of how much likelier some letters are under a hypothesis than
/// at random. A hypothesis is averaged over its keys, so one with more keys pays for them.
using LetterCounts = std::span<const std::uint32_t>;

/// The hypothesis that letters come from the language's alphabet, shifted.
class ShiftedAlphabets {
 public:
  struct Evidence {
    double forwards;
    double backwards;  ///< The alphabet is reversed too.
    double either;
  };

  explicit ShiftedAlphabets(std::span<const double> shares);

  double unshifted(LetterCounts counts) const;
  Evidence weigh(LetterCounts counts);

 private:
  std::size_t size_;
  /// A row for each letter: its evidence under each shift forwards, and then backwards.
  std::vector<float> rows_;
  std::vector<float> sums_;
};

/// The hypothesis that letters come from any alphabet that is about as uneven as `coincidence`
/// says, in any order. It is a Dirichlet prior.
class UnevenAlphabets {
 public:
  /// No counts may sum to more than `most`.
  UnevenAlphabets(std::size_t size, double coincidence, std::size_t most);

  double weigh(LetterCounts counts) const;

 private:
  // The logarithms of rising factorials.
  std::vector<double> of_letter_;
  std::vector<double> of_total_;
};

}  // namespace untwist

// Measures how well letter counts fit a language, either unchanged or under some key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/language/model.hpp"

namespace untwist {

/// Returns the relative frequency of each letter in the language, by letter index.
std::vector<double> letter_frequencies(const LanguageModel& model);

/// The index of coincidence of a long text with these letter frequencies.
double expected_coincidence(std::span<const double> shares);

// Evidence is a log-likelihood ratio in bits: it compares the likelihood of the letters under a
// hypothesis with their likelihood as uniformly random letters. The likelihood is averaged over
// the keys of the hypothesis, which penalizes a hypothesis with more keys.

/// How often each letter occurs, by its index.
using LetterCounts = std::span<const std::uint32_t>;

/// The hypothesis that the letters come from a shifted copy of the language's alphabet.
class ShiftedAlphabets {
 public:
  struct Evidence {
    double forwards;
    double backwards;  ///< The evidence for an alphabet that is also reversed.
    double either;
  };

  explicit ShiftedAlphabets(std::span<const double> shares);

  double unshifted(LetterCounts counts) const;
  Evidence score(LetterCounts counts);

 private:
  std::size_t size_;
  /// One row per letter, with the letter's evidence under each forward shift and then under each
  /// reversed shift.
  std::vector<float> rows_;
  std::vector<float> sums_;
};

/// The hypothesis that the letters come from any distribution, in any order, whose index of
/// coincidence is about `coincidence`. This is a Dirichlet prior.
class SkewedAlphabets {
 public:
  /// The counts passed to `score` must sum to at most `most`.
  SkewedAlphabets(std::size_t size, double coincidence, std::size_t most);

  double score(LetterCounts counts) const;

 private:
  // The logarithms of rising factorials.
  std::vector<double> of_letter_;
  std::vector<double> of_total_;
};

}  // namespace untwist

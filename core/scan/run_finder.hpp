// Finds the runs of a text that may be the output of a code.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "core/kernels/kernels.hpp"
#include "core/scan/prefix_filter.hpp"

namespace untwist {

struct CandidateRun {
  std::string_view text;
  const Cipher* code;
  /// Whether it has so few escapes that it matters only if another code is inside.
  bool is_sparse = false;
};

class RunFinder {
 public:
  /// Returns whether the run is a find. That must depend only on its code and its text.
  using OnRun = std::function<bool(const CandidateRun&)>;

  /// Only the runs that could decode to at least `fewest_bytes` are of interest.
  RunFinder(std::size_t fewest_bytes, const Kernels& kernels);

  /// Visits the runs in the order of their starts. They may overlap, but never cross a line ending.
  /// `text` must be followed by `kPadding` bytes.
  void for_each_run(std::string_view text, const OnRun& visit) const;

 private:
  /// One alphabet of a code that has digits.
  struct DigitSet {
    const Cipher* code;
    AsciiSet members;
    DigitPrefix prefix;
    std::size_t shortest;
  };

  class Pass;

  std::size_t fewest_bytes_;
  const Kernels* kernels_;
  PrefixFilter filter_;
  std::vector<DigitSet> digit_sets_;
  AsciiSet all_digits_;  ///< The union of those sets.
  std::size_t shortest_ =
      kLongestMinimumRun;  ///< The fewest digits that a run of any of them needs.
  std::vector<const Cipher*> escape_codes_;
};

}  // namespace untwist

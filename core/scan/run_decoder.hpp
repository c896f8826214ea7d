// Decodes a candidate run through as many layers as lead to text.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/scan/finding.hpp"
#include "core/scan/run_finder.hpp"
#include "core/scan/word_list.hpp"

namespace untwist {

/// The fewest bytes of text in a find, unless words are wanted.
inline constexpr std::size_t kShortestFind = 12;

/// Any number of threads may use one decoder at once.
class RunDecoder {
 public:
  /// If there are `words`, a text must have one of them, and may be as short as that.
  explicit RunDecoder(const WordList& words);

  /// Returns nothing if the run is not encoded text.
  std::optional<Finding> decode(const CandidateRun& run) const;

  /// Returns the most bytes that a layer of a run of `size` bytes may decompress to. It is
  /// proportional to the size, so that the time stays linear.
  static std::size_t expansion_limit(std::size_t size);

 private:
  class Attempt;

  struct Code {
    Step step;
    std::optional<DigitPrefix> prefix;
  };

  const WordList* words_;
  PrefixFilter filter_;
  std::vector<Code> codes_;
  std::vector<const Cipher*> keyed_ciphers_;
};

}  // namespace untwist

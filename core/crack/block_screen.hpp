// Finds the few passages of a large block of plaintext that a `KeyChecker` should check.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/crack/key_checker.hpp"
#include "core/kernels/kernels.hpp"

namespace untwist {

/// It is fast enough to keep up with decoding. Any number of threads may use it at once.
class BlockScreen {
 public:
  /// Learns what is usual from `start`, which is the start of the plaintext. `checker` must outlive
  /// the screen.
  BlockScreen(const KeyChecker& checker, std::string_view start, const Kernels& kernels);

  /// Returns the middles of the passages that are worth checking. `block` starts at `offset` in the
  /// input, must be at least as long as a `PairWindow`, and needs the padding of a kernel's input.
  std::vector<std::size_t> passages(std::string_view block, std::uint64_t offset) const;

 private:
  /// Returns the most suspicious of `lines`, and the passages next to it.
  std::vector<std::size_t> around_worst(std::string_view block,
                                        const std::vector<std::size_t>& lines) const;

  // Each of these returns a position in each line that may be garbled.
  std::vector<std::size_t> lines_without_trigrams(std::string_view block) const;
  std::vector<std::size_t> lines_with_unusual_pairs(std::string_view block,
                                                    std::uint64_t offset) const;

  const KeyChecker* checker_;
  const Kernels* kernels_;
  std::optional<TrigramSet> trigrams_;
  PairFilter pairs_;  ///< It is used only if there are no trigrams.
};

}  // namespace untwist

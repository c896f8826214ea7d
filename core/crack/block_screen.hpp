// Finds the few passages of a large block of plaintext that a `KeyChecker` should check.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "core/crack/key_checker.hpp"
#include "core/kernels/kernels.hpp"

namespace untwist {

/// It is fast enough to keep up with decoding. Any number of threads may use it at once.
class BlockScreen {
 public:
  virtual ~BlockScreen() = default;

  /// Returns the middles of the passages that are worth checking. `block` starts at `offset` in the
  /// input, must be at least as long as a `PairWindow`, and needs the padding of a kernel's input.
  virtual std::vector<std::size_t> passages(std::string_view block, std::uint64_t offset) const = 0;
};

/// Learns what is usual from `start`, which is the start of the plaintext and needs the same
/// padding. `checker` must outlive the screen.
std::unique_ptr<BlockScreen> make_block_screen(const KeyChecker& checker, std::string_view start,
                                               const Kernels& kernels);

}  // namespace untwist

// Owns every chunk, and keeps the budget that bounds memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <vector>

#include "stages/chunk.hpp"

namespace untwist {

/// A chunk that is out weighs one, and more if it holds far more than its block. The pool has no
/// lock of its own, and leaves it to the caller to heed the budget.
class ChunkPool {
 public:
  /// It gets one of `shares` equal parts of the budget.
  ChunkPool(std::size_t threads, std::size_t shares)
      : budget_(std::max<std::size_t>(kChunksPerThread * threads / shares, 2)) {}

  bool has_room() const { return weight_ < budget_; }
  bool is_half_free() const { return weight_ < budget_ / 2; }

  /// The chunk that came back last, since that is likeliest to be in a cache.
  Chunk& take(std::uint64_t index) {
    if (idle_.empty()) idle_.push_back(&chunks_.emplace_back());
    Chunk& chunk = *idle_.back();
    idle_.pop_back();
    chunk.index = index;
    weight_ += chunk.weight = 1;
    return chunk;
  }

  /// Counts what the chunk holds by now: a long line's result, say, or the index of empty lines.
  void weigh(Chunk& chunk) {
    const std::size_t held = chunk.results.size_in_bytes() + chunk.lines.size_in_bytes();
    weight_ -= chunk.weight;
    weight_ += chunk.weight = 1 + held / (chunk.text_bytes + kBytesPerWeight);
  }

  void give_back(Chunk& chunk) {
    weight_ -= chunk.weight;
    chunk.clear();
    idle_.push_back(&chunk);
  }

 private:
  static constexpr std::size_t kChunksPerThread = 8;
  static constexpr std::size_t kBytesPerWeight = 256 << 10;

  std::size_t budget_;
  std::size_t weight_ = 0;
  std::deque<Chunk> chunks_;
  std::vector<Chunk*> idle_;
};

}  // namespace untwist

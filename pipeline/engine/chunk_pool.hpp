// Owns every chunk, and tracks the budget that limits memory use.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <map>
#include <thread>
#include <vector>

#include "stages/chunk.hpp"

namespace untwist {

/// Each chunk in use has a weight that counts against the budget: 1, or more if the chunk holds far
/// more memory than its block. The pool is not thread-safe, and the caller must enforce the budget.
class ChunkPool {
 public:
  /// The total budget is divided equally among `shares` pools, of which this is one.
  ChunkPool(std::size_t threads, std::size_t shares)
      : budget_(std::max<std::size_t>(kChunksPerThread * threads / shares, 2)) {}

  bool has_room() const { return weight_ < budget_; }
  bool is_half_free() const { return weight_ < budget_ / 2; }
  /// Whether there is room in the larger budget that applies when inputs are decompressed ahead of
  /// the output. `extra` raises that budget by a number of chunks.
  bool has_room_ahead(std::size_t extra = 0) const { return weight_ < kChunksAhead + extra; }

  /// Reuses the chunk that is the most likely to be in this core's cache: the most recently
  /// returned one that this thread acquired, or else the most recently returned one.
  Chunk& acquire(std::uint64_t index) {
    if (idle_.empty()) idle_.push_back(&chunks_.emplace_back());
    const std::thread::id thread = std::this_thread::get_id();
    const auto own = std::find_if(idle_.rbegin(), idle_.rend(),
                                  [&](const Chunk* each) { return readers_[each] == thread; });
    Chunk& chunk = own != idle_.rend() ? **own : *idle_.back();
    std::erase(idle_, &chunk);
    readers_[&chunk] = thread;
    chunk.index = index;
    weight_ += chunk.weight = 1;
    return chunk;
  }

  /// Updates the chunk's weight for the memory that it now holds, such as the result of a long line
  /// or the index of many empty lines.
  void update_weight(Chunk& chunk) {
    const std::size_t held = chunk.results.size_in_bytes() + chunk.lines.size_in_bytes();
    weight_ -= chunk.weight;
    weight_ += chunk.weight = 1 + held / (chunk.text_bytes + kBytesPerWeight);
  }

  void release(Chunk& chunk) {
    weight_ -= chunk.weight;
    chunk.clear();
    idle_.push_back(&chunk);
  }

 private:
  static constexpr std::size_t kChunksPerThread = 8;
  static constexpr std::size_t kChunksAhead = 64;
  static constexpr std::size_t kBytesPerWeight = 256 << 10;

  std::size_t budget_;
  std::size_t weight_ = 0;
  std::deque<Chunk> chunks_;
  std::vector<Chunk*> idle_;
  std::map<const Chunk*, std::thread::id> readers_;  ///< The thread that last acquired each chunk.
};

}  // namespace untwist

// Admits one input's chunks to a stage one at a time and in order, whatever order they arrive in.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "stages/chunk.hpp"

namespace untwist {

/// Not thread-safe. The chunk pool's budget keeps the number of waiting (parked) chunks small
/// enough for a linear search.
class ReorderBuffer {
 public:
  void park(Chunk& chunk) { parked_.push_back(&chunk); }

  /// Whether all chunks before `chunk` have left the stage.
  bool is_next(const Chunk& chunk) const { return chunk.index == turn_; }

  /// Returns the next chunk in order, or null if it has not arrived or is already in the stage.
  Chunk* due() const {
    const auto found = std::ranges::find(parked_, turn_, &Chunk::index);
    return found == parked_.end() ? nullptr : *found;
  }

  /// Removes and returns the chunk that is due, if any. No other chunk is admitted until `leave` is
  /// called.
  Chunk* admit() {
    Chunk* chunk = due();
    std::erase(parked_, chunk);
    return chunk;
  }

  void leave() { ++turn_; }

 private:
  std::vector<Chunk*> parked_;
  std::uint64_t turn_ = 0;
};

}  // namespace untwist

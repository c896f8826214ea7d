// Lets one input's chunks into a stage one at a time, in order, however they arrive.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "stages/chunk.hpp"

namespace untwist {

/// It has no lock of its own. The budget keeps the parked chunks few enough to search.
class ReorderBuffer {
 public:
  void park(Chunk& chunk) { parked_.push_back(&chunk); }

  /// The chunk whose turn it is, if it is parked. While it is inside, there is none.
  Chunk* due() const {
    const auto found = std::ranges::find(parked_, turn_, &Chunk::index);
    return found == parked_.end() ? nullptr : *found;
  }

  /// Takes the chunk that is due inside, until `leave`.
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

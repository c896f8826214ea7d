// Stores copies of lines beyond the lifetime of their block, until it is known how to decode them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/text/buffer.hpp"
#include "stages/format/results.hpp"
#include "stages/split/lines.hpp"

namespace untwist {

class HeldLines {
 public:
  using Take = std::function<void(const Lines&)>;

  bool empty() const { return ends_.empty(); }

  /// Appends `lines`, which must directly follow those already held. `results` belongs to the block
  /// that they come from.
  void add(const Lines& lines, const Results& results);

  /// Passes the lines numbered below `end` to `take`, and removes them. `results` is muted while
  /// `take` handles lines that came from a muted block.
  void release(std::uint64_t end, Results& results, const Take& take);
  /// Like `release` for all the lines, but keeps them, and treats them as muted from then on.
  void replay(Results& results, const Take& take);

 private:
  void give(std::size_t count, Results& results, const Take& take) const;

  Buffer text_;
  std::vector<std::size_t> ends_;
  std::uint64_t first_number_ = 0;
  std::size_t muted_ = 0;  ///< The number of leading lines that are muted.
};

}  // namespace untwist

// Lines that outlast their block, since it is not yet known how to decode them.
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

  /// `lines` follow on from those that are held. `results` are their block's.
  void add(const Lines& lines, const Results& results);

  /// Gives the lines before number `end` to `take`, and forgets them. Meanwhile `results` are muted
  /// for those whose own block's were.
  void release(std::uint64_t end, Results& results, const Take& take);
  /// Gives them all in the same way, but keeps them, to be muted from now on.
  void show(Results& results, const Take& take);

 private:
  void give(std::size_t count, Results& results, const Take& take) const;

  Buffer text_;
  std::vector<std::size_t> ends_;
  std::uint64_t first_number_ = 0;
  std::size_t muted_ = 0;  ///< They are the first ones.
};

}  // namespace untwist

// Lines of output that are yet to be formatted, in little more room than their texts take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "core/buffer.hpp"
#include "stages/text/formatter.hpp"

namespace untwist {

/// A file's name or a key may be thousands of times as long as a record, and stands in every line.
/// Here the name is left out, and members that repeat are kept once.
class PostponedLines {
 public:
  void add(const OutputLine& line);
  void for_each(const std::function<void(const OutputLine&)>& visit) const;

  std::size_t size_in_bytes() const { return bytes_.size(); }
  void clear(std::size_t usual_size);

 private:
  /// For each line, the step from the last one's number, its members unless they are the last
  /// one's, and its text if it has one. A piece starts with its size plus one, or is only a zero.
  Buffer bytes_;
  std::uint64_t last_number_ = 0;
  std::size_t members_at_ = 0;  ///< Where the last ones are in `bytes_`.
  std::size_t members_size_ = 0;
};

}  // namespace untwist

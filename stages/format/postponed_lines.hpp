// Lines of output that are yet to be formatted, in little more room than their texts take.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "core/text/buffer.hpp"
#include "stages/format/formatter.hpp"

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
  struct Place {
    std::size_t at;
    std::size_t size;
  };

  /// For each line, the step from the last one's number with `adds_line_feed` as a lowest bit, its
  /// text if it has one, and its members unless they are those of the last line of its kind. A
  /// piece starts with its size plus one, or is only a zero.
  Buffer bytes_;
  std::uint64_t last_number_ = 0;
  /// Where in `bytes_` the members of the last bad record are, and those of the last good one.
  std::array<Place, 2> last_members_{};
};

}  // namespace untwist

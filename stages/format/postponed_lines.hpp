// Compact storage for output lines that have not been formatted yet. It takes little more memory
// than their texts.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include "core/text/buffer.hpp"
#include "stages/format/formatter.hpp"

namespace untwist {

/// A file name or a key is repeated in every formatted line, and may be thousands of times as long
/// as a record. So this class omits the file name, and stores repeated JSON members only once.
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

  /// Each line is stored as a varint and two optional strings. The varint is the difference from
  /// the previous line number, shifted left, with `adds_line_feed` in the lowest bit. The strings
  /// are the text and the JSON members. The members are omitted if they equal those of the previous
  /// line of the same kind (good or bad). A string starts with its size plus one, and an absent
  /// string is a single zero.
  Buffer bytes_;
  std::uint64_t last_number_ = 0;
  /// The positions in `bytes_` of the members of the last bad record and of the last good one.
  std::array<Place, 2> last_members_{};
};

}  // namespace untwist
